"""An item in QTI 1.2, as Canvas, Blackboard, Brightspace and Common Cartridges hold one."""

from functools import partial
from xml.etree.ElementTree import Element

from escape.content.quizzes import credit
from escape.content.quizzes.blackboard import QUIZ_BOWL, without_question_words
from escape.content.quizzes.credit import Credited, joined
from escape.content.quizzes.entries import BankEntry, gap_mark, names_in, with_named_gaps
from escape.content.quizzes.loose_xml import words_in
from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.qti.materials import RESPONSES, material, piece_shown, pieces
from escape.content.quizzes.qti.responses import UNKNOWN_OPTION, ItemResponse
from escape.content.quizzes.qti.scoring import scoring_rules
from escape.rules.rooms.model import Question

ON_A_PICTURE = "It is answered by pointing at a picture, which a room cannot do."
UPLOAD = "It asks for a file, so it has no answer to check."

_TYPE_FIELDS = ("question_type", "cc_profile", "qmd_questiontype", "qmd_itemtype", "questiontype")
_NOT_PLAYED = {  # by a word in the name of its type
    **dict.fromkeys(("essay", "short response", "long answer"), credit.ESSAY),
    **dict.fromkeys(("calculated", "formula", "arithmetic", "significant"), credit.CALCULATED),
    **dict.fromkeys(("opinion", "likert"), "It asks for an opinion, so it has no answer to check."),
    "upload": UPLOAD,
    "hot spot": ON_A_PICTURE,
}
_PICKS_ALL = ("multiple answer", "multiple response", "multi-select", "multiple correct answer")
_DESCRIBES = ("text only", "presentation only", "text information", "stimulus")


def metadata(element: Element, label: str) -> str:
    """One of the fields that describe an item or a bank, which are in its first child."""
    for part in (child for child in element if child.tag.endswith("metadata")):
        for field in part.iter():
            if field.findtext("fieldlabel", "").strip().lower() == label:
                return words_in(field.find("fieldentry"))
    return ""


def read_item(item: Element, entry: BankEntry) -> None:
    """Read an <item> into an entry. Raises `Unplayable`."""
    entry.title = item.get("title", "")
    presentation = item.find("presentation")
    if presentation is None:
        raise Unplayable("It has no question text.")
    _ItemReader(item, presentation, entry).read()


