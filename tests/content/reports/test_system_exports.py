from escape.content.reports.exports import exports
from tests.support.courses import course_of, reasons


def test_only_students_with_a_grade_and_a_number_of_their_own_are_keyed():
    made = exports(
        course_of(
            *(("Zoë", "00123", 30), ("Ann;=1+1;", "S-7", 0), ("Idle", "5", None)),
            *(("None", "", 9), ("Zero", "0", 9), ("Sum", "=1+1", 9)),
            *(("Twin", "a1", 9), ("Other twin", "A 1", None)),
        )
    )
    assert made.moodle.decode().splitlines() == [
        *("ID number,Name,Week 3", "00123,Zoë,75.0", "S-7,Ann;'=1+1;,0.0")
    ]
    assert made.canvas.decode().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 3",
        *("Points Possible,,,,,40", "Zoë,,00123,,,30", "Ann;'=1+1;,,S-7,,,0"),
    ]
    assert reasons(made.left_out) == {
        **{"Idle": "NOT_STARTED", "None": "NO_NUMBER", "Zero": "BAD_NUMBER", "Sum": "BAD_NUMBER"},
        **{"Twin": "SHARED", "Other twin": "NOT_STARTED"},
    }


def test_without_numbers_canvas_goes_by_name_and_moodle_gets_no_file():
    made = exports(course_of(("Ann Lee", "", 10), ("Bo", "", 1), ("BO", "", 2)))
    assert (made.moodle, made.canvas.decode().splitlines()[2:]) == (None, ["Ann Lee,,,,,10"])
    assert reasons(made.left_out) == {"Bo": "SHARED", "BO": "SHARED"}


def test_no_name_is_taken_by_canvas_for_a_word_of_its_own():
    names = ("Quiz", "Quiz", "Week (3)", "Final Score", "Section", "=1")
    made = exports(course_of(("Points Possible", "1", 4, None, 4, 4, 4, 4), names=names))
    header, _, row = made.canvas.decode().splitlines()
    assert header.endswith("Section,Quiz,Quiz #2,Week [3],Final score,Section #2,'=1")
    assert row == "Points possible,,1,,,4,,4,4,4,4"
    assert made.moodle.decode().splitlines()[1].startswith("1,Points Possible,10.0,-,10.0")
