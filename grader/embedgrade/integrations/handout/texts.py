"""The files of a handout that learners read and edit."""

import re
from difflib import get_close_matches
from pathlib import Path

from embedgrade.core.course import Course, Exercise, unknown
from embedgrade.core.errors import UserError
from embedgrade.core.settings import Settings
from embedgrade.course import LESSONS
from embedgrade.integrations.handout.naming import Name
from embedgrade.integrations.notebooks import exercise_cells, notebook_text
from embedgrade.learner.workspace import starter_files
from embedgrade.reports.rendering import counted

QUESTIONS = "questions.md"
_QUESTION = re.compile(r"^## +(\S+) *\n(.*?)(?=^## |\Z)", re.M | re.S)
_README = """# {title}

You need Python 3.13 or later. In this folder, and best in a new virtual environment, run:

```sh
python -m pip install {wheel}
```

Then work either in each exercise's Python file, with its lesson beside it, or in its notebook,
which holds both. Replace each `raise NotImplementedError` with your code.

| lesson | Python file | notebook |
|---|---|---|
{contents}
{questions}
| command | does |
|---|---|
| `embedgrade check` | shows your progress and the next thing to fix, as does `pytest` |
| `embedgrade check {first} --watch` | checks one exercise or function whenever you save |
| `embedgrade hint FUNCTION` | reveals one more hint |
| `embedgrade lab` | lists the labs, which run your functions on real data |
| `embedgrade submit` | packs your saved work into one zip to hand in |

Grading runs the checks again on new inputs, along with any hidden ones. The self-check says how
many points those hold.

## In Colab

Open a notebook, upload `{wheel}` in the Files pane, and run the first cell.
When you are done, download the notebook as .ipynb and hand that in.
"""
_SETUP = """# In Colab, first upload {wheel} in the Files pane.
from importlib.util import find_spec

if not find_spec("{package}"):
    %pip install --quiet {wheel}

from embedgrade.learner.notebook import link_notebooks, next_hint, self_check

link_notebooks()  # lets you import your answers from another exercise's saved notebook"""


def workspace_files(
    course: Course, title: str, questions: str, name: Name, wheel: str
) -> dict[str, str]:
    files = {path: name.apply(text) for path, text in starter_files(course).items()}
    setup = name.apply(_SETUP).format(wheel=wheel, package=name.package)
    for exercise in map(name.apply_to, course.exercises):
        cells = exercise_cells(exercise, exercise.stub, setup)
        files[f"{exercise.name}.ipynb"] = notebook_text(cells)
    files["README.md"] = name.apply(_README).format(
        title=title,
        wheel=wheel,
        contents="\n".join(map(_row, course.exercises)),
        questions=f"\nAnswer the written questions in [{QUESTIONS}]({QUESTIONS}).\n"
        * bool(questions),
        first=course.exercises[0].name,
    )
    return files | ({QUESTIONS: questions} if questions else {})


def _row(exercise: Exercise) -> str:
    name = exercise.name
    return f"| [{exercise.number}. {exercise.title}]({name}.md) | {name}.py | {name}.ipynb |"


def written_questions(settings: Settings) -> tuple[str, list[str]]:
    """The text of the questions that count, and the IDs of those that have none."""
    known: dict[str, str] = {}
    for folder in (LESSONS, *map(Path, settings.exercise_folders)):
        if (path := folder / QUESTIONS).exists():
            try:
                known |= dict(_QUESTION.findall(path.read_text("utf-8-sig")))
            except UnicodeError as error:
                raise UserError(f"Cannot read {path}: {error}") from error
    elsewhere = [question for question in settings.questions if question not in known]
    for question in elsewhere:
        if get_close_matches(question, known, cutoff=0.85):
            raise unknown("written question", question, known)
    parts = [
        f"## {question}\n\n*{counted(points, 'point')}*\n\n{known[question].strip()}\n\n"
        "**Your answer:**\n"
        for question, points in settings.questions.items()
        if question in known
    ]
    opening = (
        "# Written questions\n\nWrite each answer below its question, in a paragraph or a few "
        "lines of algebra, and show your\nreasoning. Hand this file in with your code.\n"
    )
    return "\n\n".join([opening, *parts]) if parts else "", elsewhere
