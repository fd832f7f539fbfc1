"""A zip of a room or a quiz file with its pictures."""

import re
import unicodedata
from collections.abc import Mapping
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from escape.common.errors import BadInput
from escape.common.wording import quote, series

PICTURE_ENDINGS = (
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff"),
    *(".svg", ".heic", ".emf", ".wmf"),  # which are refused by name, if they are used
)
_DOCUMENTS = (
    ".toml",
    ".csv",
    ".tsv",
    ".txt",
    ".md",
    ".gift",
    ".xml",
    ".xlsx",
    ".xls",
    ".ods",
    ".docx",
)
_CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.|~\$|read ?me|licen[sc]e)", re.IGNORECASE)
_OF_OTHER_FORMATS = ("[Content_Types].xml", "mimetype", "imsmanifest.xml")


def picture_key(name: str) -> str:
    """A picture's name without its folder, case or ending. A Mac's zip keeps accents apart."""
    base = unicodedata.normalize("NFC", re.split(r"[/\\]", name)[-1].strip().casefold())
    return base.rpartition(".")[0] if base.endswith(PICTURE_ENDINGS) else base


class Bundle(NamedTuple):
    """What such a zip holds."""

    name: str
    document: bytes
    pictures: dict[str, bytes]  # by their names in the zip

    def find(self, name: str) -> bytes | None:
        """The one picture that a file means. A link is never taken for a name."""
        if "://" in name:
            return None
        wanted = picture_key(unquote(name))
        alike = [path for path in self.pictures if picture_key(path) == wanted]
        tail = name.replace("\\", "/").removeprefix("./").casefold()
        found = [path for path in alike if path.casefold().endswith(tail)] or alike
        return self.pictures[found[0]] if len(found) == 1 else None


def unpack(archive: ZipFile) -> Bundle | None:
    """The bundle in an archive, unless that is a document in its own right."""
    if not set(archive.namelist()).isdisjoint(_OF_OTHER_FORMATS):
        return None
    parts = {_name_of(part): part for part in archive.infolist() if not part.is_dir()}
    names = [name for name in parts if not _CLUTTER.search(name)]
    documents = [name for name in names if name.lower().endswith(_DOCUMENTS)]
    documents = [name for name in documents if name.lower().endswith(".toml")] or documents
    if len(documents) > 1:
        listed = series(quote(PurePosixPath(name).name) for name in documents[:3])
        raise BadInput(f"The zip has several files, such as {listed}. Zip one, with its pictures.")
    if not documents:
        return None
    pictures = {n: archive.read(parts[n]) for n in names if n.lower().endswith(PICTURE_ENDINGS)}
    return Bundle(documents[0], archive.read(parts[documents[0]]), pictures)


def _name_of(part: ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so."""
    try:
        return part.filename if part.flag_bits & 0x800 else part.filename.encode("cp437").decode()
    except UnicodeError:
        return part.filename


def pack(name: str, source: str, pictures: Mapping[str, bytes]) -> bytes:
    """A zip of a room file and its pictures, given by their names."""
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(f"{name}.toml", source, ZIP_DEFLATED)
        for picture, data in pictures.items():
            archive.writestr(f"{picture_key(picture)}.webp", data)
    return file.getvalue()
