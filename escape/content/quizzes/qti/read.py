"""QTI documents, one or a package of them."""

import posixpath
from collections.abc import Callable
from functools import partial
from xml.etree.ElementTree import Element

from escape.content.quizzes.bank import Bank
from escape.content.quizzes.entries import BankEntry
from escape.content.quizzes.loose_xml import words_in
from escape.content.quizzes.playable import Unplayable
from escape.content.quizzes.qti.materials import RESPONSES, material
from escape.content.quizzes.qti.package import QuizPackage
from escape.content.quizzes.qti.pool import read_pooled
from escape.content.quizzes.qti.version1 import metadata, read_item
from escape.content.quizzes.qti.version2 import read_assessment_item

_MOST_ELEMENTS = 10_000  # in one item
_ADDRESSES = ("src", "uri", "data", "href", "value")
_INSTRUCTIONS = ("rubric", "presentation_material")
_OWN_INSTRUCTIONS = "The instructions for the quiz as a whole are not shown."
_DRAWN_FROM_A_BANK = "Some of its questions are drawn from a bank that is not in the file."


class QtiReader:
    """Puts each item of some documents into a bank, once."""

    def __init__(self, bank: Bank, package: QuizPackage) -> None:
        self._bank, self._package = bank, package
        self._file = ""
        self._count = 0
        self._first_files: dict[tuple[str, ...], str] = {}  # by what an item shows
        self._banks: set[str] = set()
        self._draws: dict[str, str] = {}  # where each bank is drawn from
        self._is_under_stimulus = False

    def read(self, root: Element, file: str = "") -> None:
        """Add a document's items."""
        self._file = file
        if root.tag == "assessmentitem":
            included = partial(self._package.text, file)
            self._add(root, [root], partial(read_assessment_item, root, included))
        elif root.tag == "pool":
            titles = (title.get("value", "") for title in root.iterfind("title"))
            self._bank.begin_topic(next(titles, ""))
            for question in (each for each in root if each.tag.startswith("question_")):
                self._add(question, [question], partial(read_pooled, question))
        elif root.tag == "questestinterop":
            self._bank.begin_topic("")
            self._walk(root)
        elif words_in(root.find(".//rubricblock")) or words_in(root.find("description")):
            self._bank.note(root.get("title") or root.findtext("title") or file, _OWN_INSTRUCTIONS)

    def finish(self) -> None:
        """Name the banks that were drawn from and never met."""
        for name, where in self._draws.items():
            if name not in self._banks:
                self._bank.note(where, _DRAWN_FROM_A_BANK)

    def _walk(self, parent: Element, title: str = "the quiz") -> None:
        for element in parent:
            if element.tag == "item":
                self._add_item(element)
            elif element.tag in ("assessment", "objectbank"):
                topic = element.get("title") or metadata(element, "bank_title")
                self._banks.add(element.get("ident", ""))
                self._bank.begin_topic(topic)
                self._walk(element, topic or title)
            elif element.tag in _INSTRUCTIONS and words_in(element):
                if parent.tag == "section":
                    self._bank.end_description()
                    self._bank.add(title, partial(self._located, partial(_describe, element)))
                else:
                    self._bank.note(title, _OWN_INSTRUCTIONS)
            elif element.tag in ("sourcebank_ref", "bankentry_item"):
                self._draws[element.get("sourcebank_ref") or words_in(element)] = title
            else:
                self._walk(element, title)
        if parent.tag == "section" and any(words_in(parent.find(tag)) for tag in _INSTRUCTIONS):
            self._bank.end_description()

    def _add_item(self, item: Element) -> None:
        has_stimulus = bool(metadata(item, "parent_stimulus_item_ident"))
        if self._is_under_stimulus and not has_stimulus:
            self._bank.end_description()
        self._is_under_stimulus = has_stimulus
        shown = item.findall("presentation")
        if item.find(".//render_choice") is None:  # the key is text, so it is the same in a copy
            shown += item.iter("varequal")
        self._add(item, shown, partial(read_item, item))

    def _add(self, item: Element, shown: list[Element], read: Callable[[BankEntry], None]) -> None:
        is_copy = self._first_files.setdefault(self._likeness(shown), self._file) != self._file
        # The same passage may stand above other questions in another quiz.
        is_passage = item.tag == "item" and not any(each.tag in RESPONSES for each in item.iter())
        if is_copy and not is_passage:
            self._bank.pass_over()
            return
        self._count += 1
        if sum(1 for _ in item.iter()) > _MOST_ELEMENTS:
            read = _too_large
        self._bank.add(f"question {self._count}", partial(self._located, read))

    def _likeness(self, shown: list[Element]) -> tuple[str, ...]:
        """What is the same in a quiz's copy of an item and its bank's, whose identifiers differ."""
        folder = posixpath.dirname(self._file)
        parts = []
        for element in (each for part in shown for each in part.iter()):
            parts += [element.tag, (element.text or "").strip(), (element.tail or "").strip()]
            parts += [f"{folder}/{value}" for name, value in element.items() if name in _ADDRESSES]
        return tuple(parts)

    def _located(self, read: Callable[[BankEntry], None], entry: BankEntry) -> None:
        entry.around.locate = partial(self._package.locate, self._file)
        read(entry)


def _too_large(entry: BankEntry) -> None:
    raise Unplayable("It is far too long for a Discord message.")


def _describe(element: Element, entry: BankEntry) -> None:
    entry.text = material(entry, element)