class _ItemReader:
    def __init__(self, item: Element, presentation: Element, entry: BankEntry) -> None:
        self._item, self._presentation, self._entry = item, presentation, entry
        kinds = [metadata(item, label) for label in _TYPE_FIELDS]
        kinds.append(words_in(item.find("itemmetadata/bbmd_questiontype")))
        self._kind = " ".join(kinds).lower().replace("_", " ")
        self._rules = scoring_rules(item)
        self._texts = [""]  # before each response, and after the last
        self._responses: list[ItemResponse] = []

    def read(self) -> None:
        self._take_apart()
        for word, reason in _NOT_PLAYED.items():
            if word in self._kind:
                raise Unplayable(reason)
        if self._presentation.find(".//render_hotspot") is not None:
            raise Unplayable(ON_A_PICTURE)
        if self._is(*_DESCRIBES) or not (self._responses or self._rules or self._kind.strip()):
            return
        if not self._responses:
            raise Unplayable("It has no options, and nowhere to type an answer.")
        self._divide_shared_response()
        if len(self._responses) > 1:
            for response in self._responses:
                response.narrow()
        self._ask()
        self._read_feedback()

    def _is(self, *kinds: str) -> bool:
        return any(kind in self._kind for kind in kinds)

    def _take_apart(self) -> None:
        entry = self._entry
        for piece in pieces(self._presentation, RESPONSES):
            if piece.tag in RESPONSES:
                credit.require_few(len(self._responses))
                name = piece.get("ident", piece.get("respident", ""))
                self._responses.append(ItemResponse(piece, name, self._rules, entry))
                self._texts.append("")
            elif shown := piece_shown(entry, piece):
                self._texts[-1] += f"\n\n{shown}" if self._texts[-1] else shown
                entry.text = entry.text or shown
        entry.text = joined(self._texts)

    def _divide_shared_response(self) -> None:
        """Blackboard may give one response for all of a text's gaps, and name them in the key."""
        named = dict.fromkeys(one.response for rule in self._rules for one in rule.comparisons)
        is_shared = len(self._responses) == 1 and len(named) > 1
        if is_shared and named.keys() <= names_in(self._entry.text):
            credit.require_few(len(named))
            element = self._responses[0].element
            self._responses = [
                ItemResponse(element, name, self._rules, self._entry) for name in named
            ]

    def _prompt(self, response: ItemResponse) -> str:
        """The material that is inside a response, and not in one of its options."""
        own = pieces(response.element, ("response_label",))
        return joined(piece_shown(self._entry, one) for one in own if one.tag != "response_label")

    def _ask(self) -> None:
        entry, responses = self._entry, self._responses
        prompts = [self._prompt(response) for response in responses]
        in_text = names_in(entry.text)
        names = [
            next((n for n in (each.name.removeprefix("response_"), prompt) if n in in_text), "")
            for each, prompt in zip(responses, prompts, strict=True)
        ]
        gaps = {at: partial(self._key, response) for at, response in enumerate(responses)}
        has_named_gaps = self._is("blank", "dropdown", "jumbled")
        if self._is_matching(prompts, names):
            self._ask_pairs(prompts)
        elif (all(names) and len(names) > 1) or (has_named_gaps and any(names)):
            entry.text = with_named_gaps(entry.text, names)
            entry.ask_gaps({at: gaps[at] for at, name in enumerate(names) if name})
        elif len(responses) == 1 and (responses[0].has_options or not self._texts[1]):
            entry.text = joined([entry.text, "" if has_named_gaps and entry.text else prompts[0]])
            entry.ask(self._key(responses[0]))
        elif len(responses) + 1 == len(self._texts):
            entry.text = self._with_gaps(prompts)
            entry.ask_gaps(gaps)
        else:
            raise Unplayable("The gaps in its text are not those that it has answers for.")

    def _is_matching(self, prompts: list[str], names: list[str]) -> bool:
        if not all(response.has_options for response in self._responses):
            return False
        if self._kind.strip() or len(prompts) < 2:
            return self._is("matching", "categorization")
        offers = {tuple(map(words_in, response.labels)) for response in self._responses}
        return all(prompts) and not any(names) and len(offers) == 1

    def _with_gaps(self, prompts: list[str]) -> str:
        text = self._texts[0]
        for at, (prompt, after) in enumerate(zip(prompts, self._texts[1:], strict=True)):
            text += f"\n{prompt} {gap_mark(at)}" if prompt else f" {gap_mark(at)}"
            text += after if after[:1] in ".,;:?!" else f" {after}"
        if not any((*prompts, *self._texts[1:])) and not any(
            r.has_options for r in self._responses
        ):
            raise Unplayable("It has several boxes, and nothing says which answer goes in which.")
        return text.strip()

    def _key(self, response: ItemResponse) -> Question:
        if self._is("quiz bowl"):
            self._entry.notes.append(QUIZ_BOWL)
            words = [one.value for rule in response.rules for one in rule.comparisons]
            return credit.typed(list(map(Credited, without_question_words(words))), [])
        if not response.has_options:
            return response.typed(is_number=self._is("numeric"))
        if response.cardinality == "ordered" or self._is("ordering"):
            return response.order()
        is_typed = all(
            one.get("answer_type", "openEntry") == "openEntry" for one in response.labels
        )
        if self._is("fill in multiple blanks") and is_typed:
            return response.listed_words()
        return response.choice(picks_all=self._is(*_PICKS_ALL))

    def _ask_pairs(self, prompts: list[str]) -> None:
        entry = self._entry
        shared = self._presentation.find(".//flow[@class='RIGHT_MATCH_BLOCK']")
        matches = None
        if shared is not None:  # Blackboard: each prompt follows its response, and options are bare
            credit.require_few(len(shared))
            entry.text, prompts = self._texts[0], self._texts[1:]
            matches = [material(entry, match) for match in shared]
        groups: list[tuple[str, list[str]]] = []
        offered: dict[str, None] = {}
        for response, prompt in zip(self._responses, prompts, strict=False):
            options = response.texts() if matches is None else matches
            if len(options) != len(response.labels):
                raise Unplayable(UNKNOWN_OPTION)
            groups.append((prompt, [options[index] for index in response.credits()]))
            offered |= dict.fromkeys(filter(None, options))
        pairs = [(prompt, match) for prompt, right in groups for match in right]
        if not pairs or "" in prompts:
            raise Unplayable("One of its items is empty." if pairs else credit.NO_KEY)
        is_one_each = all(len(right) == 1 for _, right in groups)
        is_grouped = self._responses[0].element.tag == "response_grp" and not is_one_each
        if self._is("categorization") or is_grouped:  # each prompt is a category
            if offered.keys() - {item for _, item in pairs}:
                entry.notes.append("Items that belong in no category are left out.")
            pairs, offered = [(item, category) for category, item in pairs], dict.fromkeys(prompts)
        elif not is_one_each:
            raise Unplayable("One of its items has no match, or several.")
        entry.ask_pairs([*(("", option) for option in offered), *pairs])

    def _read_feedback(self) -> None:
        entry = self._entry
        most = max((rule.points for rule in self._rules), default=0)
        wanted = {"general_fb", "general", "solution"}
        for rule in (rule for rule in self._rules if rule.points == most or rule.adds):
            values = [one.value for one in rule.comparisons]
            wanted.update(rule.feedback, values, (f"{value}_fb" for value in values))
        hints, explanations = [], []
        for feedback in self._item.iterfind("itemfeedback"):
            text = entry.aside(partial(material, entry, feedback))
            if feedback.find("hint") is not None:
                hints.append(text)
            elif feedback.get("ident") in wanted or feedback.get("ident", "").endswith("_ALL"):
                explanations.append(text)
            elif text and text not in explanations:
                entry.notes.append(credit.WRONG_FEEDBACK)
        hints += [entry.aside(partial(material, entry, one)) for one in self._item.iterfind("hint")]
        entry.hint, entry.explanation = joined(hints), joined(explanations)
