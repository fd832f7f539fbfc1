"""Word documents."""

import random
from pathlib import Path

import pytest

from escape.common.errors import BadInput
from tests.support.documents import document, document_parts, outline, paragraph, run, table
from tests.support.sheets import read, refusal, zipped

TYPED = Path(__file__).parent / "typed"
TREE, FISH = "Which tree? | oak | *elm | ash", "Which fish? | *cod | eel | ray"
OPTIONS = ("a) oak", "*b) elm", "c) ash")
BOLD, RED = "<w:b/>", '<w:color w:val="FF0000"/>'
STYLES = (
    f'<w:style w:styleId="Strong"><w:rPr>{BOLD}</w:rPr></w:style>'
    '<w:style w:styleId="Key"><w:basedOn w:val="Strong"/></w:style>'
    '<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>'
    '<w:style w:styleId="Kop1"><w:name w:val="heading 1"/></w:style>'
    '<w:style w:styleId="Ask"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
)


def level(at, form, text):
    return (
        f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
    )


NUMBERING = (
    f'<w:abstractNum w:abstractNumId="0">{level(0, "decimal", "%1.")}'
    f"{level(1, 'lowerLetter', '%2)')}</w:abstractNum>"
    f'<w:abstractNum w:abstractNumId="1">{level(0, "upperLetter", "%1.")}</w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="1"/></w:num>'
    '<w:num w:numId="3"><w:abstractNumId w:val="1"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>'
)


def item(text, listing, at=0):
    numbered = f'<w:numPr><w:ilvl w:val="{at}"/><w:numId w:val="{listing}"/></w:numPr>'
    return paragraph(text, settings=numbered)


def marked(right, wrong=""):
    lines = [
        "1. Which tree?",
        "a) oak",
        "b) elm",
        "c) ash",
        "2. Which fish?",
        "a) cod",
        "b) eel",
        "c) ray",
    ]
    return [paragraph(run(one, right if one[3:] in ("elm", "cod") else wrong)) for one in lines]


def asked(*parts, **others):
    return read(document(paragraph("1. ", *parts), *OPTIONS, **others))


@pytest.mark.parametrize("name", ["answer-lines.docx", "highlighted-key.docx"])
def test_samples(name):
    assert outline((TYPED / name).read_bytes()) == [
        "Which bird cannot fly? | Swift | *Ostrich | Heron",
        "Which of these is a root? | *Carrot | Lettuce | Pea",
    ]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (BOLD, ""),
        (BOLD, '<w:b w:val="0"/>'),
        ('<w:u w:val="single"/>', '<w:u w:val="none"/>'),
        ('<w:shd w:fill="FFFF00"/>', '<w:shd w:fill="FFFFFF"/>'),
        (RED, '<w:color w:val="222222"/>'),
        (RED, '<w:color w:val="0000FF"/>'),
        (RED + BOLD, BOLD),
        ('<w:rStyle w:val="Key"/>', '<w:rStyle w:val="Loop"/>'),
    ],
)
def test_formatting_as_the_key(right, wrong):
    file = document(*marked(right, wrong), styles=STYLES)
    assert outline(file) == [TREE, FISH]
    assert "taken as the right ones" in read(file).warnings[0]


@pytest.mark.parametrize(("right", "wrong"), [(BOLD, BOLD), ('<w:color w:val="333333"/>', "")])
def test_formatting_that_singles_out_nothing(right, wrong):
    assert "no answer key" in refusal(document(*marked(right, wrong)))


def test_a_bold_option_among_several_on_a_line():
    options = paragraph(
        "A. oak", "<w:r><w:tab/></w:r>", run("B. e", BOLD), run("lm", BOLD), "  C. ash"
    )
    assert outline(document("Which tree?", options)) == [TREE]


