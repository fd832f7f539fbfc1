from types import SimpleNamespace

import pytest

from cogs import render
from cogs.command_links import linked, mentions_of
from cogs.incoming import upload_of
from cogs.markdown import escape, escape_title
from escape.common.wording import inert, quote, shorten
from escape.content.stories import shipped
from escape.rules.rooms.entry import name_from, unmarked_name_from
from escape.screens.controls import Button, Verb
from escape.screens.model import Screen
from tests.support.rules import ANN, shelve

MENTIONS = mentions_of(["escape", "room add", "party"], {"escape": 1, "room": 2})


@pytest.mark.parametrize(
    ("words", "sent"),
    [
        ("Use /escape to play, or /room add.", "Use </escape:1> to play, or </room add:2>."),
        *((same, same) for same in ("Try /party or a/escape.", "Use /escape room:cave.")),
        *((same, same) for same in (quote("a” /escape “b"), inert("Ann /escape"))),
        ("</escape:1>", r"\</escape:1>"),
    ],
)
def test_only_our_own_commands_can_be_tapped(words, sent):
    assert linked(words, MENTIONS) == sent


@pytest.mark.parametrize("title", ["1. Sums", "# of cats", "2 * 3", "a_b_c", "x < 3 [hard]", "~5"])
def test_a_title_without_markup_has_no_backslash(title):
    assert escape_title(title) == title


def test_a_titles_markup_is_escaped_and_keycaps_stay_whole():
    assert escape_title("*a* ||b|| _c_ [d]") == r"\*a\* \|\|b\|\| \_c\_ [d]"
    keycaps = "#\ufe0f\u20e3*\ufe0f\u20e3"
    assert (escape(keycaps), shorten(keycaps, 5)) == (keycaps, keycaps[:3] + "…")


@pytest.mark.parametrize("name", ["", " ", "\u200b", "\u3164", "\u2800\ufe0f"])
def test_an_invisible_name_is_no_label(name):
    message = render.message(Screen("Players", [], [[Button(name, Verb.PICK)]]))
    assert message["components"][0]["components"][0]["label"] == "(blank)"


@pytest.mark.parametrize(
    ("filename", "title", "name"),
    [
        ("a.csv", None, "a.csv"),
        ("1.toml", "Урок 1", "Урок 1.toml"),
        ("toml", "Урок", "Урок.toml"),
        ("caf.csv", "café.csv", "café.csv"),
    ],
)
def test_an_upload_has_its_real_name(filename, title, name):
    assert upload_of(SimpleNamespace(filename=filename, title=title, size=1)).name == name


def test_a_name_keeps_its_marks_and_an_older_name_still_finds_its_room(services):
    typed = ("हिंदी पाठ", "ห้องที่ 1", "İzmir_2", "1\ufe0f\u20e3 Café")
    assert [*map(name_from, typed)] == ["हिंदी-पाठ", "ห้องที่-1", "izmir-2", "1-café"]
    library, older = services.library, unmarked_name_from("हिंदी")
    shelve(library, ANN, older, shipped.room("island"), "file")
    assert library.name_for(ANN, "हिंदी") == library.name_for(ANN, older) == older == "ह-द"
    assert library.claim_name(ANN, "हिंदू") == "हिंदू"
