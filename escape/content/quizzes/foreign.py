"""Files that teachers may well bring but that we do not read, each with what to do instead."""

import json
import re

from escape.common.errors import BadInput
from escape.content.archives import DAMAGED

_SAVE = "Save it as .xlsx or CSV."
_COPY = "Copy the questions into a Word document or a text file, with their answers."
_EXPORT = "Export the questions as Moodle XML, QTI or a spreadsheet."

_OFFICE = b"\xd0\xcf\x11\xe0"
_OFFICE_STREAMS = {
    "EncryptedPackage": "The file is protected by a password. Save a copy without one.",
    "WordDocument": "This is an old Word document (.doc). Save it as .docx.",
    "PowerPoint Document": f"This is a PowerPoint presentation. {_COPY}",
}
_SIGNATURES = {
    (_OFFICE,): f"This Office file has a password, or is damaged. {_SAVE}",
    (b"%PDF-",): f"This is a PDF. {_COPY}",
    (b"{\\rtf",): "This is a rich-text document (.rtf). Save it as .docx.",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): f"This is a picture. {_COPY}",
    (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a"): "This is an archive. Use the quiz file inside it.",
}
_ARCHIVE_PARTS = {
    "ppt/presentation.xml": f"This is a PowerPoint presentation. {_COPY}",
    "xl/workbook.bin": f"This is a binary Excel workbook (.xlsb). {_SAVE}",
    "content.xml": "This is an OpenDocument text or presentation. Save it as .docx.",
    "Index/Document.iwa": "This is a Numbers or Pages file. Export it as .xlsx or .docx.",
    "imsmanifest.xml": f"This course package has no questions in it. {_EXPORT}",
}
_MARKUP = re.compile(r"<(\?xml\b|!doctype\b|html>\s*<|html |quiz>\s*<)", re.IGNORECASE)
_LATEX = re.compile(r"(?:\s*+%.*+)*+\s*+\\documentclass\b")


def refuse_other_files(data: bytes) -> None:
    """Raise `BadInput` for a file whose first bytes give away another format."""
    if data.startswith(_OFFICE):
        for stream, advice in _OFFICE_STREAMS.items():
            if stream.encode("utf-16-le") in data:
                raise BadInput(advice)
    for signatures, advice in _SIGNATURES.items():
        if data.startswith(signatures):
            raise BadInput(advice)


def archive_advice(names: list[str]) -> str:
    """What to say of an archive of these parts, which no reader knows."""
    for part, advice in _ARCHIVE_PARTS.items():
        if part in names:
            return advice
    if "[Content_Types].xml" in names:
        return DAMAGED
    return "This zip archive has no room or quiz file in it."


def refuse_other_text(text: str) -> None:
    """Raise `BadInput` for XML, a web page, JSON or LaTeX."""
    text = text.strip()
    if _LATEX.match(text):
        raise BadInput(
            "This is a LaTeX document. Export its questions as Moodle XML, or type them as text."
        )
    if _MARKUP.match(text) and text.endswith(">"):
        raise BadInput(f"This is a web page, or XML of an unknown kind. {_EXPORT}")
    if text.startswith(("{", "[")) and (_is_json(text) or _is_json(text.partition("\n")[0])):
        raise BadInput(f"This is JSON. {_EXPORT}")


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except RecursionError:
        return True
    except ValueError:
        return False
    return True
