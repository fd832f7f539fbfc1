"""The teacher's private panel, and the list of challenges."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import StrEnum

from msgspec.structs import replace

from escape.common.days import date_of, day_of
from escape.common.wording import count
from escape.rules.challenges.challenge import Challenge
from escape.rules.challenges.gradebook import Gradebook, Status
from escape.rules.challenges.grading import FULL_MARKS
from escape.rules.events import Phase
from escape.rules.rooms.origins import Story
from escape.screens.challenges.card import headcount, timing
from escape.screens.controls import (
    Button,
    ControlRow,
    Option,
    Select,
    Tone,
    Value,
    Verb,
    in_rows,
    page_buttons,
    paged,
)
from escape.screens.model import BAD, Block, Screen, command, date, strong, text

EXTRA_MINUTES, DAY_MINUTES = 5, 24 * 60
LIST_PAGE, MOST_CHOICES = 10, 25
NO_CARD = (
    "⚠️ Its card is not in the channel, so students have no way in. Press Card here to post it. "
    "If that fails, open this panel in another channel with /challenge list, and press it there."
)


class PanelAction(StrEnum):
    """A panel button's action. These are in buttons already sent, so they never change."""

    PANEL = "panel"
    START = "start"
    PAUSE = "pause"
    RESUME = "resume"
    EXTEND = "extend"
    LOCK = "lock"
    ASK_TO_END = "end?"
    END = "end"
    DELETE = "delete"
    LIST = "list"
    REPORT = "report"
    STATUS = "status"
    STUDENTS = "students"
    STUDENT = "student"
    MORE_TIME = "time"
    REMOVE = "remove"
    ASK_RETAKE = "retake?"
    RETAKE = "retake"
    TEAMS = "teams"
    PLACE = "place"
    ITEMS = "items"
    ITEM = "item"
    VOID = "void"
    ACCEPT = "accept"
    REJECT = "reject"
    SAVE_RULINGS = "keep"
    CHOSEN = "chosen"  # its numbers begin with a challenge's id, and its name with another action
    ASK_TO_DELETE = "delete?"
    GIVE_TIME = "give"
    POST_CARD = "card"
    WRITE = "write"
    SETTINGS = "settings"
    SET = "set"
    TIMES = "times"
    ROSTER = "roster"
    PICK_TEAMS = "pick"
    PICK = "picked"
    CLEAR_TEAMS = "draw"
    LATE_WORK = "late"
    ASK_LATE = "late?"
    ALLOW_LATE = "allow"
    REOPEN = "reopen"  # for a user who may not have joined, so it carries their name


def button(label: str, action: PanelAction, *numbers: int, tone: Tone = Tone.QUIET) -> Button:
    """A button on any page of the panel."""
    return Button(label, Verb.TEACH, Value(action, tuple(map(int, numbers))), tone)


def page_of(
    challenge: Challenge, title: str, blocks: Sequence[Block], rows: Sequence[ControlRow]
) -> Screen:
    """Any page of the panel."""
    byline = f"{challenge.settings.name} · teacher's panel"
    return Screen(title, blocks, rows, byline=byline, confidential=True, target=challenge.id)


def panel(book: Gradebook, notice: str | None = None, *, has_card: bool = True) -> Screen:
    """The clock, the class and the controls."""
    challenge = book.challenge
    blocks = [text(notice)] if notice else []
    blocks += [timing(book), headcount(book)]
    tally = Counter(row.status for row in book.rows)
    if alerts := [f"{tally[s]} {s}" for s in (Status.STUCK, Status.UNPLACED) if tally[s]]:
        blocks.append(text("⚠️ ", strong(" · ".join(alerts))))
    if not has_card:
        blocks.append(text(NO_CARD))
    elif challenge.phase is Phase.LOBBY:
        blocks.append(text("Students join from the card in the channel. Press Start when ready."))
    if challenge.phase is not Phase.OVER and not book.teams:
        blocks += _points(book)
    if challenge.phase is not Phase.OVER and challenge.longest_extra:
        blocks.append(text("It stays open until the longest personal extension has run out."))
    views = [
        button("Refresh", PanelAction.PANEL),
        button("Status", PanelAction.STATUS, 0),
        button("Students", PanelAction.STUDENTS, 0),
        button("Marking", PanelAction.ITEMS, 0),
        button("Report", PanelAction.REPORT),
    ]
    return page_of(challenge, "Controls", blocks, [_controls(challenge), _setup(challenge), views])


def _points(book: Gradebook) -> list[Block]:
    """What it is marked out of, since a teacher would not expect points for the way out."""
    scheme = book.scheme
    if not scheme.possible:
        return []
    said = [f"It is marked out of {count(scheme.possible, 'point')}."]
    if scheme.pays_for_escaping:
        said.append(
            f"Of those, {FULL_MARKS} are for escaping, which means getting to the very end."
        )
        if scheme.pass_mark and book.room.questions:
            said.append(f"A student also needs the pass mark of {scheme.pass_mark}% to escape.")
    return [text(" ".join(said))]


