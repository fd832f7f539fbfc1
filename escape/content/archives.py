"""Zip archives and XML from strangers: bounded in size, with no entity expanded or fetched."""

import zlib
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from escape.common.errors import BadInput

LARGEST_UNPACKED = 100 << 20  # bytes
MOST_PARTS = 5000
MOST_TAGS = 1_500_000  # time goes on tags, not bytes; a sheet of 5,000 full rows has about 500,000
DEEPEST_XML = 200

DAMAGED = "The file is damaged. Open it in the program that made it, and save it again."
_TOO_MANY_TAGS = (
    "The file has too much in it, counting empty cells and formatting. "
    "Copy the questions to a new file, or save them as CSV or plain text."
)
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp")


def is_archive(data: bytes) -> bool:
    """Whether a file is a zip archive, as workbooks and Word documents are too."""
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def open_archive(data: bytes) -> ZipFile:
    """An archive whose every part can safely be read whole. Raises `BadInput`."""
    try:
        archive = ZipFile(BytesIO(data))
        _require_small(archive)
    except BadInput:
        raise
    except (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError) as error:
        raise BadInput(DAMAGED) from error
    return archive


def _require_small(archive: ZipFile) -> None:
    parts = archive.infolist()
    if len(parts) > MOST_PARTS:
        raise BadInput(f"The file has over {MOST_PARTS:,} parts, which is the limit.")
    if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise BadInput(f"The file unpacks to over {LARGEST_UNPACKED >> 20} MB, which is the limit.")
    tags = 0
    for part in parts:
        if part.flag_bits & 1:
            raise BadInput("The file is protected by a password. Save a copy without one.")
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadInput(DAMAGED)
        # In pieces, so that a part that lies about its size fails before it fills memory.
        with archive.open(part) as stream:
            while piece := stream.read(1 << 20):
                tags += 0 if part.filename.lower().endswith(_PICTURES) else piece.count(b"<")
                if tags > MOST_TAGS:
                    raise BadInput(_TOO_MANY_TAGS)


def parse_xml(source: bytes | str) -> Element:
    """The root of some XML, shallow enough to walk by recursion. Raises `BadInput`."""
    tags = source.count(b"<") if isinstance(source, bytes) else source.count("<")
    if tags > MOST_TAGS:
        raise BadInput(_TOO_MANY_TAGS)
    try:
        root = fromstring(source)
    except DefusedXmlException:
        raise BadInput("The XML declares entities of its own, which are never read.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise BadInput(f"The XML is broken ({error}). Export it again.") from None
    level = [root]
    for _ in range(DEEPEST_XML):
        if not (level := [child for element in level for child in element]):
            return root
    raise BadInput(f"The XML is nested over {DEEPEST_XML} deep, which is the limit.")
