"""Sample learners' work in an nbgrader course directory."""

import json
import os
import subprocess
import sys
from pathlib import Path

TIMESTAMP = "2026-10-04 03:41:07.512340 UTC"
# nbgrader starts `alembic` and its kernels' `python` from PATH.
ENVIRONMENT = os.environ | {
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
}


def run(folder, *command, check=True, **environment):
    done = subprocess.run(
        [sys.executable, "-m", *map(str, command)],
        cwd=folder,
        env=ENVIRONMENT | environment,
        capture_output=True,
        text=True,
    )
    assert not (check and done.returncode), done.stdout + done.stderr
    return done.stdout + done.stderr


def new_course(root):
    root.mkdir(parents=True)
    exchange = root.with_name(f"{root.name}-exchange")
    exchange.mkdir()
    (root / "nbgrader_config.py").write_text(
        f'c.CourseDirectory.course_id = "sample"\nc.Exchange.root = {str(exchange)!r}\n'
    )
    return root


def grade_id(cell):
    return cell["metadata"].get("nbgrader", {}).get("grade_id", "")


def hand_in(root, assignment, learner, answers, timestamp=TIMESTAMP):
    """Fill the released notebooks with `answers`, by function or question, as a learner would."""
    folder = root / "submitted" / learner / assignment
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "timestamp.txt").write_text(timestamp)
    (folder / "submission_secret.txt").write_text(learner.encode().hex())
    for path in (root / "release" / assignment).glob("*.ipynb"):
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            kind, _, name = grade_id(cell).partition("-")
            if kind in ("answer", "question") and name in answers:
                cell["source"] = answers[name]
        (folder / path.name).write_text(json.dumps(notebook, indent=1))
    return folder