def _setup(challenge: Challenge) -> list[Button]:
    card = button("Card here", PanelAction.POST_CARD)
    if challenge.phase is not Phase.LOBBY:
        return [card]
    questions = "Questions" if isinstance(challenge.origin, Story) else "Write questions"
    teams = [button("Teams", PanelAction.PICK_TEAMS, 1, 0)] if challenge.in_teams else []
    return [
        button(questions, PanelAction.WRITE),
        button("Settings", PanelAction.SETTINGS),
        *teams,
        card,
    ]


def _controls(challenge: Challenge) -> list[Button]:
    if challenge.phase is Phase.OVER:
        end = button("End late work", PanelAction.ASK_TO_END, tone=Tone.DANGER)
        late = button("Late work", PanelAction.LATE_WORK, 0)
        return [late, end] if challenge.late_ends else [late]
    clock = button("Pause", PanelAction.PAUSE, tone=Tone.MAIN)
    if challenge.phase is Phase.LOBBY:
        clock = button("Start", PanelAction.START, tone=Tone.GO)
    elif challenge.paused_at is not None:
        clock = button("Resume", PanelAction.RESUME, tone=Tone.GO)
    once = challenge.extensions + 1
    more = button(f"+{EXTRA_MINUTES} min", PanelAction.EXTEND, once)
    if challenge.is_homework:
        more = button("+1 day", PanelAction.GIVE_TIME, once, DAY_MINUTES, 0)
    return [
        clock,
        more,
        button(
            f"{'Unlock' if challenge.locked else 'Lock'} joining",
            PanelAction.LOCK,
            not challenge.locked,
        ),
        button("End", PanelAction.ASK_TO_END, tone=Tone.DANGER),
    ]


def question(challenge: Challenge, title: str, warning: str, yes: Button) -> Screen:
    """Asks before something that cannot be undone."""
    screen = page_of(
        challenge, title, [text(warning)], [[button("Cancel", PanelAction.PANEL), yes]]
    )
    return replace(screen, colour=BAD)


def end_question(challenge: Challenge) -> Screen:
    """The question that comes before ending."""
    warning = "Everybody's time ends now, extensions and late work included, and the answers open."
    if challenge.is_homework and challenge.phase is not Phase.OVER:
        warning = f"This is homework, and it is still open. {warning}"
    return question(
        challenge,
        f"End {challenge.settings.name} now?",
        warning,
        button("Yes, end it", PanelAction.END, tone=Tone.DANGER),
    )


def delete_question(challenge: Challenge) -> Screen:
    """The question that comes before deleting."""
    warning = "Its gradebook and games go for good. Download its report first, if you need it."
    yes = button("Yes, delete it", PanelAction.DELETE, tone=Tone.DANGER)
    return question(challenge, f"Delete {challenge.settings.name}?", warning, yes)


def caption(challenge: Challenge, phase: Phase | None = None) -> str:
    """A challenge's name, and its state or one that it had."""
    state = {Phase.LOBBY: "not started", Phase.PLAYING: "under way", Phase.OVER: "closed"}
    return f"{challenge.settings.name} ({state[phase or challenge.phase]})"


def dated(challenge: Challenge, phase: Phase | None = None) -> str:
    """That with its date, as it is offered for choosing."""
    return f"{caption(challenge, phase)}, {date_of(day_of(challenge.created_at))}"


def which_screen(
    challenges: Sequence[Challenge], then: Callable[[Challenge], Value], *, is_elsewhere: bool
) -> Screen:
    """Asks which of several challenges a command is for."""

    def option(challenge: Challenge) -> Option:
        press = then(challenge)
        name = f"{press.action} {press.name}".strip()
        value = Value(PanelAction.CHOSEN, (challenge.id, *press.numbers), name)
        return Option(dated(challenge), value, "Homework" if challenge.is_homework else "A lesson")

    words = "This channel has none of yours." if is_elsewhere else "That could mean more than one."
    select = Select("Pick a challenge…", Verb.TEACH, [*map(option, challenges[:MOST_CHOICES])])
    return Screen(
        "Which challenge?", [text(words, " Nothing has changed yet.")], [select], confidential=True
    )


def list_screen(challenges: Sequence[Challenge], page: int) -> Screen:
    """Challenges, each with a button for its panel."""
    if not challenges:
        invitation = text(
            "You have none here yet. Make one with ", command("/challenge create"), "."
        )
        return Screen("Challenges", [invitation], confidential=True)
    shown, page, pages = paged(challenges, page, LIST_PAGE)
    numbered = list(enumerate(shown, page * LIST_PAGE + 1))
    blocks = [text(f"{n} · {caption(c)} · ", date(c.created_at)) for n, c in numbered]
    panels = (
        Button(str(n), Verb.TEACH, Value(PanelAction.PANEL), target=c.id) for n, c in numbered
    )
    rows = [
        *in_rows(panels, [5, 5]),
        page_buttons(Verb.TEACH, page, pages, Value(PanelAction.LIST)),
    ]
    footer = "Press a number for its panel."
    return Screen(
        count(len(challenges), "challenge"), blocks, rows, footer=footer, confidential=True
    )
