"""Whether a learner's work is far enough along for a lab. Nothing here imports torch."""

from importlib.util import find_spec

from embedgrade.core.course import Course
from embedgrade.core.errors import UserError
from embedgrade.core.verdict import Verdict
from embedgrade.labs.catalogue import Lab
from embedgrade.loader.answers import Work


def not_started(lab: Lab, work: Work) -> list[str]:
    return [function for function in lab.needs if not work.is_started(function)]


def left_out(functions: list[str], course: Course) -> list[str]:
    return [function for function in functions if function not in course.functions]


def by_exercise(functions: list[str], course: Course) -> dict[str, list[str]]:
    """The functions under their exercises' names, in the order of the course."""
    groups = {
        f"{exercise.number} {exercise.name}": [f for f in exercise.functions if f in functions]
        for exercise in course.exercises
    }
    return {name: group for name, group in groups.items() if group}


def require_started(lab: Lab, missing: list[str], course: Course) -> None:
    if absent := left_out(missing, course):
        raise UserError(
            f"The lab {lab.name} needs {', '.join(absent)}, from exercises that your course "
            "leaves out."
        )
    if missing:
        groups = by_exercise(missing, course).items()
        lines = "".join(f"\n  exercise {name}: {', '.join(group)}" for name, group in groups)
        raise UserError(f"The lab {lab.name} runs your own code, and still needs:{lines}")


def require_extra(lab: Lab) -> None:
    if lab.name == "context" and not find_spec("transformers"):
        raise UserError(
            "The lab context needs the library transformers, which the extra embedgrade[context] "
            "brings. Add it with: pip install transformers"
        )


def failing_functions(lab: Lab, verdict: Verdict, course: Course) -> list[str]:
    """Those with a wrong result, which a lab can still show. Raises at any that cannot run."""
    results = verdict.functions
    require_started(lab, [f for f in results if results[f].status == "missing"], course)
    for function, result in results.items():
        if result.status in ("timeout", "crashed", "error") and result.message:
            raise UserError(
                f"The lab cannot run your {function} ({result.place}). {result.message}\n"
                f"See: embedgrade check {function}"
            )
    return [f for f in course.functions if f in results and results[f].status != "passed"]
