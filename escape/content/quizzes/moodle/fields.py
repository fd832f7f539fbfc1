"""The texts of a question in Moodle XML, each with its format and its own files."""

import base64
import hashlib
from functools import partial
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from escape.content.quizzes.entries import BankEntry
from escape.content.quizzes.html_text import in_one_language
from escape.content.quizzes.loose_xml import held_markup, words_in
from escape.content.quizzes.moodle.formats import formatted
from escape.content.quizzes.pictures import picture_mark
from escape.content.quizzes.playable import Unplayable


def source_of(field: Element | None) -> str:
    """What is in a field's <text>, which files written by hand may leave out."""
    if field is None:
        return ""
    text = field.find("text")
    return (field.text or "").strip() if text is None else held_markup(text)


class MoodleFields:
    """Shows one question's fields, and keeps their pictures in `files`."""

    def __init__(self, question: Element, entry: BankEntry, files: dict[str, bytes]) -> None:
        self._question, self._entry, self._files = question, entry, files
        self.stem = question.find("questiontext")
        self._style = "html" if self.stem is None else self.stem.get("format", "html")
        self._names: dict[str, str] = {}  # by their content in base64
        self._attached: dict[str, dict[Element, str]] = {}  # by path, and then by field
        for field in question.iter():
            for file in field.iterfind("file"):
                path = f"{file.get('path', '/')}{file.get('name', '')}".lstrip("/")
                self._attached.setdefault(path, {})[field] = file.text or ""

    def show(self, field: Element | None, source: str | None = None) -> str:
        """A field's text or, if `source` is given, that part of it."""
        if field is None:
            return ""
        self._entry.around.locate = partial(self._locate, field)
        source = source_of(field) if source is None else source
        return formatted(self._entry, source, field.get("format", self._style))

    def aside(self, field: Element | None) -> str:
        """A hint or feedback."""
        return self._entry.aside(partial(self.show, field))

    def as_typed(self, field: Element | None) -> str:
        """A field that is never HTML, such as an answer to type."""
        return in_one_language(source_of(field), self._entry.around).strip()

    def old_picture(self) -> str:
        """The mark of the picture that Moodle 1.9 kept beside the text, if there is one."""
        name, data = (words_in(self._question.find(tag)) for tag in ("image", "image_base64"))
        if data:
            name = self._kept(data)
        return picture_mark(name) if name else ""

    def _locate(self, field: Element, address: str) -> str:
        if address.startswith("data:image/") and ";base64," in address:
            return self._kept(address.partition(",")[2])
        if "@@PLUGINFILE@@" not in address and "://" in address:
            return address
        path = unquote(address.rpartition("@@PLUGINFILE@@")[2].partition("?")[0]).lstrip("/")
        attached = self._attached.get(path, {})
        if field in attached or len(attached) == 1:
            return self._kept(attached.get(field) or next(iter(attached.values())))
        return path

    def _kept(self, encoded: str) -> str:
        """A name for a file that no other has, since each question may have an `image.png`."""
        if encoded not in self._names:
            try:
                data = base64.b64decode(encoded)
            except ValueError:
                raise Unplayable("Its picture is damaged.") from None
            self._names[encoded] = hashlib.sha256(data).hexdigest()
            self._files[self._names[encoded]] = data
        return self._names[encoded]
