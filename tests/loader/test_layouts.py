"""Work as learners hand it in gets the score of a clean copy."""
# ruff: noqa: E501

import json
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from embedgrade.core.settings import Settings
from embedgrade.course import load_course
from embedgrade.learner.selfcheck import self_checker
from embedgrade.loader.answers import find_answers
from embedgrade.loader.program import Program

COURSE = load_course(Settings())
HEAD = "import torch\n"
RIGHT = "def one_hot(ids, vocab_size):\n    return torch.eye(vocab_size)[ids]\n"
WRONG = "def one_hot(ids, vocab_size):\n    return torch.zeros(vocab_size)\n"
STUB = 'def one_hot(ids, vocab_size):\n    """Do it."""\n    raise NotImplementedError\n'
USES = "def one_hot(ids, vocab_size):\n    return {}(vocab_size)[ids]\n".format
HELPER = "import torch\ndef eye(n):\n    return torch.eye(n)\nwhile True:\n    print(eye(3))\n"


def notebook(*cells):
    listed = [{"cell_type": "code", "source": c.splitlines(True), "outputs": []} for c in cells]
    prose = {"cell_type": "markdown", "source": WRONG}
    return json.dumps({"cells": [*listed, prose], "metadata": {"kernelspec": {"name": "odd"}}})


