"""Verdicts as Gradescope's results.json. All output is marked as text, so none is read as HTML."""

from collections.abc import Iterator
from typing import Any

import msgspec

from embedgrade.core.course import Course
from embedgrade.core.verdict import FunctionResult, Verdict
from embedgrade.integrations.gradescope.config import Config, Visibility
from embedgrade.integrations.handout.naming import Name
from embedgrade.learner.screen import as_text, failure_screen

Test = dict[str, Any]
OUR_FAULT = (
    "The autograder failed before it reached a verdict. That says nothing about your work. "
    "Submit again, and tell your instructor if it happens twice."
)
_FORMATS = {
    "output_format": "text",
    "test_output_format": "text",
    "test_name_format": "text",
    "stdout_visibility": "hidden",
}
_WHEN = {
    "after_published": "when grades are published",
    "after_due_date": "after the deadline",
    "hidden": "to your instructor only",
}


def not_graded(reason: str) -> bytes:
    """There is no score at all, since a zero would pass for one that was earned."""
    test = {"name": "Not graded", "status": "failed", "output": reason, "visibility": "visible"}
    return _encode(output=f"NOT GRADED. {reason}", tests=[test], extra_data={"graded": False})


def graded(
    full: Verdict, public: Verdict | None, unread: list[str], course: Course, config: Config
) -> bytes:
    """Points come from `full`. Given a `public` verdict, nothing visible depends on `full`."""
    shown = public or full
    lines = [f"{shown.score:g} of {shown.max_score:g} points."]
    tests = list(_tests(full, course, config, config.hidden))
    if public:
        unchecked = round(sum(result.unchecked for result in public.functions.values()), 2)
        lines = [
            f"The public checks give {lines[0]} Hidden checks hold {unchecked:g} more.",
            "Your score comes from all the checks, on new inputs. "
            f"It is shown {_WHEN[config.hidden]}.",
        ]
        tests[:0] = map(_without_points, _tests(public, course, config, "visible"))
        for test in tests[len(public.functions) :]:
            test["name"] += ": all checks"
    output = "\n".join(lines + unread + shown.notes + shown.flags)
    return _encode(score=full.score, output=output, tests=tests)


def _tests(
    verdict: Verdict, course: Course, config: Config, visibility: Visibility
) -> Iterator[Test]:
    for exercise in course.exercises:
        for place, function in enumerate(exercise.functions, start=1):
            result = verdict.functions[function]
            yield {
                "name": function,
                "number": f"{exercise.number}.{place}",
                "status": "passed" if result.status == "passed" else "failed",
                "score": result.score,
                "max_score": result.max_score,
                "output": Name(config.command).apply(_feedback(function, result)),
                "visibility": visibility,
            }


def _without_points(test: Test) -> Test:
    """Or they would be counted twice."""
    score, most = test.pop("score"), test.pop("max_score")
    return test | {"name": f"{test['name']}: {score:g} of {most:g} in the public checks"}


def _feedback(function: str, result: FunctionResult) -> str:
    if result.status == "missing":
        return result.message
    checks = "\n".join(
        f"{'passed' if check.passed else 'FAILED'}  {check.title}. {check.problem}".rstrip()
        for check in result.checks
    )
    if result.status == "passed":
        return checks
    return f"{as_text(failure_screen(function, result))}\n\n{checks}"


def _encode(**results: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(results | _FORMATS))
