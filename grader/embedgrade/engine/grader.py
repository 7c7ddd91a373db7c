"""Grade one submission after another, with one warm worker parent."""

from contextlib import closing
from pathlib import PurePosixPath
from typing import Self

from embedgrade.core.files import Files
from embedgrade.core.protocol import Load
from embedgrade.core.verdict import FunctionResult, Verdict
from embedgrade.engine.interrupts import ctrl_c_kept
from embedgrade.engine.launch import Origin
from embedgrade.engine.session import Accident, Session
from embedgrade.engine.setup import Setup, require_sandbox
from embedgrade.engine.spawn import make_spawner
from embedgrade.engine.watchdog import Watchdog
from embedgrade.judge.score import Attempt, judge
from embedgrade.judge.show import printable
from embedgrade.loader.answers import Work, find_answers
from embedgrade.loader.program import Program

_MAX_NOTES = 20
_MAX_SOURCE_SHOWN = 10_000
_MAX_OWN_FILES = 100
_MAX_OWN_BYTES = 8 << 20


class Grader:
    def __init__(self, setup: Setup, origin: Origin | None = None) -> None:
        if setup.confinement:
            require_sandbox(setup.confinement)
        self._setup, self._homes = setup, setup.course.homes
        self._spawner = make_spawner(setup, origin)
        self._watchdog = Watchdog(setup.settings.limits.seconds, self._spawner.scratch)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._watchdog.close()
        self._spawner.close()

    @ctrl_c_kept()
    def grade(self, files: Files, functions: list[str] | None = None, live: str = "") -> Verdict:
        """Grade the given functions, or all that count. May raise GraderFault."""
        wanted = self._setup.course.functions if functions is None else functions
        work = find_answers(files, self._homes, live)
        program = Program(work, wanted)
        attempts = {
            function: self._attempt(function)
            for function in self._homes
            if function in wanted or function in program.calls
        }
        runnable = [f for f in attempts if work.is_started(f) and not _syntax_error(work, f)]
        troubles = self._run(work, program, files, {f: attempts[f] for f in runnable})
        results = {f: self._result(work, f, attempt) for f, attempt in attempts.items()}
        raising = {
            f for f, attempt in attempts.items() if any(t.seen.failure for t in attempt.trials)
        }
        _defer_to_callees(results, program.calls, raising)
        notes = work.notes + _skipped_lines(work, program, troubles)
        flags = [work.flags[function] for function in wanted if function in work.flags]
        return Verdict(
            {function: results[function] for function in wanted},
            [printable(note) for note in notes[:_MAX_NOTES]],
            [printable(flag) for flag in flags],
        )

    def _attempt(self, function: str) -> Attempt:
        suite = self._setup.course.suite(function)
        return Attempt(suite, suite.secret_cases(self._setup.seed))

    def _run(
        self, work: Work, program: Program, files: Files, attempts: dict[str, Attempt]
    ) -> dict[int, str]:
        """Fill in the attempts, and return what went wrong at the top level."""
        used = {statement.file for statement in program.statements}
        sources = {name: work.sources[name] for name in used}
        load = Load(program.modules, list(self._homes), sources, _working_copy(files))
        with closing(Session(self._spawner, self._watchdog, load)) as session:

            def ask(showable: bool) -> None:
                for function, attempt in attempts.items():
                    path, cases = work.answers[function].path, attempt.next_cases
                    try:
                        if cases and not attempt.accident:
                            attempt.record(session.run(path, function, cases), showable)
                    except Accident as accident:
                        attempt.accident = accident.status, accident.message

            # All that can be shown is in hand before the first secret input leaves.
            ask(showable=True)
            troubles = dict(session.troubles)
            ask(showable=self._setup.show_secrets)
        return troubles

    def _result(self, work: Work, function: str, attempt: Attempt) -> FunctionResult:
        exercise = self._homes[function]
        if not work.is_started(function):
            found = function in work.answers
            attempt.accident = "missing", "Not started." if found else _not_found(function)
        elif error := _syntax_error(work, function):
            attempt.accident = "error", f"Python cannot read it: {printable(error)}."
        elif not attempt.accident and _is_unfinished(work, function, attempt):
            attempt.accident = "missing", "Not finished: it still raises NotImplementedError."
        points = self._setup.settings.points.get(function, attempt.suite.points)
        result = judge(attempt, points, exercise, work.sources)
        if result.status == "error" and not result.score and work.may_be_a_helper(function):
            result.status, result.example, result.behaviour = "missing", None, ""
            result.mistakes, result.diagnoses = [], []
            result.message = f"Not started in {exercise}.py, and the one elsewhere does not run."
        result.lesson = f"{exercise}.md, the section on `{function}`"
        if work.is_started(function):
            statement = work.answers[function].statement
            result.place = printable(statement.place)
            result.source = printable(statement.text[:_MAX_SOURCE_SHOWN])
        return result


def _syntax_error(work: Work, function: str) -> str:
    return work.answers[function].statement.error


def _not_found(function: str) -> str:
    return f"No function named `{function}` was found."


def _is_unfinished(work: Work, function: str, attempt: Attempt) -> bool:
    """Whether every call ends at a NotImplementedError in the function's own body."""
    statement = work.answers[function].statement
    own_lines = range(statement.line, statement.line + statement.text.count("\n") + 1)
    return all(
        seen.failure
        and "NotImplementedError" in seen.failure.kinds
        and seen.failure.file == statement.file
        and seen.failure.line in own_lines
        for _, seen, _, _ in attempt.examples
    )


def _defer_to_callees(
    results: dict[str, FunctionResult], calls: dict[str, list[str]], raising: set[str]
) -> None:
    """One fault gets one complaint: in the function that has it, not in those that call it."""
    for function, callees in calls.items():
        result = results[function]
        # What always raises for us, but never for its caller, is a helper with the same name.
        blameless = ["passed"] if function in raising else ["passed", "error", "missing"]
        failing = [
            callee
            for callee in callees
            if function not in calls.get(callee, [])
            and (callee not in results or results[callee].status not in blameless)
        ]
        if failing and result.status not in ("passed", "missing"):
            names = " and ".join(f"`{callee}`" for callee in failing)
            result.fix_first = failing
            verb, them = ("does", "that") if len(failing) == 1 else ("do", "those")
            result.message = f"It calls {names}, which {verb} not pass yet. Fix {them} first."
            result.mistakes, result.diagnoses, result.example, result.behaviour = [], [], None, ""


def _skipped_lines(work: Work, program: Program, troubles: dict[int, str]) -> list[str]:
    answers = {answer.statement for answer in work.answers.values()}
    notes = [
        f"Code that Python cannot read was skipped: {statement.error}."
        for statements in work.statements.values()
        for statement in statements
        if statement.error and statement not in answers
    ]
    return notes + [
        f"The statement at {program.statements[number].place} was skipped. {trouble}"
        for number, trouble in troubles.items()
    ]


def _working_copy(files: Files) -> Files:
    """The smaller of a learner's files, for code that opens them."""
    kept, room = {}, _MAX_OWN_BYTES
    for path in sorted(files, key=lambda path: (len(files[path]), path))[:_MAX_OWN_FILES]:
        parts = PurePosixPath(path.replace("\\", "/").replace(":", "/")).parts
        room -= len(files[path])
        if room >= 0 and len(parts) <= 4 and not {"..", "/", "//"} & set(parts):
            kept[path] = files[path]
    return kept
