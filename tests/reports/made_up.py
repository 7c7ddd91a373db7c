"""Made-up results, so that the pages can be tested without grading anything."""

import random
from datetime import UTC, datetime

from embedgrade.core.course import Course, Exercise
from embedgrade.core.results import Override, Results, Student
from embedgrade.core.verdict import CheckResult, Diagnosis, Example, FunctionResult

FUNCTIONS = {
    "lookup": ["one_hot", "lookup", "lookup_gradient"],
    "sgns": ["sgns_loss", "sgns_gradients"],
    "contrastive": ["info_nce", "info_nce_score_gradient"],
}
EXAMPLE = Example(
    call="sgns_loss(\n    center_table=zeros(5, 3),\n    negatives=tensor([[0, 1, 2, 3]]),\n)",
    expected="tensor(3.4657)",
    got="tensor(1.3863)",
    problem="The value is wrong.",
    note="all scores zero and K = 4",
)
AVERAGED = Diagnosis(
    "negatives-averaged", "You averaged the `K` negatives.", "Each counts in full.", EXAMPLE
)
SUMMED = Diagnosis("batch-summed", "You summed over the batch.", "It grows with B.", EXAMPLE)


def make_course(functions=FUNCTIONS):
    exercises = [
        Exercise(name, number, name.capitalize(), "", "", {function: [] for function in names})
        for number, (name, names) in enumerate(functions.items(), start=1)
    ]
    return Course(exercises, [], suite=None, version="1")


COURSE = make_course()


def result(function, status="passed", *diagnoses, course=COURSE, **fields):
    passes = {"passed": [True, True], "failed": [True, False]}.get(status, [False, False])
    checks = [
        CheckResult(f"Promise {worth} of `{function}`", worth == 3, passed, worth * passed, worth)
        for worth, passed in zip((1, 3), passes, strict=True)
    ]
    defaults = {
        "score": sum(check.score for check in checks),
        "checks": checks,
        "place": "work.py, line 7",
        "source": f'def {function}(x):\n    """The long docstring."""\n    return x',
    }
    return FunctionResult(
        status=status,
        max_score=4,
        exercise=course.homes[function],
        mistakes=[diagnosis.id for diagnosis in diagnoses],
        diagnoses=list(diagnoses),
        **defaults | fields,
    )


def student(number, answers=(), course=COURSE, **fields):
    """A learner who passes everything but `answers`."""
    functions = {name: result(name, course=course) for name in course.functions} | dict(answers)
    score = sum(answer.score for answer in functions.values())
    defaults = {
        "id": f"s{number}",
        "name": f"Sample Learner {number}",
        "score": score,
        "raw_score": score,
        "max_score": 4 * len(functions),
        "submitted_at": datetime(2030, 3, 4, 17, 5, tzinfo=UTC),
        "feedback": f"feedback/s{number}.html",
        "functions": functions,
    }
    return Student(**defaults | fields)


def large_class(size, course=COURSE):
    """Every learner's code is different, and a fifth of the answers are wrong."""
    rng = random.Random(0)

    def answer(function, number):
        source = f"def {function}(x):\n    return x + {number}"
        mistakes = [rng.choice([AVERAGED, SUMMED])] if rng.random() < 0.2 else []
        status = "failed" if mistakes else "passed"
        return result(function, status, *mistakes, course=course, source=source)

    students = [
        student(number, {name: answer(name, number) for name in course.functions}, course)
        for number in range(1, size + 1)
    ]
    return Results(title="Embeddings", students=students)


MARKUP = "</script></style><!--<script>\"'><img src=x onerror=alert(1)>`<u>{{ 7 * 7 }}</u>`&amp;"


def student_full_of(text):
    """A learner with this text in every field that holds any."""
    example = Example(*[text] * len(Example.__struct_fields__))
    wrong = result(
        "sgns_loss",
        "failed",
        Diagnosis(text, text, text, example),
        checks=[CheckResult(text, False, False, 0, 4, text)],
        **dict.fromkeys(["message", "lesson", "place", "source"], text),
    )
    return student(
        1,
        {"sgns_loss": wrong, "lookup": result("lookup", "error", example=example, behaviour="a")},
        overrides=[Override(text, 1, text)],
        notes=[text],
        flags=[text],
        **dict.fromkeys(["id", "name", "group", "fault", "feedback"], text),
    )
