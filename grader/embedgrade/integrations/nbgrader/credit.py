"""A test cell's result, which is the same whichever command graded it."""

from embedgrade.core.course import Course
from embedgrade.core.verdict import FunctionResult, Verdict
from embedgrade.reports.feedback import verdict_fragment

# nbgrader's pages use Bootstrap, which shrinks the rem and hides the arrow of a summary.
_STYLE = (
    "<style>.embedgrade.eg-fragment { max-width: 768px; } "
    ".embedgrade summary:not(.eg-head) { display: list-item; }</style>"
)


def credit(result: FunctionResult, points: float) -> float:
    """Scores are rounded, and nbgrader takes neither more nor less than `points` as a pass."""
    return points if result.status == "passed" else min(result.score, points)


def cell_output(verdict: Verdict, course: Course, score: float) -> dict[str, str]:
    """People see the HTML, and nbgrader reads the plain text as partial credit."""
    html = verdict_fragment(verdict, course) + _STYLE
    return {"text/html": html, "text/plain": repr(float(score))}
