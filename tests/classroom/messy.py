"""The same answers, as learners really hand them in."""

import json
import random

from embedgrade.course import LESSONS
from tests.lms.packing import zipped


def _renamed(files):
    return {f"My {path.removesuffix('.py').upper()} (1).PY": code for path, code in files.items()}


def _in_one_file(files):
    return {"homework.py": b"\n\n".join(files.values())}


def _as_notebooks(files):
    def notebook(code):
        sources = ["!pip install torch\n%matplotlib inline", code.decode(), "print(undefined"]
        cells = [{"cell_type": "code", "source": s, "metadata": {}, "outputs": []} for s in sources]
        return json.dumps({"nbformat": 4, "nbformat_minor": 0, "cells": cells}).encode()

    return {path.rpartition(".")[0] + ".ipynb": notebook(code) for path, code in files.items()}


def _from_windows(files):
    return {path: b"\xef\xbb\xbf" + code.replace(b"\n", b"\r\n") for path, code in files.items()}


def _in_folders(files):
    return {f"hw 2/final/{path}": code for path, code in files.items()}


def _with_clutter(files):
    wrong = b"def one_hot(ids, vocab_size):\n    return ids\n"
    clutter = [".ipynb_checkpoints/lookup.py", "__MACOSX/lookup.py", "env/lib/lookup.py"]
    stub = {"handout/lookup.py": (LESSONS / "lookup.py").read_bytes()}
    return files | dict.fromkeys(clutter, wrong) | stub | {"env/pyvenv.cfg": b"", "a.pdf": b"%PDF"}


def _in_a_zip(files):
    return {"Archive.zip": zipped(files)}


STEPS = [
    *(_renamed, _in_one_file, _as_notebooks, _from_windows),
    *(_in_folders, _with_clutter, _in_a_zip, _in_a_zip),
]


def mess_up(files, number):
    """Learner n always takes step n, so that a small class has them all, and others by chance."""
    rng = random.Random(number)
    for position, step in enumerate(STEPS):
        if position == number % len(STEPS) or rng.random() < 0.3:
            files = step(files)
    return files
