"""How long a teacher waits for a report."""

import asyncio
from pathlib import Path

from escape.content.quizzes.builder import NO_CHAMBER

from . import stock
from .bench import Bench, Figures, Scenario, span
from .payloads import SERVERS, newcomer
from .people import AttachedFile, ChatUser, card_in
from .process import launched, until

USUAL_CLASS = 30


async def _ask(teacher: ChatUser) -> tuple[float, float]:
    """The seconds to a report's CSV and to its workbook."""
    sent = await teacher.run("challenge report")

    def arrival(ending: str) -> float | None:
        return next((at for name, at in sent.files.items() if name.endswith(ending)), None)

    def is_refused() -> bool:
        return any(message.shown["content"] for message in sent.messages)

    await until("a report", lambda: (arrival(".csv") and arrival(".xlsx")) or is_refused())
    return arrival(".csv") or 0, arrival(".xlsx") or 0


def _wait(seconds: float) -> str:
    return span(seconds) if seconds else "refused"


def _class_of(bench: Bench, students: int, questions: int) -> tuple[Path, stock.SchoolClass]:
    folder, played = bench.new_folder(), bench.sizes.played
    return folder, stock.school_class(
        folder, students, questions, NO_CHAMBER, reached=questions, played=played
    )


async def report(bench: Bench) -> Figures:
    students, questions = bench.sizes.students, bench.sizes.report_quiz
    folder, school = _class_of(bench, students, questions)
    async with launched(folder) as bot:
        await card_in(bot.discord, school.teacher)
        await bot.start_timing()
        csv, workbook = await _ask(ChatUser(bot.discord, school.teacher))
        await bot.read()
    result = f"CSV {_wait(csv)}, workbook {_wait(workbook)}"
    return Figures(f"{students} × {questions}", result, bot.longest)


async def queued_report(bench: Bench) -> Figures:
    """A small report by itself, and then just after an author elsewhere sends some long quizzes."""
    sizes = bench.sizes
    folder, school = _class_of(bench, USUAL_CLASS, sizes.short_quiz)
    async with launched(folder) as bot:
        teacher = ChatUser(bot.discord, school.teacher)
        author = ChatUser(bot.discord, newcomer(SERVERS[1], manager=True))
        alone = max(await _ask(teacher))
        await bot.start_timing()
        uploads = []
        for number in range(sizes.uploads):
            sheet = stock.quiz_file(sizes.long_quiz, first=number * sizes.long_quiz)
            uploads.append(await author.run("room add", file=AttachedFile(f"{number}.csv", sheet)))
        await asyncio.sleep(0.2)  # for the bot to fetch the last of them
        behind = max(await _ask(teacher))
        await until("the previews", lambda: all(one.messages[0].text for one in uploads))
        await bot.read()
    result = f"{_wait(behind)}, against {_wait(alone)} alone"
    return Figures(f"behind {sizes.uploads} uploads", result, bot.longest)


SCENARIOS: dict[str, Scenario] = {"report": report, "report-queued": queued_report}
