"""The model-written answers in tests/answers/, and classes made of them."""

import random
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from embedgrade.core.settings import Settings
from embedgrade.course import SOLUTIONS, load_course

ANSWERS = Path(__file__).parent / "answers"
FIRST_SEVEN = ["lookup", "windows", "softmax", "sgns", "glove", "similarity", "contrastive"]
_HEADER = re.compile(r"^# %% (right|wrong) ?([^|\n]*)\| *(.*)\n", re.M)


class Answer(NamedTuple):
    function: str
    right: bool
    mistakes: frozenset
    note: str
    code: str
    place: str


@cache
def answers(folder=ANSWERS):
    found = []
    for path in sorted(folder.glob("*.py")):
        text = path.read_text("utf-8")
        headers = list(_HEADER.finditer(text))
        for header, following in zip(headers, [*headers[1:], None], strict=True):
            code = text[header.end() : following and following.start()].strip() + "\n"
            mistakes = frozenset(re.findall(r"[\w-]+", header[2]))
            place = f"{path.name}:{text.count(chr(10), 0, header.start()) + 1}"
            found.append(Answer(path.stem, header[1] == "right", mistakes, header[3], code, place))
    return found


def solution_files():
    return {path.name: path.read_bytes() for path in SOLUTIONS.glob("*.py")}


def submission(number, exercises=FIRST_SEVEN, wrong_share=0.25):
    """One sample learner: {exercise: [its answers]}, in mixed styles, and the same every time."""
    rng = random.Random(number)
    return {
        exercise.name: [
            rng.choice(_pool(function, right=rng.random() >= wrong_share))
            for function in exercise.functions
        ]
        for exercise in _exercises(tuple(exercises))
    }


def as_files(chosen, number=0):
    files = {}
    for exercise, picked in chosen.items():
        code = "\n\n".join(_apart(answer) for answer in picked)
        files[f"{exercise}.py"] = f"# Sample learner {number}\n{code}".encode()
    return files


def write_class(folder, size, exercises=FIRST_SEVEN):
    for number in range(size):
        home = Path(folder, f"sample-{number:05}")
        home.mkdir(parents=True)
        for name, content in as_files(submission(number, exercises), number).items():
            (home / name).write_bytes(content)


@cache
def _apart(answer):
    """The answer with its helpers renamed, so that it can share a file with others."""
    helpers = re.findall(r"^(?:def |class )(\w+)|^(\w+) *(?::.*)?= ", answer.code, re.M)
    code = answer.code
    for name in {"".join(groups) for groups in helpers} - {answer.function}:
        code = re.sub(rf"(?<![\w.]){name}\b", f"{name}_for_{answer.function}", code)
    return code


@cache
def _pool(function, right):
    return [a for a in answers() if a.function == function and a.right == right]


@cache
def _exercises(names):
    return load_course(Settings(exercises=list(names))).exercises
