"""What a question quotes, so that copying it is never taken for answering it."""

import re
from functools import cached_property

from escape.common.answers import plain_characters, word_key
from escape.rules.marking import algebra, phrases
from escape.rules.marking.cues import Cue, is_about_code, mentions
from escape.rules.marking.notation import keyed
from escape.rules.rooms.model import Question


class Asking:
    """A question's wording, with its instruction."""

    def __init__(self, question: Question) -> None:
        self.text = f"{question.instruction}\n{question.text}"
        self.is_code = is_about_code(self.text)

    def mentions(self, cue: Cue) -> bool:
        """Whether it has one of a cue's words."""
        return mentions(self.text, cue)

    @property
    def expressions(self) -> frozenset[str]:
        """Its stretches of maths."""
        return algebra.expressions_in(self.text)

    @cached_property
    def _plain(self) -> str:
        return plain_characters(self.text)

    def spellings_of(self, text: str) -> list[str]:
        """Each time that it has some text as whole words, with the capitals used there."""
        return _whole_words(text).findall(self._plain)

    def quotes(self, text: str) -> bool:
        """Whether it has some text in it, as a whole expression or as whole words."""
        if algebra.in_any_order(text) and not phrases.is_phrase(text):
            return word_key(keyed(text)) in self.expressions
        if phrases.is_phrase(text):
            return bool(self.spellings_of(text))
        return word_key(text) in word_key(self.text)

    def sets_against(self, key: str, typed: str) -> bool:
        """Whether it quotes an answer as something other than its key, such as a slip to mend."""
        if self.mentions("choice") and not self.spellings_of(key):
            return False  # one of the choices is the key, loosely written
        return bool(_whole_words(typed).search(_whole_words(key).sub("|", self._plain)))

    def repunctuates(self, key: str) -> bool:
        """Whether it gives the words of a key with other punctuation."""
        if len(key.split()) < 2 or self.mentions("choice") or self.quotes(key.strip("¿¡?!")):
            return False
        return phrases.letters_of(key) in re.sub(r"[\W_]", "", self.text.casefold())


def _whole_words(text: str) -> re.Pattern[str]:
    words = re.escape(plain_characters(text).removesuffix("."))
    return re.compile(rf"(?<!\w)(?<!\w['-]){words}(?!\w|['-]\w)", re.IGNORECASE)