def test_automatic_numbering_with_a_list_of_answers():
    file = document(
        paragraph("Nature", settings='<w:pStyle w:val="Kop1"/>'),
        paragraph("Which tree?", settings='<w:pStyle w:val="Ask"/>'),
        *(item(text, 1, 1) for text in ("oak", "elm", "ash")),
        item("Which fish?", 1),
        *(item(text, 2) for text in ("cod", "eel", "ray")),
        item("Which ore?", 1),
        *(item(text, 3) for text in ("tin", "zinc")),
        item("Which gas?", 1),
        *(item(text, 1, 1) for text in ("neon", "argon")),
        table(["Question", "Answer"], *zip("1234", "BABA", strict=True)),
        styles=STYLES,
        numbering=NUMBERING,
    )
    assert outline(file) == [TREE, FISH, "Which ore? | tin | *zinc", "Which gas? | *neon | argon"]
    assert read(file).questions[0].topic == "Nature"


@pytest.mark.parametrize(
    ("on", "off"),
    [
        ('<w:r><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>', ""),
        (
            run("R", '<w:rFonts w:ascii="Wingdings 2"/>'),
            run("£", '<w:rFonts w:ascii="Wingdings 2"/>'),
        ),
        [
            f'<w:sdt><w:sdtPr><w14:checkbox><w14:checked w14:val="{n}"/></w14:checkbox>'
            "</w:sdtPr></w:sdt>"
            for n in "10"
        ],
        [
            f"<w:r><w:fldChar><w:ffData><w:checkBox>{xml}</w:checkBox></w:ffData></w:fldChar></w:r>"
            for xml in ("<w:checked/>", "")
        ],
    ],
    ids=["symbol", "font", "control", "field"],
)
def test_ticks_and_checkboxes(on, off):
    options = [
        paragraph(on if text == "elm" else off, f" {text}") for text in ("oak", "elm", "ash")
    ]
    assert outline(document("Which tree?", *options)) == [TREE]


def test_what_the_page_shows_is_what_is_read():
    up, down = (f'<w:vertAlign w:val="{way}script"/>' for way in ("super", "sub"))
    reading = asked(
        *("Is 2", run("1", up), run("0", up), " H", run("2", down), "O "),
        run("p", '<w:rFonts w:ascii="Symbol"/>'),
        f"<w:ins>{run(' new')}</w:ins><w:del><w:r><w:delText>old</w:delText></w:r></w:del>",
        run(" secret", "<w:vanish/>"),
        run(" gone", "<w:strike/>"),
        "?",
    )
    assert reading.questions[0].text == "Is 2¹⁰ H₂O π new?"
    assert reading.warnings == [
        "Hidden text at paragraph 1 was not read.",
        "Struck-through text at paragraph 1 was not read.",
    ]


def test_a_deleted_option_takes_no_letter():
    deleted = item(f"<w:del>{run('yew')}</w:del>", 2).replace(
        "<w:pPr>", "<w:pPr><w:rPr><w:del/></w:rPr>"
    )
    options = [item("oak", 2), deleted, item("elm", 2), item("ash", 2)]
    assert outline(document("Which tree?", *options, "Answer: B", numbering=NUMBERING)) == [TREE]


def maths(tag, **parts):
    filled = {
        name: xml if xml[0] == "<" else f"<m:r><m:t>{xml}</m:t></m:r>"
        for name, xml in parts.items()
    }
    return (
        f"<m:{tag}>{''.join(f'<m:{name}>{xml}</m:{name}>' for name, xml in filled.items())}"
        f"</m:{tag}>"
    )


@pytest.mark.parametrize(
    ("xml", "tex"),
    [
        (maths("f", num=maths("sSup", e="x", sup="2"), den="5%"), r"\frac{x^{2}}{5\%}"),
        (maths("rad", deg="3", e="x"), r"\sqrt[3]{x}"),
        (maths("d", e=maths("f", num="1", den="2")), r"\left(\frac{1}{2}\right)"),
        (maths("nary", naryPr='<m:chr m:val="∑"/>', sub="i", sup="n", e="i"), r"\sum_{i}^{n} i"),
        (maths("func", fName=maths("limLow", e="lim", lim="x→0"), e="y"), r"\lim_{x→0}y"),
        (maths("acc", e="v"), r"\hat{v}"),
    ],
    ids=lambda value: "" if value[0] == "<" else value,
)
def test_equations(xml, tex):
    assert asked("Find ", f"<m:oMath>{xml}</m:oMath>").questions[0].text == rf"Find \({tex}\)"


