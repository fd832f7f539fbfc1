"""The `escape` command."""

import argparse
import io
import os
import random
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from escape.common.answers import read_int
from escape.common.errors import BadInput, Refusal, SetupError
from escape.config import data_folder, read_environment, read_named_file, version
from escape.content.roomfile.limits import MOST_QUESTIONS
from escape.rules.games import engine
from escape.rules.rooms.origins import ANY_SETTING, DIFFICULTIES, chamber_choices, read_setting
from escape.rules.rooms.runs import draw_chambers, draw_run
from escape.rules.secret_number import DEFAULT_HIGHEST, HIGHEST_LIMIT
from escape.storage.backup import back_up
from escape.terminal import import_options
from escape.terminal.explore import explore, save_picture
from escape.terminal.guess import play_guess
from escape.terminal.play import play
from escape.terminal.quizzes import import_file
from escape.terminal.rooms import check_room, load_room, write_starter


def _play(options: argparse.Namespace) -> int:
    rng = random.Random(options.seed)
    room = load_room(options.room) if options.room else draw_run(options.difficulty, rng)
    play(engine.start(room, rng.getrandbits(63)), auto=options.auto)
    return 0


def _explore(options: argparse.Namespace) -> int:
    rng = random.Random(options.seed)
    room = draw_chambers(options.difficulty, read_setting(options.chamber), rng)
    game = engine.start(room, rng.getrandbits(63))
    if options.picture:
        save_picture(game, options.picture)
    else:
        explore(game, auto=options.auto)
    return 0


def _guess(options: argparse.Namespace) -> int:
    play_guess(options.max, random.Random(options.seed))
    return 0


def _backup(options: argparse.Namespace) -> int:
    settings = read_named_file(options.env_file) if options.env_file else read_environment()
    back_up(data_folder(settings), options.file)
    print(f"Saved a checked copy of the database to {options.file}")
    return 0


def _import(options: argparse.Namespace) -> int:
    recipe = import_options.recipe_of(options)
    return import_file(options.file, options.output, recipe, only_json=options.json)


def _between(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            return read_int(text, low, high)
        except BadInput as problem:
            raise argparse.ArgumentTypeError(str(problem)) from None

    return read


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="escape", description="An escape-room game.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version()}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    seeded = argparse.ArgumentParser(add_help=False)
    seeded.add_argument("--seed", type=int, metavar="N", help="repeat a game or a draw")

    command = commands.add_parser("play", parents=[seeded], help="play a game")
    source = command.add_mutually_exclusive_group()
    source.add_argument(
        "--difficulty", choices=DIFFICULTIES, default="classic", help="classic unless you say"
    )
    source.add_argument(
        "--room", metavar="NAME_OR_FILE", help="a shipped room, a room file or a quiz file"
    )
    command.add_argument("--auto", action="store_true", help="watch the solver play")
    command.set_defaults(run=_play)

    command = commands.add_parser("explore", parents=[seeded], help="search a room, and get out")
    command.add_argument(
        "--difficulty", choices=DIFFICULTIES, default="easy", help="easy unless you say"
    )
    command.add_argument(
        "--chamber", choices=chamber_choices(), default=ANY_SETTING, help="where it is set"
    )
    command.add_argument("--auto", action="store_true", help="watch the solver play")
    command.add_argument(
        "--picture", type=Path, metavar="FILE", help="save the opening picture, and stop"
    )
    command.set_defaults(run=_explore)

    command = commands.add_parser("guess", parents=[seeded], help="guess the secret number")
    command.add_argument(
        "--max",
        type=_between(2, HIGHEST_LIMIT),
        default=DEFAULT_HIGHEST,
        metavar="N",
        help="the highest number",
    )
    command.set_defaults(run=_guess)

    command = commands.add_parser("new", help="write a commented file to start a room from")
    command.add_argument("kind", choices=("story", "chamber"), help="what kind of room")
    command.add_argument(
        "file", type=Path, nargs="?", metavar="FILE", help="my-room.toml or my-chamber.toml"
    )
    command.set_defaults(run=lambda given: write_starter(given.kind, given.file))

    command = commands.add_parser("check", help="prove a room, or list its faults")
    command.add_argument("room", metavar="NAME_OR_FILE")
    command.add_argument("--flowchart", type=Path, metavar="FILE", help="write a .png and a .mmd")
    command.add_argument(
        "--cases", type=Path, metavar="FILE", help="write a .csv or .xlsx test plan"
    )
    command.set_defaults(run=lambda given: check_room(given.room, given.flowchart, given.cases))

    command = commands.add_parser("import", parents=[seeded], help="turn a quiz file into a room")
    command.add_argument("file", type=Path, metavar="FILE")
    command.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="ROOM.toml",
        help="the room to write; a .zip holds its pictures too",
    )
    command.add_argument("--json", action="store_true", help="print only the questions, as read")
    command.add_argument(
        "--draw", type=_between(1, MOST_QUESTIONS), metavar="N", help="take N questions at random"
    )
    command.add_argument(
        "--no-doors", dest="doors", action="store_false", help="leave out puzzle doors"
    )
    command.add_argument(
        "--pass-mark", type=_between(0, 100), metavar="N", help="the percent that an escape needs"
    )
    import_options.add_to(command)
    command.set_defaults(run=_import)

    command = commands.add_parser("backup", help="copy the database, even while the bot runs")
    command.add_argument("file", type=Path, metavar="FILE", help="the new file to write")
    command.add_argument(
        "--env-file", type=Path, metavar="SETTINGS", help="the bot's settings, if not in .env"
    )
    command.set_defaults(run=_backup)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    # A terminal that cannot show an emoji, or a stray byte on input, must not end the game.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    options = _parser().parse_args(
        import_options.with_setting(sys.argv[1:] if arguments is None else arguments)
    )
    try:
        status: int = options.run(options)
        sys.stdout.flush()
    except (Refusal, SetupError) as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as in `escape play | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
