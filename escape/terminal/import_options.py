"""The options of `escape import` that say how a file is read and what it becomes."""

import argparse
import os
from collections.abc import Sequence
from typing import get_args

from escape.common.wording import series
from escape.content.quizzes.builder import NO_CHAMBER, Recipe
from escape.content.quizzes.importing import title_from
from escape.content.quizzes.model import ColumnRole, ReadAs
from escape.rules.games.passing import USUAL_PASS_MARK
from escape.rules.rooms.model import Marking
from escape.rules.rooms.origins import ANY_SETTING, chamber_choices

CHAMBER = "--chamber"


def _roles(text: str) -> tuple[str, ...]:
    named = (role.strip().lower() for role in text.split(","))
    roles = tuple(["ignore" if role in ("", "-") else role for role in named])
    for role in roles:
        if role not in get_args(ColumnRole):
            known = series(get_args(ColumnRole), "or")
            raise argparse.ArgumentTypeError(f"a column can be {known}, but not {role!r}")
    return roles


def add_to(command: argparse.ArgumentParser) -> None:
    """Give the command these options."""
    add = command.add_argument
    add(
        CHAMBER,
        nargs="?",
        const=ANY_SETTING,
        choices=[*chamber_choices(), NO_CHAMBER],
        help="hide the questions in a chamber, in this setting if you name one",
    )
    add("--marking", choices=get_args(Marking), default="usual", help="of typed answers")
    add = command.add_argument_group("when the file is not read as you meant").add_argument
    add("--columns", type=_roles, default=(), metavar="ROLES", help="such as question,-,answer")
    add("--first-row", choices=("header", "question"), help="what a sheet begins with")
    add("--encoding", default="", metavar="NAME", help="such as cp1250")
    add("--decimal-mark", choices=(".", ","), default="", metavar="MARK", help=". or ,")
    add("--count-from", choices=("0", "1"), default="", help="for keys that are options' numbers")
    add("--alternatives", choices=("split", "whole"), default="", help="for keys like a; b")
    add("--without-pictures", action="store_true", help="keep questions that lack their pictures")
    add = command.add_argument_group("flashcards").add_argument
    add("--reverse", action="store_true", help="show the back, and ask for the front")
    add("--multiple-choice", action="store_true", help="offer other cards' answers as options")
    add("--instruction", default="", metavar="TEXT", help="say this above every card")


def with_setting(arguments: Sequence[str]) -> list[str]:
    """In `import --chamber quiz.csv`, the file is not the chamber's name."""
    given = list(arguments)
    if given[:1] == ["import"] and CHAMBER in given[:-1]:
        at = given.index(CHAMBER)
        if "." in given[at + 1] or "/" in given[at + 1]:
            given[at] = f"{CHAMBER}={ANY_SETTING}"
    return given


def recipe_of(options: argparse.Namespace) -> Recipe:
    """What was asked for."""
    read_as = ReadAs(
        locale=os.environ.get("LANG", "").partition(".")[0].replace("_", "-"),
        encoding=options.encoding,
        columns=options.columns,
        header=options.first_row and options.first_row == "header",
        decimal_mark=options.decimal_mark,
        alternatives=options.alternatives,
        count_from=options.count_from,
        reverse=options.reverse,
        multiple_choice=options.multiple_choice,
        instruction=options.instruction,
        keep_unillustrated=options.without_pictures,
    )
    chamber = None if options.chamber == NO_CHAMBER else options.chamber
    return Recipe(
        *(title_from(options.file.stem), options.draw, options.doors, options.seed),
        read_as=read_as,
        marking=options.marking,
        chamber=chamber,
        pass_mark=USUAL_PASS_MARK if options.pass_mark is None and chamber else options.pass_mark,
    )
