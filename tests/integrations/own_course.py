"""A small course with an exercise of the instructor's own, and a way to run commands on it."""

import json
import os
import subprocess
import sys

import pytest
from nbclient import NotebookClient

from embedgrade.authoring.scaffold import scaffold
from embedgrade.core.settings import Settings
from embedgrade.course import SOLUTIONS, load_course

COURSE = """
title = "NLP 2"
exercises = ["lookup", "sgns", "gap"]
exercise_folders = ["gap"]
points = { gap_distance = 9 }
questions = { averaged-negatives = 4 }
limits = { seconds = 2 }
"""
SGNS = (SOLUTIONS / "sgns.py").read_text("utf-8")
LOOKUP = (SOLUTIONS / "lookup.py").read_text("utf-8")
NEGATIVES_AVERAGED = SGNS.replace("(-negative).sum(dim=1)", "(-negative).mean(dim=1)")
HIDDEN_TITLE = "Rotating both tables keeps the loss"


def write_course(folder, toml=COURSE):
    scaffold(folder / "gap", load_course(Settings()))
    (folder / "course.toml").write_text(toml)
    return folder


def run(*command, cwd, **environment):
    environment = os.environ | {name: str(value) for name, value in environment.items()}
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)


def execute_notebook(notebook, python, directory):
    """Run `notebook` in a kernel of `python`, and return each cell's first output by cell ID."""
    kernel = directory.parent / "kernels" / "python3"
    kernel.mkdir(parents=True)
    command = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    spec = {"argv": command, "display_name": "Python 3", "language": "python"}
    (kernel / "kernel.json").write_text(json.dumps(spec))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(directory.parent))
        resources = {"metadata": {"path": directory}}
        NotebookClient(notebook, allow_errors=True, resources=resources).execute()
    return {cell.id: cell.outputs[0].get("data") for cell in notebook.cells if cell.get("outputs")}


def embedgrade(*arguments, cwd):
    """Folders from one tmp_path_factory share a cache."""
    cache = cwd.parent / "cache"
    return run(sys.executable, "-m", "embedgrade", *arguments, cwd=cwd, XDG_CACHE_HOME=cache)