LAYOUTS = {
    "renamed": {"My Homework (final).PY": HEAD + RIGHT},
    "nested": {"a/b/c/LOOKUP.py": HEAD + RIGHT},
    "BOM and CRLF": {"lookup.py": "\ufeff" + (HEAD + RIGHT).replace("\n", "\r\n")},
    "old Mac line ends": {"lookup.py": (HEAD + RIGHT).replace("\n", "\r")},
    "coding line": {"lookup.py": f"# coding: latin-1\n{HEAD}größe = torch.eye\n{USES('größe')}".encode("latin-1")},
    "stray bytes": {"lookup.py": b"# caf\xe9 \0\n" + (HEAD + RIGHT).encode()},
    "stray bytes in the second line": {"lookup.py": b"#!/bin/python\n# \0 \x81\n" + (HEAD + RIGHT).encode()},
    "stray bytes beside a coding line": {"lookup.py": b"# coding: ascii, caf\xe9\n" + (HEAD + RIGHT).encode()},
    "stray bytes after a BOM": {"lookup.py": b"\xef\xbb\xbf# caf\xe9\n" + (HEAD + RIGHT).encode()},
    "stray bytes in the function": {"lookup.py": (HEAD + RIGHT).encode().replace(b"]\n", b"]  # \0\xe9\n")},
    "form feed": {"lookup.py": HEAD + "\f\n# \u2028\n" + RIGHT},
    "last wins": {"lookup.py": HEAD + WRONG + RIGHT},
    "stub pasted after": {"lookup.py": HEAD + RIGHT + STUB},
    "stub in the own file": {"lookup.py": STUB, "work.py": HEAD + RIGHT},
    "own file wins": {"lookup.py": HEAD + RIGHT, "zzz.py": HEAD + WRONG},
    "later upload wins": {"lookup (2).py": HEAD + WRONG, "lookup (10).py": HEAD + RIGHT},
    "library import elsewhere": {"hw.py": HEAD + RIGHT, "sgns.py": "from torch.nn.functional import one_hot"},
    "variable elsewhere": {"hw.py": HEAD + RIGHT, "sgns.py": "one_hot = compute()"},
    "lambda": {"hw.py": HEAD + "one_hot = lambda ids, v: torch.eye(v)[ids]"},
    "alias": {"hw.py": HEAD + RIGHT.replace("one_hot", "mine") + "one_hot = mine"},
    "conditional": {"hw.py": HEAD + "if True:\n" + textwrap.indent(RIGHT, "    ")},
    "semicolons": {"hw.py": "import torch; eye = torch.eye; 1 / 0\n" + USES("eye")},
    "decorated": {"hw.py": HEAD + "@torch.no_grad()\n" + RIGHT},
    "compiled": {"hw.py": HEAD + "@torch.compile\n" + RIGHT},
    "decorator that reads the source": {"hw.py": HEAD + "import inspect\ndef read(f):\n    return 'n: int' in inspect.getsource(f) and f\n@read\ndef eye(n: int):\n    return torch.eye(n)\n" + USES("eye")},
    "annotation from a missing package": {"hw.py": HEAD + "from absent import Float\n" + RIGHT.replace("ids,", "ids: Float['n'],")},
    "dataclass": {"hw.py": HEAD + "from dataclasses import dataclass\n@dataclass\nclass C:\n    make: object = torch.eye\n" + USES("C().make")},
    "class attribute from a global": {"hw.py": HEAD + "make = torch.eye\nclass C:\n    make = make\n" + USES("C.make")},
    "dict filled in a loop": {"hw.py": HEAD + "T = {}\nfor k in 'e':\n    T[k] = torch.eye\n" + USES("T['e']")},
    "list appended to": {"hw.py": HEAD + "T = []\nT.append(torch.eye)\n" + USES("T[0]")},
    "global set by a call": {"hw.py": HEAD + "def setup():\n    global eye\n    eye = torch.eye\nsetup()\n" + USES("eye")},
    "global set two calls deep": {"hw.py": HEAD + "def b():\n    global eye\n    eye = torch.eye\n    return 1\ndef a():\n    return b()\nok = a()\n" + USES("eye")},
    "registry": {"hw.py": HEAD + "T = {}\ndef add(f):\n    T['e'] = f\n@add\ndef e(n):\n    return torch.eye(n)\n" + USES("T['e']")},
    "default argument": {"hw.py": HEAD + "E = torch.eye\n" + USES("e").replace("size):", "size, e=E):", 1)},
    "from helper": {"hw.py": "from utils import eye as e\n" + USES("e"), "utils.py": HELPER},
    "import helper": {"hw.py": "import utils as u\n" + USES("u.eye"), "Utils.py": HELPER},
    "star import": {"hw.py": "from utils import *\n" + USES("eye"), "utils-1.py": HELPER},
    "relative import": {"p/hw.py": "from .utils import eye\n" + USES("eye"), "p/utils.py": HELPER},
    "from dot": {"p/hw.py": "from . import utils\n" + USES("utils.eye"), "p/utils.py": HELPER},
    "dotted import": {"hw.py": "import lib.a.utils\n" + USES("lib.a.utils.eye"), "lib/a/utils.py": HELPER},
    "package": {"hw.py": "from lib import eye\n" + USES("eye"), "lib/__init__.py": "from .core import eye", "lib/core.py": HELPER},
    "import inside the function": {"hw.py": RIGHT.replace("return torch.", "import utils\n    return utils."), "utils.py": HELPER},
    "nearest namesake": {"b/hw.py": "from utils import eye\n" + USES("eye"), "a/utils.py": "eye = 1", "b/utils.py": HELPER},
    "answer in a helper": {"lookup.py": "from utils import encode as one_hot", "utils.py": HEAD + RIGHT.replace("one_hot", "encode")},
    "library module named like a file": {"hw.py": HEAD + "from jinja2.utils import missing\n" + USES("(missing and torch.eye)"), "utils.py": ""},
    "file named like a library": {"hw.py": HEAD + RIGHT, "torch.py": "", "random.py": "1 / 0"},
    "import between renamed exercises": {
        "one.py": "from similarity import eye\n" + USES("eye"),
        "six.py": HELPER + "def nearest(): return 1\n",
        "similarity.py": "def nearest(): raise NotImplementedError",
    },
    "notebook": {"hw.ipynb": notebook("!pip install torch\n%matplotlib inline\n" + HEAD, RIGHT)},
    "%%time": {"hw.ipynb": notebook(HEAD, "%%time\n" + RIGHT)},
    "%%writefile": {"hw.ipynb": notebook("%%writefile lookup.py\n" + HEAD + RIGHT)},
    "%%bash": {"hw.ipynb": notebook(HEAD + RIGHT, "%%bash\n" + WRONG)},
    "%time": {"hw.ipynb": notebook(HEAD + "%time eye = torch.eye", USES("eye"))},
    "indented magic": {"hw.ipynb": notebook("try:\n    import torch\nexcept ImportError:\n    !pip install it's\n", RIGHT)},
    "magic in the function": {"hw.ipynb": notebook(HEAD, RIGHT.replace(":\n", ":\n    %env A=1\n"))},
    "operators that start a line": {"hw.ipynb": notebook("!ls\n" + HEAD + "N = (5\n% 2\n!= 0)", USES("(N and torch.eye)"))},
    "indented cell": {"hw.ipynb": notebook(HEAD, textwrap.indent(RIGHT, "  "))},
    "broken and doubled cells": {"hw.ipynb": notebook(HEAD, "x = (", RIGHT, RIGHT, "def one_hot(:", STUB)},
    "main block in a notebook": {"hw.ipynb": notebook("if __name__ == '__main__':\n    import torch", RIGHT)},
    "top-level await": {"hw.ipynb": notebook(HEAD + "await thing()\n" + RIGHT)},
    "unreadable neighbour": {"hw.py": HEAD + RIGHT, "old.ipynb": "{", "x.py": "pass".encode("utf-16")},
    "Colab export": {
        "hw.py": '# -*- coding: utf-8 -*-\n"""hw.ipynb\n\nIt\'s prose\n"""\n!pip install x\n'
        "from google.colab import drive\ndrive.mount('/content')\n" + HEAD
        + "# Commented out IPython magic to ensure Python compatibility.\n"
        + textwrap.indent("%%time\n" + RIGHT, "# ") + '\n"""## More\n\ndef one_hot\n"""\n'
    },
    "Jupyter export": {"hw.py": f"get_ipython().system('ls')\n{HEAD}get_ipython().run_cell_magic('time', '', {RIGHT!r})\n"},
    "VS Code export": {"hw.py": f"# %%\n%pip install x\n{HEAD}files = !ls\n# %%\n%%time\n{RIGHT}"},
    "%run": {"hw.ipynb": notebook("%run ./utils.py", USES("eye")), "utils.py": HELPER},
    "%run of the stubs": {"hw.ipynb": notebook(HEAD + RIGHT, "%run lookup.py"), "lookup.py": STUB},
    "exported %run": {"hw.py": "get_ipython().run_line_magic('run', 'utils.ipynb')\n" + USES("eye"), "utils.ipynb": notebook(HELPER)},
    "exported %time": {"hw.py": HEAD + "get_ipython().run_line_magic('time', 'eye = torch.eye')\n" + USES("eye")},
    "module from %%writefile": {"hw.ipynb": notebook("%%writefile utils.py\n" + HELPER, "import utils", USES("utils.eye"))},
    "missing package on the same line": {"hw.py": "import absent, torch\n" + RIGHT},
    "indented cell after a comment": {"hw.ipynb": notebook(HEAD, textwrap.indent("# Mine\n" + RIGHT, "  "))},
    "indented cell after spaces": {"hw.ipynb": notebook(HEAD, " \n" + textwrap.indent(RIGHT, "  "))},
    "Colab's empty block": {"hw.py": "# Commented out IPython magic\ntry:\n    import torch\nexcept ImportError:\n#     %pip install torch\n" + RIGHT},
    "NaN in saved output": {"hw.ipynb": notebook(HEAD + RIGHT).replace("[]", "[NaN]")},
    "half an emoji": {"hw.ipynb": notebook(HEAD + "# \ud83d\n" + RIGHT)},
    "function named like its module": {"hw.py": "from lib import eye\n" + USES("eye"), "lib/__init__.py": "from .eye import eye", "lib/eye.py": HELPER},
    "numbered neighbour": {"a/hw.py": "from utils import eye\n" + USES("eye"), "utils.py": HELPER, "a/utils2.py": ""},
    "library's namesake imported later": {"lookup.ipynb": notebook(USES("eye"), "from torch.nn.functional import relu, one_hot\nfrom torch import eye, ones")},
    "star import, then wrapped": {"lookup.py": "from mine import *\none_hot = torch.no_grad()(one_hot)", "mine.py": HEAD + RIGHT},
}  # fmt: skip


