"""Recognising what a school's own system exported: Moodle XML, QTI and Blackboard."""

import posixpath
import re
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from escape.common.errors import BadInput
from escape.content.quizzes.bank import Bank
from escape.content.quizzes.blackboard import looks_like_blackboard, read_blackboard
from escape.content.quizzes.gift.read import looks_like_cloze, read_gift
from escape.content.quizzes.loose_xml import decoded, parse_loosely, root_name
from escape.content.quizzes.model import Reading, Skipped
from escape.content.quizzes.moodle.read import MOODLE_XML, is_moodle, read_moodle
from escape.content.quizzes.qti.package import QuizPackage
from escape.content.quizzes.qti.read import QtiReader

_QTI_FORMATS = {
    "questestinterop": "QTI 1.2",
    "assessmentitem": "QTI 2 or 3",
    "pool": "Blackboard pool",
}
_LISTS_OF_ITEMS = ("assessmenttest", "assessmentsection", "manifest")
_HEAD = 20_000  # bytes of a part that must hold its first element
_ONLY_A_LIST = "This file only lists the parts of a QTI package. Use the whole .zip."
_NO_QUESTIONS = (
    "This is a course package with no quiz questions in it. "
    "Export the quiz or the question bank itself."
)


def read_export(text: str) -> Reading | None:
    """The questions in some text, if it is in one of these formats."""
    name = root_name(text)
    if name == "question" and "<questiontext" in text:  # Moodle's, copied out of their <quiz>
        name, text = "quiz", f"<quiz>{text}</quiz>"
    if name == "quiz" or name in _QTI_FORMATS:
        return _read_documents({"": parse_loosely(text)}, None)
    if name in _LISTS_OF_ITEMS and "imsglobal" in text:
        raise BadInput(_ONLY_A_LIST)
    if looks_like_blackboard(text):
        return read_blackboard(text)
    return read_gift(text) if looks_like_cloze(text) else None


def read_package(archive: ZipFile) -> Reading | None:
    """The questions in an archive, if it is a package of them."""
    documents: dict[str, Element] = {}
    broken: list[Skipped] = []
    for name in filter(lambda name: _may_matter(archive, name), archive.namelist()):
        try:
            documents[name] = parse_loosely(decoded(archive.read(name)))
        except BadInput as fault:
            broken.append(Skipped(name, "", str(fault)))
    reading = _read_documents(_in_order(documents), archive)
    if reading and (reading.questions or reading.skipped):
        reading.skipped += broken
        return reading
    if broken:
        raise BadInput(f"The package's {broken[0].where} cannot be read. {broken[0].reason}")
    if reading or any(posixpath.basename(name) == "imsmanifest.xml" for name in documents):
        raise BadInput(_NO_QUESTIONS)
    return None


def _may_matter(archive: ZipFile, name: str) -> bool:
    if not name.lower().endswith((".xml", ".qti", ".dat")):
        return False
    with archive.open(name) as part:
        head = part.read(_HEAD).replace(b"\0", b"").decode("ascii", "ignore")
    return root_name(head) in {"quiz", *_QTI_FORMATS, *_LISTS_OF_ITEMS}


def _in_order(documents: dict[str, Element]) -> dict[str, Element]:
    """In the order of a test, or else the manifest, or else the numbers in their names."""
    listed: dict[str, int] = {}
    for kind in _LISTS_OF_ITEMS:
        for name, root in documents.items():
            addresses = (each.get("href", "") for each in root.iter()) if root.tag == kind else ()
            for address in filter(None, addresses):
                path = posixpath.join(posixpath.dirname(name), unquote(address))
                listed.setdefault(posixpath.normpath(path), len(listed))

    def place(name: str) -> tuple[bool, int, str]:
        # Canvas exports each quiz twice, and only this copy has every type of question.
        is_full_copy = "non_cc_assessments/" in name
        padded = re.sub("[0-9]+", lambda number: number[0].zfill(9), name)
        return not is_full_copy, listed.get(name, len(listed)), padded

    return {name: documents[name] for name in sorted(documents, key=place)}


def _read_documents(documents: dict[str, Element], archive: ZipFile | None) -> Reading | None:
    formats = [found for root in documents.values() if (found := _format_of(root))]
    if not formats:
        return None
    bank = Bank(formats[0])
    qti = QtiReader(bank, QuizPackage(archive, bank.reading.files))
    for name, root in documents.items():
        if _format_of(root) == MOODLE_XML:
            bank.begin_topic("")
            read_moodle(root, bank, f"{name}, " if name else "")
        else:
            qti.read(root, name)
    qti.finish()
    return bank.finished()


def _format_of(root: Element) -> str:
    if root.tag == "quiz":
        return MOODLE_XML if is_moodle(root) else ""
    if root.tag == "pool" and root.find("questionlist") is None:
        return ""
    return _QTI_FORMATS.get(root.tag, "")
