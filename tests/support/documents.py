"""Word documents made on the spot, and readings of typed questions in a form easy to compare."""

from xml.sax.saxutils import escape

from tests.support.sheets import read, zipped

_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_NAMESPACES = " ".join(
    [
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"',
        f'xmlns:r="{_RELATIONSHIPS}"',
        *(f'xmlns:{prefix}="urn:{prefix}"' for prefix in ("a", "m", "mc", "v", "w14", "wp")),
    ]
)


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{escape(text)}</w:t></w:r>"


def paragraph(*parts, settings=""):
    """Each part is text or, if it starts with `<`, XML."""
    runs = "".join(part if part.startswith("<") else run(part) for part in parts)
    return f"<w:p><w:pPr>{settings}</w:pPr>{runs}</w:p>"


def _blocks(blocks):
    return "".join(block if block.startswith("<") else paragraph(block) for block in blocks)


def table(*rows):
    cells = ("".join(f"<w:tc>{_blocks([cell])}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def document_parts(*blocks, picture=None, **parts):
    """Other parts are given by kind, as the XML inside their root."""
    links = {kind: f"{kind}.xml" for kind in parts} | {"image": "media/image1.png"}
    listed = "".join(
        f'<Relationship Id="{kind}" Type="{_RELATIONSHIPS}/{kind}" Target="{target}"/>'
        for kind, target in links.items()
    )
    parts["document"] = f"<w:body>{_blocks(blocks)}</w:body>"
    files = {
        f"word/{kind}.xml": f"<w:{kind} {_NAMESPACES}>{xml}</w:{kind}>".encode()
        for kind, xml in parts.items()
    }
    files["word/_rels/document.xml.rels"] = f"<Relationships>{listed}</Relationships>".encode()
    return files | ({"word/media/image1.png": picture} if picture else {})


def document(*blocks, **parts):
    return zipped(document_parts(*blocks, **parts))


def outline(source):
    """Each question as `text | wrong | *right`, or as `text = typed`."""
    return [_outlined(question) for question in read(source).questions]


def _outlined(question):
    if not question.options:
        return f"{question.text} = {', '.join(question.accepted)}"
    options = (
        f"*{one}" if at in question.right else one for at, one in enumerate(question.options)
    )
    return " | ".join([question.text, *options])