def as_bytes(files):
    return {
        path: text if isinstance(text, bytes) else text.encode() for path, text in files.items()
    }


@pytest.fixture(scope="module")
def grader():
    with self_checker(COURSE, Settings()) as grader:
        yield grader


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_layout_gets_full_marks(grader, files):
    verdict = grader.grade(as_bytes(files), ["one_hot"])
    assert verdict.functions["one_hot"].status == "passed", verdict
    assert not [note for note in verdict.notes if "did not finish" in note]


@pytest.mark.parametrize(
    "setting",
    [
        "where = torch.device('cuda' if torch.cuda.is_available() else 'cpu')",
        "where = 'cuda' if torch.cuda.is_available() else 'cpu'",
        "if torch.cuda.is_available():\n    where = 'cuda'\nelse:\n    where = 'cpu'",
        "where, size = torch.float32, 2 ** 10",
    ],
)
def test_training_is_not_run_for_passing_a_constant(setting):
    answer = RIGHT.replace("[ids]", "[ids].to(where)")
    text = f"{HEAD}{setting}\n{answer}def train():\n    model.to(where)\ntrain()\n"
    work = find_answers({"lookup.py": text.encode()}, COURSE.homes)
    kept = [statement.text for statement in Program(work, ["one_hot"]).statements]
    assert kept == [HEAD.strip(), setting, answer.strip()]


