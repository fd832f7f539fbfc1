"""The body of a QTI 2 or 3 item as HTML, with a gap's mark wherever an answer is given."""

from collections.abc import Callable
from html import escape
from xml.etree.ElementTree import Element

from escape.common.errors import BadInput
from escape.content.quizzes.credit import require_few
from escape.content.quizzes.entries import gap_mark
from escape.content.quizzes.html_markup import is_known_tag, looks_like_html
from escape.content.quizzes.loose_xml import markup, parse_loosely, words_in
from escape.content.quizzes.playable import Unplayable

FEEDBACK = {"feedbackinline", "feedbackblock", "modalfeedback"}
_UNSEEN = {*FEEDBACK, "endattemptinteraction", "gaptext", "gapimg", "stylesheet", "catalog"}
_MOST_INCLUDED = 10
_LONGEST_INCLUDED = 200_000


class ItemPage:
    """Writes parts of an item as HTML, and lists the places for answers that it meets."""

    def __init__(self, read_file: Callable[[str], str]) -> None:
        self._read_file = read_file
        self._included = 0
        self.slots: list[tuple[Element, Element]] = []  # each with the interaction that it is in

    def html(self, element: Element, within: Element | None = None) -> str:
        """What is inside an element."""
        text = element.text or ""
        if not len(element) and "<" in text and looks_like_html(text):  # some exporters escape it
            return text
        inside = (self._outer(one, within) + escape(one.tail or "", False) for one in element)
        return escape(text, quote=False) + "".join(inside)

    def included(self, reference: Element) -> str:
        """A passage that is kept in a file of its own."""
        self._included += 1
        try:
            source = self._read_file(reference.get("href", ""))
            if not source or self._included > _MOST_INCLUDED or len(source) > _LONGEST_INCLUDED:
                raise Unplayable("It needs a passage that is too long, or is not in the file.")
            root = parse_loosely(source)
        except BadInput:
            raise Unplayable("It needs a passage whose file is damaged.") from None
        if root.find(".//include") is not None:
            raise Unplayable("It needs a passage that includes yet another.")
        return f"<div>{self.html(root)}</div>"

    def _outer(self, element: Element, within: Element | None) -> str:
        tag = element.tag
        if tag in _UNSEEN or (tag == "rubricblock" and "candidate" not in element.get("view", "")):
            return ""
        if tag.endswith("interaction"):
            return self._interaction(element)
        if tag == "gap" and within is not None:
            return self._slot(element, within)
        if tag == "include":
            return self.included(element)
        if tag == "math":
            return markup(element)
        if tag == "object" and element.get("type", "").startswith("image/"):
            return (
                f'<img src="{escape(element.get("data", ""))}" alt="{escape(words_in(element))}">'
            )
        inside = self.html(element, within)
        if tag in ("prompt", "rubricblock"):
            return f"<p>{inside}</p>"
        if not is_known_tag(tag):
            return inside
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.items())
        return f"<{tag}{attributes}>{inside}</{tag}>"

    def _interaction(self, element: Element) -> str:
        if element.tag == "gapmatchinteraction":
            return f"<div>{self.html(element, element)}</div>"
        if element.tag in ("textentryinteraction", "inlinechoiceinteraction"):
            return self._slot(element, element)
        if element.tag == "hottextinteraction":
            return f"<div>{self.html(element)} {self._slot(element, element)}</div>"
        prompts = "".join(self.html(prompt) for prompt in element.iterfind("prompt"))
        return f"<p>{prompts} {self._slot(element, element)}</p>"

    def _slot(self, element: Element, interaction: Element) -> str:
        require_few(len(self.slots))
        self.slots.append((element, interaction))
        return gap_mark(len(self.slots) - 1)
