"""Try a handout with its own engine, in a process that cannot import embedgrade."""

import io
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import msgspec

from embedgrade.core.errors import GraderFault, UserError
from embedgrade.core.files import Files
from embedgrade.core.verdict import Verdict
from embedgrade.integrations.handout.naming import Name
from embedgrade.loader.cells import is_notebook

_SCRIPT = """
import msgspec
from embedgrade.cli import main
from embedgrade.course import FIXED_SETTINGS, load_course
from embedgrade.learner.selfcheck import self_checker

submissions = msgspec.msgpack.decode(sys.stdin.buffer.read())
with self_checker(load_course(FIXED_SETTINGS), FIXED_SETTINGS) as grader:
    sys.stdout.buffer.write(msgspec.json.encode([grader.grade(files) for files in submissions]))
"""


def try_handout(name: Name, wheel: bytes, workspace: Files, solutions: Files) -> Verdict:
    """Return the solutions' verdict, once they pass and both kinds of stub earn nothing."""
    scripts = {path: content for path, content in workspace.items() if path.endswith(".py")}
    notebooks = {path: content for path, content in workspace.items() if is_notebook(path)}
    with tempfile.TemporaryDirectory(prefix="embedgrade-") as folder:
        site = Path(folder, "site")
        zipfile.ZipFile(io.BytesIO(wheel)).extractall(site)
        start = f"import sys; sys.path.insert(0, {str(site)!r}); sys.modules['embedgrade'] = None"
        run = subprocess.run(
            [sys.executable, "-Pc", start + name.apply(_SCRIPT)],
            input=msgspec.msgpack.encode([solutions, scripts, notebooks]),
            capture_output=True,
            cwd=folder,
        )
    if run.returncode:
        raise GraderFault(f"The handout's self-check does not run:\n{run.stderr.decode()[-2000:]}")
    solved, *stubs = msgspec.json.decode(run.stdout, type=list[Verdict])
    for function, result in solved.functions.items():
        if result.status != "passed":
            failed = next(check for check in result.checks if not check.passed)
            raise UserError(
                f"The solution of {function} fails the handout's check {failed.title!r}. "
                f"{result.message or failed.problem} Nothing was written."
            )
        if any(verdict.functions[function].score for verdict in stubs):
            raise UserError(
                f"The stub of {function} earns points as it is. Is all of its solution between "
                "the markers? Nothing was written."
            )
    return solved