def test_a_library_import_in_another_file_is_no_answer(grader):
    files = {"sgns.py": b"from torch.nn.functional import one_hot"}
    assert grader.grade(files, ["one_hot"]).functions["one_hot"].status == "missing"


def test_a_true_ambiguity_is_flagged_and_a_plain_copy_is_not(grader):
    def flags(other):
        return grader.grade(
            as_bytes({"a.py": HEAD + other, "b.py": HEAD + RIGHT}), ["one_hot"]
        ).flags

    assert flags(WRONG) == ["`one_hot` is defined differently in a.py; b.py was graded."]
    assert flags(RIGHT) == flags(STUB) == []


def test_an_exception_in_a_notebook_names_the_cell(grader):
    files = as_bytes({"hw.ipynb": notebook(HEAD, "%%time\n" + USES("oops"))})
    example = grader.grade(files, ["one_hot"]).functions["one_hot"].example
    assert (example.place, example.line) == (
        "hw.ipynb, cell 2, line 3",
        "return oops(vocab_size)[ids]",
    )


@pytest.mark.parametrize(
    ("content", "words"),
    [(RIGHT.encode("utf-16"), "UTF-16"), (b"#" * 2_000_000, "1 MB"), (b"# coding: odd", "odd")],
    ids=["UTF-16", "too large", "unknown encoding"],
)
def test_an_unreadable_file_is_named_with_the_reason(content, words):
    [note] = find_answers({"lookup.py": content}, COURSE.homes).notes
    assert note.startswith("lookup.py was not read") and words in note


PIECES = st.sampled_from(
    [*"()[]{}:\"'\\\n\t %!@#=.,", '"""', "def ", "class ", "if ", "else:", "import ", "from ", "x",
     "lookup", "\n    ", "lambda ", "global ", "return ", "%%time\n", "\0", "é", "(" * 300, "-" * 4000]
)  # fmt: skip
JUNK = st.lists(PIECES, max_size=25).map("".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(JUNK)
def test_junk_after_a_function_never_costs_it(junk):
    work = find_answers({"lookup.py": f"{HEAD}{RIGHT}pass\n{junk}".encode()}, COURSE.homes)
    assert work.answers["one_hot"].statement.text == RIGHT.strip()
    assert Program(work, COURSE.functions).statements[0].text == HEAD.strip()


@settings(max_examples=200, derandomize=True, deadline=None)
@given(JUNK, st.binary(max_size=50))
def test_junk_in_other_cells_and_files_never_costs_a_function(junk, noise):
    files = {"lookup.ipynb": notebook(junk, RIGHT, junk).encode(), "a.py": noise, "b.ipynb": noise}
    work = find_answers(files, COURSE.homes)
    assert work.answers["one_hot"].statement.file == "lookup.ipynb, cell 2"
    assert "one_hot" in Program(work, COURSE.functions).calls
