"""The files of a package, found by the several ways in which its questions refer to them."""

import posixpath
import re
from urllib.parse import unquote
from zipfile import ZipFile

from escape.content.quizzes.loose_xml import decoded

_BASE = re.compile(r".*(?:\$IMS.CC.FILEBASE\$|@X@EmbeddedFile\.\w+@X@)/?")
_BLACKBOARD_ID = re.compile(r"xid-[0-9]+_[0-9]+")


class QuizPackage:
    """An archive's files. With no archive, as for bare XML, nothing is ever found."""

    def __init__(self, archive: ZipFile | None, files: dict[str, bytes]) -> None:
        self._archive, self._files = archive, files
        self._by_path: dict[str, str] = {}
        self._by_ending: dict[str, list[str]] = {}  # a file's name, or Blackboard's id for it
        for part in archive.infolist() if archive else ():
            path = part.filename.replace("\\", "/").lower()
            if path.endswith("/") or path.startswith("__macosx/"):
                continue
            self._by_path[path] = part.filename
            name = posixpath.basename(path)
            if not name.endswith(".xml") and (identifier := _BLACKBOARD_ID.search(name)):
                name = identifier[0]
            self._by_ending.setdefault(name, []).append(path)

    def locate(self, referrer: str, address: str) -> str:
        """A picture's name in the reading or, if the package lacks it, its address."""
        if not (name := self._find(referrer, address)) or not self._archive:
            return address
        if name not in self._files:
            self._files[name] = self._archive.read(name)
        return name

    def text(self, referrer: str, address: str) -> str:
        """The text of a file that another includes, or nothing if the package lacks it."""
        name = self._find(referrer, address)
        return decoded(self._archive.read(name)) if name and self._archive else ""

    def _find(self, referrer: str, address: str) -> str:
        if address.startswith("data:"):
            return ""
        if identifier := _BLACKBOARD_ID.search(address):
            found = self._by_ending.get(identifier[0])
            return self._by_path[found[0]] if found else ""
        if "://" in address:
            return ""
        address = address.partition("?")[0].replace("\\", "/")
        folder = posixpath.dirname(referrer)
        for path in (unquote(address), unquote(address.replace("+", " ")), address):
            if based := _BASE.match(path):
                path = path[based.end() :]
            if name := self._at(folder.lower(), path.lower().lstrip("/")):
                return name
        return ""

    def _at(self, folder: str, path: str) -> str:
        for start in (folder, "web_resources", ""):
            if name := self._by_path.get(posixpath.normpath(posixpath.join(start, path))):
                return name
        namesakes = self._by_ending.get(posixpath.basename(path), [])
        ending = [each for each in namesakes if f"/{each}".endswith(f"/{path}")] or namesakes
        return self._by_path[ending[0]] if len(ending) == 1 else ""
