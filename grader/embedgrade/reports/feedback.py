"""One learner's results, as a page to hand back or as a notebook cell's output."""

from dataclasses import dataclass, field

from embedgrade.core.course import Course
from embedgrade.core.results import Student
from embedgrade.core.verdict import FunctionResult, Verdict
from embedgrade.reports.rendering import exercise_titles, templates, went_wrong


@dataclass
class Section:
    """The results of one exercise."""

    title: str
    results: dict[str, FunctionResult] = field(default_factory=dict)
    wrong: dict[str, FunctionResult] = field(default_factory=dict)
    score: float = 0
    max_score: float = 0


def feedback_page(student: Student, title: str, course: Course) -> str:
    """A whole page that needs no network and no script, and speaks of this learner alone."""
    return templates.get_template("feedback.html").render(
        student=student,
        title=title,
        sections=_sections(student.functions, course),
        missing=[name for name, result in student.functions.items() if result.status == "missing"],
    )


def verdict_fragment(verdict: Verdict, course: Course) -> str:
    """HTML whose styles stay inside it, and whose colours follow the notebook's theme."""
    return templates.get_template("fragment.html").render(
        verdict=verdict,
        sections=_sections(verdict.functions, course),
        unchecked=sum(result.unchecked for result in verdict.functions.values()),
    )


def _sections(functions: dict[str, FunctionResult], course: Course) -> list[Section]:
    titles = exercise_titles(course)
    sections = {name: Section(title) for name, title in titles.items()}
    for name, result in functions.items():
        section = sections[result.exercise]
        section.results[name] = result
        section.score += result.score
        section.max_score += result.max_score
        if went_wrong(result):
            section.wrong[name] = result
    return [section for section in sections.values() if section.results]
