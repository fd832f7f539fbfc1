import json

import pytest

from cogs import parcels, render
from escape.common.direction import contained, undirected
from escape.content.spreadsheets import csv_bytes
from escape.screens.controls import Button, Option, Select, Value, Verb
from escape.screens.model import Attachment, Field, Form, Role, Screen, code, strong, text
from escape.services.pipeline.exchange import OpenForm, Press
from escape.terminal.play import print_screen

LRE, RLE, PDF, LRO, RLO, LRI, RLI, FSI, PDI = (
    "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)


@pytest.mark.parametrize(
    "real",
    [
        "שלום, עולם!\u200f",
        "\u061cمرحبا 12",
        "می\u200cخواهم",
        f"{RLE}שלום!{PDF} {FSI}a{LRI}b{PDI}{PDI}",
    ],
)
def test_real_arabic_and_hebrew_are_left_alone(real):
    assert contained(real) == real


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (f"Ann{RLO} won", "Ann won"),
        (f"{LRO}Ann and Ben{PDF}", "Ann and Ben"),
        (f"{PDI}{RLI}Ann{PDF}", "Ann"),
        (f"{RLE}a\nb{PDF}", "a\nb"),
        (f"{LRE}a{RLO}b{PDF}c{PDF}", f"{LRE}abc{PDF}"),
    ],
)
def test_overrides_and_loose_ends_go(written, shown):
    assert contained(written) == shown


@pytest.mark.parametrize("name", [f"{RLO}Ann", f"Ann{RLI}"])
def test_nothing_that_we_send_holds_a_loose_control(name):
    blocks = [text(name, strong(name), code(name)), text(name, role=Role.CODE)]
    choice = Select(name, Verb.PICK, [Option(name, Value("a"), name)])
    rows, files = [[Button(name, Verb.PICK)], choice], [Attachment("a.png", b"", name)]
    screen = Screen(name, blocks, rows, byline=name, footer=name, files=files)
    form = Form(name, [Field("a", name, advice=name, placeholder=name)])
    sent = [
        parcels.pack(screen).message,
        render.message(screen, may_embed=False),
        render.modal(OpenForm(form, Press(Verb.PICK))),
        render.notice(name),
        render.ping([1], name),
        csv_bytes([[f"Shares a number with {name}; late"]]).decode(),
    ]
    whole = json.dumps(sent, ensure_ascii=False)
    assert (whole.count("Ann"), undirected(whole)) == (30, whole)


def test_taking_a_control_out_or_cutting_a_text_opens_no_other_hole():
    assert render.notice(f"{RLO}# @{RLO}everyone")["content"] == "\\# @\u200beveryone"
    assert render.fit(f"{RLI}abcdef{PDI}", 5) == "abc…"
    assert csv_bytes([[f"{RLO}=1+1"]]).decode("utf-8-sig") == "'=1+1\r\n"


async def test_a_name_is_kept_without_its_controls(world):
    await world.person(f"{RLE}אן").run("party", mode="coop")
    (party,) = world.services.db.column("SELECT id FROM parties")
    assert world.services.parties.load(party).members[0].name == "אן"


def test_the_terminal_leaves_no_override_open(capsys):
    print_screen(Screen("A \u202etitle", [text("Some \u202ewords")]))
    assert capsys.readouterr().out == "\n== A title ==\nSome words\n"
