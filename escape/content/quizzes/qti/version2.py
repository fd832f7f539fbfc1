"""An item in QTI 2 or 3, whose interactions stand in a page of XHTML."""

import re
from collections.abc import Callable
from functools import partial
from xml.etree.ElementTree import Element

from escape.content.quizzes import credit
from escape.content.quizzes.credit import Credited, joined
from escape.content.quizzes.entries import BankEntry, gap_mark
from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.qti.declarations import DeclaredKey
from escape.content.quizzes.qti.responses import UNKNOWN_OPTION
from escape.content.quizzes.qti.version1 import ON_A_PICTURE, UPLOAD
from escape.content.quizzes.qti.xhtml import FEEDBACK, ItemPage
from escape.rules.rooms.model import Question

_NOT_PLAYED = {
    **dict.fromkeys(("hotspot", "selectpoint", "positionobject", "drawing"), ON_A_PICTURE),
    **dict.fromkeys(("graphicorder", "graphicassociate", "graphicgapmatch"), ON_A_PICTURE),
    "upload": UPLOAD,
    "media": "It needs a sound or a video.",
}
_OPTIONS = {
    "simplechoice",
    "inlinechoice",
    "hottext",
    "simpleassociablechoice",
    "gaptext",
    "gapimg",
}
_INLINE = ("textentryinteraction", "inlinechoiceinteraction", "gap")
_PAIRED = ("matchinteraction", "associateinteraction")
_FOR_EVERYONE = re.compile(r"(?<!in)(?<!not)(?<!not_)correct|general|solution|_ALL$", re.IGNORECASE)


def read_assessment_item(item: Element, included: Callable[[str], str], entry: BankEntry) -> None:
    """Read an item into an entry. `included` gives the text of a file that it refers to."""
    entry.title = item.get("title", "")
    body = item.find("itembody")
    if body is None:
        raise Unplayable("It has no question text.")
    _InteractiveItem(item, ItemPage(included), entry).read(body)


