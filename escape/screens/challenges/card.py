"""What students see of a challenge: its public card, and their own notices."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from escape.common.wording import count, duration, quote, series, shorten
from escape.rules.challenges.challenge import Challenge, Student
from escape.rules.challenges.gradebook import Gradebook, Row, Status, totals_of
from escape.rules.challenges.grading import FULL_MARKS, Scheme
from escape.rules.events import Phase
from escape.rules.games.hints import next_hint
from escape.rules.games.hunting import at_riddle
from escape.rules.games.marks import marks
from escape.rules.games.state import Game, Outcome
from escape.rules.ranking import place, ranked
from escape.screens.controls import Button, Tone, Value, Verb, buttons_in
from escape.screens.game import REFRESH, crew_screen, game_screen, with_controls
from escape.screens.model import (
    GOOD,
    NEUTRAL,
    Block,
    Prompt,
    Screen,
    Span,
    Style,
    countdown,
    date,
    lines,
    strong,
    text,
)
from escape.screens.parts import LAST_WORDS
from escape.screens.practice import practise_button
from escape.screens.question import regrades

NOT_STARTED = "You are in. It has not started yet: when it does, press Play."
PAUSED = "Your teacher has paused the challenge. Your game is saved."
TIME_UP = "Your time is up, and your points are saved. The answers open when the challenge closes."
OVER = "The challenge is over, and you did not start it. Ask your teacher to reopen it for you."
ENDED = "Your teacher has ended the challenge."
LATE_WORK_OVER = "Your time for late work is over."
UNPLACED = "You are in, but the teams are already drawn. Ask your teacher to place you in one."
ROSTER = "roster"  # the action of a button already sent, so it never changes

BAR, NAMED_ROWS, LONGEST_TEAM = 10, 10, 90


def timing(book: Gradebook) -> Block:
    """Where the clock stands. A pause has no countdown, since Discord's would run on."""
    challenge = book.challenge
    settings, deadline = challenge.settings, challenge.deadline or 0
    if challenge.phase is Phase.OVER:
        return text("🏁 ", strong("Closed."))
    if challenge.is_overtime(book.now):
        return text("⌛ ", strong("Time is up."), " Results to follow.")
    due: list[str | Span] = [" Due ", date(deadline), "."] if challenge.is_homework else []
    if challenge.paused_at is not None:
        left = duration(deadline - challenge.paused_at)
        return text("⏸️ ", strong("Paused."), *(due or [f" The clock is stopped with {left} left."]))
    if challenge.phase is Phase.PLAYING:
        return text(
            "⏳ ", strong("Under way."), *(due or [" Time is up ", countdown(deadline), "."])
        )
    if settings.opens_at:
        return text("📅 Opens ", date(settings.opens_at), ".", *due)
    length = f" It will last {count(settings.minutes, 'minute')}."
    return text("🕒 ", strong("Not started yet."), *(due or [length]))


def headcount(book: Gradebook) -> Block:
    """How many have joined, are playing and have finished."""
    tally = Counter(row.status for row in book.enrolled)
    counts = [f"👥 {len(book.enrolled)} joined"]
    if book.challenge.phase is Phase.PLAYING:
        # Not by whose time is left, which would give away a private extension.
        begun = tally[Status.PLAYING] + tally[Status.STUCK] + tally[Status.OUT_OF_TIME]
        counts.append(f"🏃 {begun} playing")
    if book.challenge.phase is not Phase.LOBBY:
        counts.append(f"🏁 {tally[Status.FINISHED]} finished")
    return text(" · ".join(counts))


def card(book: Gradebook) -> Screen:
    """The public message, which is also the board."""
    challenge, settings = book.challenge, book.challenge.settings
    who = f"In teams of up to {settings.team_size}" if challenge.in_teams else "On your own"
    on_offer = any(
        item.scene and (not item.question or item.question.hint) for item in book.scheme.items
    )
    hints = f", with {count(settings.hints, 'hint')}" if on_offer and settings.hints else ""
    rules: list[str | Span] = [f"{who}, in private{hints}. Careful answers score; speed does not."]
    if settings.role:
        rules += [" For ", Span(Style.ROLE, str(settings.role)), "."]
    blocks = [text(*rules), timing(book)]
    if not challenge.is_overtime(book.now):  # any change then would show who has an extension
        blocks.append(headcount(book))
        if book.teams and settings.named_board:
            blocks.append(_ranking(book))
        elif book.teams and challenge.phase is not Phase.OVER:
            blocks.append(_class_progress(book))
    if challenge.locked and challenge.phase is not Phase.OVER:
        blocks.append(text("🔒 Joining is locked."))
    label = {Phase.LOBBY: "Join", Phase.PLAYING: "Play", Phase.OVER: "My result"}[challenge.phase]
    if challenge.phase is Phase.OVER and challenge.late_ends:
        label = "My result, or late work"
    return Screen(
        settings.name,
        blocks,
        [[Button(label, Verb.ENROL, tone=Tone.GO)]],
        byline="Challenge"
        if book.room.title == settings.name
        else f"Challenge · {book.room.title}",
        colour=GOOD if challenge.phase is Phase.PLAYING else NEUTRAL,
        board=challenge.id,
        target=challenge.id,
    )


