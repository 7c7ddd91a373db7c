"""A learner's score: the verdict, then the instructor's overrides, then the late penalty."""

from dataclasses import dataclass

from embedgrade.classroom.deadline import Deadline
from embedgrade.classroom.marking import Mark
from embedgrade.classroom.overrides import LATE, TOTAL, Adjustments
from embedgrade.core.errors import UserError
from embedgrade.core.results import Student
from embedgrade.core.verdict import Verdict
from embedgrade.lms.model import Submission

UNSCORED = "Not yet scored, so counted as 0: "


@dataclass(frozen=True)
class Scheme:
    functions: dict[str, float]  # the points of each
    questions: dict[str, float]
    deadline: Deadline | None

    def __post_init__(self) -> None:
        if name := min(self.questions.keys() & {TOTAL, LATE, *self.functions}, default=None):
            raise UserError(
                f"Rename {name} under [questions]: a written question cannot be named "
                f"{TOTAL}, {LATE} or like a function."
            )

    @property
    def maximum(self) -> float:
        return round(sum(self.functions.values()) + sum(self.questions.values()), 2)

    def student(self, submission: Submission, mark: Mark, own: Adjustments, page: str) -> Student:
        own.check(self.functions | self.questions)
        verdict = mark.verdict or Verdict({})
        student = Student(
            id=submission.id,
            name=submission.name,
            group=submission.group,
            score=None,
            max_score=self.maximum,
            raw_score=verdict.score if mark.verdict else None,
            overrides=[override for item, override in own.items.items() if item != LATE],
            submitted_at=submission.submitted_at,
            late=submission.late,
            fault=mark.fault,
            feedback=page,
            functions=verdict.functions,
            notes=[*verdict.notes],
            flags=submission.flags + mark.flags + verdict.flags,
        )
        if not mark.has_code and not own.scores_by_hand:
            student.flags.append("The upload holds no Python file or notebook, so it scores 0.")
        penalty = self._penalty(student, own, submission.extended)
        total = own.score(TOTAL)
        if self.deadline or own.score(LATE) is not None:
            student.penalty_due = round(penalty, 2) if total is None else 0
        if total is not None:
            student.score = total  # the instructor's last word, so no penalty comes off it
            if total > self.maximum:
                student.flags.append("The total that the instructor set is above the maximum.")
        elif not mark.fault:
            earned = sum(score or 0 for score in self.item_scores(student).values())
            student.late_penalty = round(min(penalty, earned), 2)
            student.score = max(0.0, round(earned - student.late_penalty, 2))
            if unscored := self.unscored(student):
                student.flags.append(f"{UNSCORED}{', '.join(unscored)}.")
        return student

    def item_scores(self, student: Student) -> dict[str, float | None]:
        """What counts for each function and written question."""
        scores: dict[str, float | None] = dict.fromkeys([*self.functions, *self.questions])
        scores |= {name: result.score for name, result in student.functions.items()}
        return scores | {
            o.item: o.score for o in student.overrides if o.item in scores and o.score is not None
        }

    def unscored(self, student: Student) -> list[str]:
        """The written questions that this learner's score still waits for."""
        scored = {override.item for override in student.overrides if override.score is not None}
        waiting = student.score is not None and TOTAL not in scored
        return [question for question in self.questions if waiting and question not in scored]

    def _penalty(self, student: Student, own: Adjustments, extended: bool) -> float:
        """Also settles whether the learner was late."""
        penalty, set_by_hand = 0.0, own.score(LATE)
        charged = self.deadline and self.deadline.policy.percent_per_day
        if self.deadline and student.submitted_at:
            student.submitted_at = self.deadline.local(student.submitted_at)
            days = self.deadline.days_late(student.submitted_at, own.extension)
            student.late, penalty = days > 0, self.deadline.penalty(days, self.maximum)
            if penalty and extended and own.extension is None and set_by_hand is None:
                penalty = 0
                student.flags.append("Late, but the LMS shows an extension: nothing was deducted.")
        elif student.late and charged and set_by_hand is None:
            student.flags.append("Late, but the LMS gives no time, so nothing was deducted.")
        if LATE in own.items and own.items[LATE].comment:
            student.notes.append(own.items[LATE].comment)
        return penalty if set_by_hand is None else set_by_hand