class _InteractiveItem:
    def __init__(self, item: Element, page: ItemPage, entry: BankEntry) -> None:
        self._item, self._page, self._entry = item, page, entry
        self._right: set[str] = set()  # the identifiers of the right options

    def read(self, body: Element) -> None:
        entry, page = self._entry, self._page
        passages = map(page.included, self._item.iterfind("assessmentstimulusref"))
        html = "".join(passages) + page.html(body)
        entry.text = entry.shown(html, is_html=True)
        if self._item.find("templateprocessing/*") is not None:
            raise Unplayable(credit.CALCULATED)
        if self._item.get("adaptive") == "true":
            raise Unplayable("It changes with each answer given, which a room cannot do.")
        match page.slots:
            case []:
                return
            case [(slot, _)] if slot.tag not in _INLINE:
                text = entry.shown(html.replace(gap_mark(0), ""), is_html=True)
                above, _, prompt = text.partition("\n\n")  # some tools write the question in both
                entry.text = above if above == prompt else text
                if slot.tag in _PAIRED:
                    self._ask_pairs(slot)
                else:
                    entry.ask(self._key(slot, slot))
            case [(slot, interaction)] if entry.text.endswith(f"\n{gap_mark(0)}"):
                entry.text = entry.text.removesuffix(gap_mark(0))  # a box under the question
                entry.ask(self._key(slot, interaction))
            case slots:
                entry.ask_gaps({at: partial(self._key, *slot) for at, slot in enumerate(slots)})
        self._read_feedback()

    def _declared(self, interaction: Element) -> DeclaredKey:
        return DeclaredKey(self._item, interaction.get("responseidentifier", ""))

    def _options(self, parent: Element) -> dict[str, str]:
        """The options in an element, by their identifiers."""
        choices = [each for each in parent.iter() if each.tag in _OPTIONS]
        names = [choice.get("identifier", "") for choice in choices]
        if len(set(names)) < len(names):
            raise Unplayable("Two of its options have the same identifier.")
        credit.require_few(len(choices))
        sources = [self._page.html(choice).strip() for choice in choices]
        texts = self._entry.options(sources, lambda at: self._entry.shown(sources[at], True))
        return dict(zip(names, texts, strict=True))

    def _key(self, slot: Element, interaction: Element) -> Question:
        kind, notes = interaction.tag.removesuffix("interaction"), self._entry.notes
        key = self._declared(interaction)
        if kind in ("choice", "inlinechoice", "hottext"):
            pick = credit.pick_one if key.cardinality == "single" else credit.pick_all
            return pick(self._credited(interaction, key.answers()), notes)
        if kind == "gapmatch":
            pairs = [answer.text.split() for answer in key.answers()]
            gap = slot.get("identifier")
            fitting = [name for pair in pairs if gap in pair for name in pair if name != gap]
            return credit.pick_one(self._credited(interaction, list(map(Credited, fitting))), notes)
        if kind == "order":
            options, order = self._options(interaction), [answer.text for answer in key.answers()]
            if not options.keys() >= set(order):
                raise Unplayable(UNKNOWN_OPTION)
            right = tuple(map(list(options).index, order))
            return Question("", tuple(options.values()), right, arranged=True)
        if kind == "extendedtext" and not key.is_tested:
            raise Unplayable(credit.ESSAY)
        if kind in ("textentry", "extendedtext", "slider") and key.cardinality == "single":
            if key.is_number:
                return credit.numeric(key.numbers(), notes)
            return credit.typed(key.answers(), notes, exact=key.is_exact)
        unknown = f"It has a kind of interaction, {kind[:30]}, that a room cannot play here."
        raise Unplayable(_NOT_PLAYED.get(kind, unknown))

    def _credited(self, interaction: Element, answers: list[Credited]) -> list[Credited]:
        options, earned = self._options(interaction), {one.text: one.credit for one in answers}
        if not options.keys() >= earned.keys():
            raise Unplayable(UNKNOWN_OPTION)
        self._right.update(earned)
        feedback = {
            choice.get("identifier"): joined(map(self._aside, choice.iter("feedbackinline")))
            for choice in interaction.iter("simplechoice")
        }
        return [
            Credited(text, earned.get(name, 0), feedback.get(name, ""))
            for name, text in options.items()
        ]

    def _ask_pairs(self, interaction: Element) -> None:
        texts = self._options(interaction)
        pairs = [answer.text.split() for answer in self._declared(interaction).answers()]
        if any(len(pair) != 2 or not texts.keys() >= set(pair) for pair in pairs):
            raise Unplayable(UNKNOWN_OPTION)
        sides = [list(self._options(side)) for side in interaction.iter("simplematchset")]
        if len(sides) != 2:
            firsts = [first for first, _ in pairs]
            sides = [firsts, [name for name in texts if name not in firsts]]
        lefts, rights = sides
        pairs = [pair if pair[0] in lefts else pair[::-1] for pair in pairs]
        if len({left for left, _ in pairs}) < len(pairs):  # the categories were listed first
            lefts, rights, pairs = rights, lefts, [pair[::-1] for pair in pairs]
        if set(lefts) - {left for left, _ in pairs}:
            self._entry.notes.append("Items that have no match are left out.")
        pairs.sort(key=lambda pair: list(texts).index(pair[0]))
        if not all(texts[name] for pair in pairs for name in pair):
            raise Unplayable("One of its items is empty.")
        offered = [("", texts[name]) for name in rights if texts[name]]
        self._entry.ask_pairs([*offered, *((texts[left], texts[right]) for left, right in pairs)])

    def _aside(self, feedback: Element) -> str:
        return self._entry.aside(lambda: self._entry.shown(self._page.html(feedback), True))

    def _read_feedback(self) -> None:
        entry = self._entry
        in_options = {each for one in self._item.iter("simplechoice") for each in one.iter()}
        hints, explanations = [], []
        for feedback in self._item.iter():
            if feedback.tag not in FEEDBACK or feedback in in_options:
                continue
            name, text = feedback.get("identifier", ""), self._aside(feedback)
            is_shown = feedback.get("showhide", "show") == "show"
            if "hint" in name.lower():
                hints.append(text)
            elif is_shown and (name in self._right or _FOR_EVERYONE.search(name)):
                explanations.append(text)
            elif text:
                entry.notes.append("Feedback that is not plainly for a right answer is not shown.")
        entry.hint, entry.explanation = joined(hints), joined(explanations)