def _class_progress(book: Gradebook) -> Block:
    items = max(1, book.scheme.possible // FULL_MARKS)
    shares = [
        1.0 if row.progress.finished else min(1.0, max(0, totals_of(row.progress).met - 1) / items)
        for row in book.teams
        if row.progress
    ]
    share = sum(shares) / len(shares)
    filled = round(share * BAR)
    return text(f"{'▰' * filled}{'▱' * (BAR - filled)} The class is {share:.0%} of the way out.")


def _ranking(book: Gradebook) -> Block:
    rows = ranked(book.teams, lambda row: row.points)[:NAMED_ROWS]
    return lines(
        f"{place(rank)} {_names(book, row)} · {count(row.points, 'point')}" for rank, row in rows
    )


def _names(book: Gradebook, row: Row) -> str:
    team = (other.student.name for other in book.enrolled if other.student.team == row.student.team)
    return shorten(series(team), LONGEST_TEAM)


def _byline(challenge: Challenge, student: Student, team: Mapping[int, str]) -> str:
    if not team:
        return challenge.settings.name
    names = shorten(series(team.values()), LONGEST_TEAM)
    return f"{challenge.settings.name} · Team {student.team}: {names}"


def _roster_button(challenge: Challenge) -> list[Button]:
    if not (roster := challenge.settings.roster):
        return []
    return [
        Button(f"Change my {roster}", Verb.ENROL, Value(ROSTER), Tone.QUIET, target=challenge.id)
    ]


def waiting(challenge: Challenge, student: Student, reason: str, team: Mapping[int, str]) -> Screen:
    """For a student who cannot play just now."""
    blocks = [text(reason)]
    if team:
        blocks.append(text(f"You are in team {student.team}: {series(team.values())}."))
    buttons = [Button("Play", Verb.ENROL, tone=Tone.GO)] if reason is not OVER else []
    if student.roster and reason in (NOT_STARTED, UNPLACED):  # they have only just given it
        blocks.append(text(f"Your {challenge.settings.roster}: {student.roster}"))
        buttons += _roster_button(challenge)
    return Screen(
        challenge.settings.name, blocks, [buttons], confidential=True, target=challenge.id
    )


def roster_prompt(challenge: Challenge, student: Student | None) -> Prompt:
    """Asks for what the school's own gradebook knows a student by."""
    blocks = [text("Only your teacher and the server's managers will see this.")]
    if student and student.roster:
        blocks.append(text(f"You are in already, as {student.roster}. Submit only to change that."))
    return Prompt(challenge.settings.name, blocks, f"Your {challenge.settings.roster}")


def _clock_line(seconds: float, hints: int) -> Block:
    """The time as of this press. A countdown would run on through a pause, unseen by us."""
    left = duration(seconds) if seconds < 60 or seconds > 3600 else f"{math.ceil(seconds / 60)} min"
    return text(f"⏳ {left} left · {count(hints, 'hint')} left" if hints else f"⏳ {left} left")


def _mark(scheme: Scheme, game: Game) -> Block:
    """What the gradebook has for a finished game, and what it is made of."""
    if not scheme.possible:
        return text(strong("Nothing here is marked."))
    points = scheme.total(marks(game))
    earned = f"{points} of {count(scheme.possible, 'point')} ({scheme.percent(points):g}%)"
    said = [" A question scores only at its first try."] if game.room.questions else []
    if scheme.pays_for_escaping:
        said.append(f" Escaping is worth {FULL_MARKS} of the points.")
    return text(strong(f"Your mark is {earned}."), *said)


def _why_it_stopped(challenge: Challenge, student: Student, block: Block) -> Block:
    """A game knows only that its time was called, and not by whom."""
    if block.plain != LAST_WORDS[Outcome.TIMED_OUT]:
        return block
    if (student.late_until or 0) > challenge.due_for(student):
        return text(LATE_WORK_OVER)
    return text(ENDED) if challenge.was_cut_short(student) else block


def _framed(screen: Screen, game: Game, blocks: Sequence[Block], byline: str) -> Screen:
    return replace(screen, blocks=[*regrades(game), *blocks], byline=byline, confidential=True)


def student_game(
    challenge: Challenge, student: Student, game: Game, now: float, team: Mapping[int, str]
) -> Screen:
    """A student's or a team's game, with their time. `team` is its names, by seat."""
    screen = (
        crew_screen(game, 0, student.id, team) if team and game.searches else game_screen(game, 0)
    )
    hints = challenge.settings.hints - game.hints if next_hint(game) and not at_riddle(game) else 0
    screen = with_controls(screen, REFRESH) if challenge.in_teams else with_controls(screen)
    closing = _clock_line(challenge.seconds_left(student, now), max(0, hints))
    return _framed(screen, game, [*screen.blocks, closing], _byline(challenge, student, team))


def student_result(
    challenge: Challenge, student: Student, game: Game, seconds: float, team: Mapping[int, str]
) -> Screen:
    """A game that has ended, with its points."""
    scheme, screen = Scheme(challenge, game.room), game_screen(game, seconds)
    blocks = [_mark(scheme, game), *(_why_it_stopped(challenge, student, b) for b in screen.blocks)]
    if challenge.phase is not Phase.OVER:
        blocks.append(text("The debrief opens when the challenge closes."))
    if student.roster:
        blocks.append(
            text(f"Your mark goes under the {challenge.settings.roster} {quote(student.roster)}.")
        )
    buttons = buttons_in(screen.rows)
    if challenge.phase is Phase.OVER and game.room.questions:
        buttons.append(practise_button(challenge))
    screen = replace(screen, rows=[buttons, _roster_button(challenge)])
    return _framed(screen, game, blocks, _byline(challenge, student, team))
