"""The parts of a Word document, and the links between them."""

import posixpath
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from escape.content.archives import parse_xml


class WordPackage:
    """A document's XML without its namespaces, which differ between Word's two standards."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        main = (path for kind, path in self._links_of("").values() if kind == "officeDocument")
        self._main = next(main, "word/document.xml")
        self.is_document = self._main.lower().startswith("word/") and self._has(self._main)
        self._links = self._links_of(self._main) if self.is_document else {}

    def document(self) -> Element:
        return self._xml(self._main)

    def part(self, kind: str) -> Element:
        """The part of a kind, such as "styles". It is empty if the document has none."""
        return next(iter(self.parts(kind)), Element(kind))

    def parts(self, kind: str) -> list[Element]:
        paths = dict.fromkeys(path for found, path in self._links.values() if found == kind)
        return [self._xml(path) for path in paths or [f"word/{kind}.xml"] if self._has(path)]

    def target(self, link: str) -> str:
        """The path or address to which a link leads."""
        return self._links.get(link, ("", link))[1]

    def data(self, path: str) -> bytes | None:
        return self._archive.read(self._names[path.lower()]) if self._has(path) else None

    def _has(self, path: str) -> bool:
        return path.lower() in self._names

    def _xml(self, path: str) -> Element:
        root = parse_xml(self.data(path) or b"")
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
            if element.attrib:
                element.attrib = {name.rpartition("}")[2]: v for name, v in element.items()}
        return root

    def _links_of(self, path: str) -> dict[str, tuple[str, str]]:
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links = {}
        for link in self._xml(listing) if self._has(listing) else ():
            target = link.get("Target", "")
            if link.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join(folder, unquote(target))).lstrip("/")
            links[link.get("Id", "")] = (link.get("Type", "").rpartition("/")[2], target)
        return links


def value(element: Element | None, path: str, default: str = "") -> str:
    """The `val` of a child, which is how Word writes most settings."""
    child = None if element is None else element.find(path)
    return default if child is None else child.get("val", default)


def whole(text: str, default: int = 0) -> int:
    """A small whole number from an attribute."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 7 else default
