"""A class's gradebook across its challenges. A worker builds it."""

from escape.common.days import date_of, day_of
from escape.common.wording import count, shorten
from escape.content.reports import course_tables
from escape.content.reports.tables import topic_rows
from escape.content.spreadsheets import csv_bytes
from escape.rules.challenges.course import Course, mean_of
from escape.rules.challenges.subject import WEAK_PERCENT
from escape.screens.challenges.handing_in import exports_part
from escape.screens.challenges.report import SHOWN, topic_lines
from escape.screens.model import Attachment, Block, Screen, lines, strong, text

STEM, LONGEST_NAME = "gradebook", 36
REACHED = "Topics count only the questions that students reached, so they can beat the averages."
CHART = "The class's average in each challenge, and its weakest topics. See the workbook."


def course_screens(course: Course, unread: int) -> list[Screen]:
    """A summary with the table and a chart, and then the files for Moodle and Canvas."""
    # Imported here so that only workers load Pillow and openpyxl.
    from escape.content.reports.chart import progress_chart
    from escape.content.workbooks import xlsx_bytes

    table = list(course_tables.course_rows(course))
    sheets = {
        "Gradebook": table,
        "Subject only": list(course_tables.course_rows(course, subject_only=True)),
        "Challenges": list(course_tables.sitting_rows(course)),
        "Topics": list(topic_rows(course.topics)),
        "Topics by student": list(course_tables.learner_topic_rows(course)),
        "Legend": list(course_tables.legend_rows()),
    }
    files = [
        Attachment(f"{STEM}.csv", csv_bytes(table)),
        Attachment(f"{STEM}.xlsx", xlsx_bytes(sheets)),
    ]
    if any(learner.average is not None for learner in course.learners):
        files.append(Attachment("progress.png", progress_chart(course), CHART))
    blocks = [_overview(course), _latest(course), *_to_teach(course)]
    if unread:
        blocks.append(text(f"⚠️ Challenges that could not be read, and are left out: {unread}."))
    first, last = (date_of(day_of(course.sittings[end].held_at)) for end in (0, -1))
    dates = f"Challenges of {first}" if first == last else f"Challenges of {first} to {last}"
    advice, exports = exports_part(course, STEM)
    return [
        Screen("Gradebook", blocks, byline=dates, files=files, confidential=True),
        Screen("Exports", advice, byline=dates, files=exports, confidential=True),
    ]


def _overview(course: Course) -> Block:
    learners = [learner for learner in course.learners if not learner.is_removed]
    students, challenges = count(len(learners), "student"), count(len(course.sittings), "challenge")
    said = [f"The table has {students} and {challenges}."]
    if (average := mean_of(learner.average for learner in learners)) is not None:
        said.append(f"They average {average:.0f}%, leaving out what they did not start.")
    if (subject := mean_of(learner.subject_average for learner in learners)) is not None:
        said.append(f"On the subject alone they average {subject:.0f}%.")
    return text(" ".join(said))


def _latest(course: Course) -> Block:
    rows = []
    for place, sitting in list(enumerate(course.sittings))[-SHOWN:]:
        grades = course.final_grades(place)
        average = mean_of(grade.percent for grade in grades)
        parts = [
            "No grades" if average is None else f"{average:.0f}%",
            shorten(sitting.name, LONGEST_NAME),
        ]
        if grades:
            parts.append(count(len(grades), "student"))
        if playing := sum(place in learner.grades for learner in course.learners) - len(grades):
            parts.append(f"{playing} still playing")
        elif sitting.is_open:
            parts.append("still open")
        rows.append(" · ".join(parts))
    heading = "Latest averages, in order" if len(course.sittings) > SHOWN else "Averages, in order"
    return lines([strong(heading), *rows])


def _to_teach(course: Course) -> list[Block]:
    topics = course.named_topics
    if weak := [score for score in topics if score.is_weak]:
        rows = topic_lines(weak)
        if len(weak) > len(rows):
            rows.append(f"The workbook has {len(weak) - len(rows)} more below {WEAK_PERCENT}%.")
        return [lines([strong("To teach again"), *rows]), text(REACHED)]
    if any(score.answers for score in topics):
        return [text(f"No topic is below {WEAK_PERCENT}%. {REACHED}")]
    return []
