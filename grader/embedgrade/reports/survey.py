"""What a class has in common: the figures and groups behind the class page."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import quantiles

from embedgrade.core.results import Student
from embedgrade.core.verdict import Diagnosis, FunctionResult, Status
from embedgrade.reports.rendering import STATUS_LABELS

BANDS = 10


@dataclass
class Cohort:
    """Learners whose answers to one function went wrong in the same way."""

    function: str
    result: FunctionResult  # the first learner's
    diagnosis: Diagnosis | None = None
    learners: list[int] = field(default_factory=list)  # positions in the class
    lost: float = 0


@dataclass
class Tally:
    """How the class did on one function."""

    function: str
    exercise: str
    statuses: Counter[Status] = field(default_factory=Counter)

    @property
    def wrong(self) -> int:
        return self.statuses.total() - self.statuses["passed"] - self.statuses["missing"]


@dataclass
class Survey:
    tallies: list[Tally]  # in the course's order
    mistakes: list[Cohort]  # commonest first
    alike: list[Cohort]  # unnamed, and shared by two or more
    attention: dict[int, list[str]]  # why a human should look, by position; the ungraded first
    bands: list[list[int]]  # who scored in each tenth of the points
    quartiles: list[float]  # empty if no one has a score


def survey_class(students: list[Student], homes: dict[str, str]) -> Survey:
    tallies = {function: Tally(function, exercise) for function, exercise in homes.items()}
    mistakes: dict[tuple[str, str], Cohort] = {}
    alike: dict[tuple[str, str], Cohort] = {}
    for position, student in enumerate(students):
        for function, result in student.functions.items():
            tallies[function].statuses[result.status] += 1
            for diagnosis in result.diagnoses:
                _join(mistakes, diagnosis.id, Cohort(function, result, diagnosis), position)
            if result.behaviour:
                _join(alike, result.behaviour, Cohort(function, result), position)
    ungraded_first = sorted(enumerate(students), key=lambda entry: entry[1].score is not None)
    scores = [student.score for student in students if student.score is not None]
    return Survey(
        tallies=[tally for tally in tallies.values() if tally.statuses],
        mistakes=_commonest(mistakes, at_least=1),
        alike=_commonest(alike, at_least=2),
        attention={at: reasons for at, student in ungraded_first if (reasons := _reasons(student))},
        bands=_bands(students),
        quartiles=quantiles(scores, method="inclusive") if len(scores) > 1 else scores * 3,
    )


def _join(cohorts: dict[tuple[str, str], Cohort], way: str, new: Cohort, position: int) -> None:
    cohort = cohorts.setdefault((new.function, way), new)
    cohort.learners.append(position)
    cohort.lost += new.result.max_score - new.result.score


def _commonest(cohorts: dict[tuple[str, str], Cohort], at_least: int) -> list[Cohort]:
    shared = [cohort for cohort in cohorts.values() if len(cohort.learners) >= at_least]
    return sorted(shared, key=lambda cohort: (-len(cohort.learners), -cohort.lost))


def _reasons(student: Student) -> list[str]:
    reasons = [f"Not graded automatically: {student.fault}"] if student.fault else []
    for status in ("timeout", "crashed"):
        if names := [
            f"`{f}`" for f, result in student.functions.items() if result.status == status
        ]:
            reasons.append(f"{STATUS_LABELS[status]}: {', '.join(names)}")
    if student.functions and all(r.status == "missing" for r in student.functions.values()):
        reasons.append("Handed in no started function, which may mean the wrong file.")
    return reasons + student.flags


def _bands(students: list[Student]) -> list[list[int]]:
    bands: list[list[int]] = [[] for _ in range(BANDS)]
    for position, student in enumerate(students):
        if student.score is not None:
            # Rounded first, so that a score right on a band's edge cannot fall just below it.
            band = int(round(BANDS * student.score / (student.max_score or 1), 6))
            bands[max(0, min(band, BANDS - 1))].append(position)
    return bands