@pytest.mark.parametrize("placing", ["inline", "anchor"])
def test_pictures(placing):
    drawing = (
        f'<w:r><w:drawing><wp:{placing}><wp:docPr descr="A leaf"/><a:blip r:embed="image"/>'
        f"</wp:{placing}></w:drawing></w:r>"
    )
    reading = asked("Which tree?", drawing, picture=b"leaf")
    (question,) = reading.questions
    assert (question.text, question.pictures[0].alt) == ("Which tree?", "A leaf")
    assert reading.pictures == {question.pictures[0].id: b"leaf"}


def test_text_boxes_are_read_once_and_notes_are_named():
    box = f"<w:pict><w:txbxContent>{paragraph('Look closely.')}</w:txbxContent></w:pict>"
    reading = asked(
        "Which tree?",
        f"<w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}"
        "</mc:Fallback></mc:AlternateContent></w:r>",
        '<w:r><w:footnoteReference w:id="2"/><w:commentReference w:id="0"/></w:r>',
        footnotes=f'<w:footnote w:id="2">{paragraph("Page 9")}</w:footnote>',
        comments=f'<w:comment w:id="0">{paragraph("Too easy")}</w:comment>',
    )
    assert reading.questions[0].text == "Which tree?\nLook closely."
    assert reading.warnings == [
        "Footnotes were not read: “Page 9” at paragraph 1.",
        "Comments were not read: “Too easy” at paragraph 1.",
    ]


@pytest.mark.parametrize(
    "blocks",
    [
        [table(["Question", "A", "B", "C", "Answer"], ["Which tree?", "oak", "elm", "ash", "B"])],
        [
            table(
                ["1", "Which tree?"], ["A", "oak"], ["B", paragraph(run("elm", BOLD))], ["C", "ash"]
            )
        ],
        [
            "1. Which tree?",
            table(["a.", "oak", "c.", "ash"], ["b.", "elm", "", ""]),
            "ANS:\tB\tPTS:\t1",
        ],
        ["1. Which tree?", table(["a) oak", ""], ["b) elm", "X"], ["c) ash", ""])],
        ["1. Which tree?", "a) oak", "b) elm", "c) ash", "Answers", table(["1", "b"])],
        ["Which tree? {~oak =elm ~ash}"],
    ],
    ids=["sheet", "layout", "columns", "ticks", "key", "gift"],
)
def test_tables_and_other_formats(blocks):
    assert outline(document(*blocks)) == [TREE]


def test_a_table_of_two_columns_with_no_header():
    file = document(table(["Which tree?", "elm"], ["Which fish?", "cod"], ["An ore", "tin"]))
    assert outline(file) == ["Which tree? = elm", "Which fish? = cod", "An ore = tin"]


def test_options_with_no_labels():
    tree = ["Which tree?", "oak", paragraph(run("elm", RED)), "ash"]
    fish = [paragraph(run("cod", RED)), "eel", "ray"]
    both = [TREE, "A fish: | *cod | eel | ray"]
    assert outline(document(*tree, "A fish:", *fish)) == both
    assert "several questions" in refusal(document(*tree, "A fish", *fish))


def test_a_table_of_data_stays_in_its_question():
    file = document("1. Which is taller?", table(["Tree", "Height"], ["elm", "30"]), "Answer: elm")
    assert outline(file) == ["Which is taller?\n\nTree | Height\nelm | 30 = elm"]


def test_prose_is_refused():
    assert "No questions were found" in refusal(document("Dear all,", "The trip is on Monday."))


def test_damaged_documents_give_a_reading_or_a_refusal():
    rng, outcomes = random.Random(4), set()
    blocks = [*marked(BOLD), table(["1", "B"], ["2", "A"]), item("Which?", 1), item("a", 3)]
    parts = document_parts(*blocks, styles=STYLES, numbering=NUMBERING)
    for _ in range(50):
        name = rng.choice(sorted(parts))
        tokens = parts[name].split(b'"')
        tokens[rng.randrange(len(tokens))] = rng.choice(
            [b"", b"-1", b"0", b"9" * 30, b"%9", *tokens]
        )
        try:
            outcomes.add(bool(read(zipped(parts | {name: b'"'.join(tokens)})).questions))
        except BadInput:
            outcomes.add(False)
    assert outcomes == {True, False}
