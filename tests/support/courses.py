"""A class's grades, made without playing."""

from escape.rules.challenges.course import Course, Grade, Learner, Sitting
from escape.rules.challenges.gradebook import Status


def course_of(*students, names=("Week 3",), possible=40):
    """Each student is a full name, a number, and their points in each challenge or None."""
    course = Course([])
    course.sittings = [Sitting(name, 0, possible, is_open=False) for name in names]
    for user, (name, number, *points) in enumerate(students, 1):
        learner = Learner(user, name=f"user{user}", full_name=name, number=number)
        for place, earned in enumerate(points):
            learner.statuses[place] = Status.NOT_STARTED if earned is None else Status.FINISHED
            if earned is not None:
                learner.grades[place] = Grade(earned, 100 * earned / possible, None, is_final=True)
        course.learners.append(learner)
    return course


def reasons(left_out):
    return {learner.called: why.name for learner, why in left_out}
