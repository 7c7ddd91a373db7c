"""Recent language features get the score that plain Python's behaviour earns."""
# ruff: noqa: E501

import subprocess
import sys

import pytest

from embedgrade.core.settings import Settings
from embedgrade.course import load_course
from tests.proof import sandboxed_grader

FUNCTION = "inclusion_probability"
HELPER = "def clamp(x):\n    return max(0, x)\n"
FALLBACK = "def clamp(x):\n    try:\n        return absent.clamp(x)\n    except ImportError:\n        return max(0, x)"
PLAIN_CHECK = f"from hw.windows import {FUNCTION} as f; assert (f(2, 4), f(6, 4)) == (0.75, 0)"


def make_answer(header, clamp="clamp"):
    body = f"return {clamp}((window - distance + 1) / window)"
    return f"{header}\ndef {FUNCTION}(distance, window):\n    {body}\n"


def make_conditional_answer(header, condition):
    """Return an answer that is right only if `condition` holds."""
    return make_answer(f"{header}\ndef clamp(x):\n    return max(0, x) if {condition} else -1")


RIGHT = {
    "lazy import": {"windows.py": make_conditional_answer("lazy import colorsys", "colorsys.ONE_THIRD")},
    "lazy import of a submodule": {"windows.py": make_conditional_answer("lazy import xml.dom.minidom", "xml.dom.minidom.Node")},
    "lazy import of several names": {"windows.py": make_conditional_answer("lazy from math import pi, e as euler", "pi > euler")},
    "lazy import stays unresolved": {"windows.py": make_conditional_answer("import sys\nlazy import colorsys", "'colorsys' not in sys.modules or not colorsys")},
    "lazy import of a missing package, handled at first use": {"windows.py": make_answer("lazy import absent\n" + FALLBACK)},
    "lazy import in a block": {"windows.py": make_answer("if True:\n    lazy from utils import clamp"), "utils.py": HELPER},
    "lazy import of a helper module": {"windows.py": make_answer("lazy import utils", "utils.clamp"), "utils.py": HELPER},
    "lazy import of a helper": {"windows.py": make_answer("lazy from utils import clamp"), "utils.py": HELPER},
    "lazy import of a dotted helper": {"windows.py": make_answer("lazy import lib.utils", "lib.utils.clamp"), "lib/utils.py": HELPER},
    "lazy import from a package": {"windows.py": make_answer("lazy from lib import utils", "utils.clamp"), "lib/utils.py": HELPER},
    "lazy relative import": {"windows.py": make_answer("lazy from .utils import clamp"), "utils.py": HELPER},
    "lazy relative import of a module": {"windows.py": make_answer("lazy from . import utils", "utils.clamp"), "utils.py": HELPER},
    "lazy relative import from the parent package": {"windows.py": make_answer("lazy from .lib.inner import clamp"), "lib/inner.py": "lazy from ..utils import clamp as outer\nlazy from .other import same\nclamp = lambda x: same(outer(x))", "lib/other.py": "same = float", "utils.py": HELPER},
    "lazy import through a helper": {"windows.py": make_answer("from utils import clamp"), "utils.py": "lazy from core import clamp", "core.py": HELPER},
    "lazy circular import": {"windows.py": make_answer("lazy from utils import clamp\nLOW = 0"), "utils.py": "from hw.windows import LOW\n" + HELPER.replace("0", "LOW")},
    "lazy import of the answer": {"windows.py": f"lazy from utils import mine as {FUNCTION}", "utils.py": make_answer(HELPER).replace(FUNCTION, "mine")},
    "lazy import that replaces an earlier answer": {"windows.py": make_answer("", "abs") + f"lazy from utils import mine as {FUNCTION}", "utils.py": make_answer(HELPER).replace(FUNCTION, "mine")},
    "__lazy_modules__": {"windows.py": make_answer("__lazy_modules__ = ['absent']\nimport absent\n" + FALLBACK)},
    "__lazy_modules__ beside a relative import": {"windows.py": make_answer("__lazy_modules__ = ['json']\nfrom .utils import clamp"), "utils.py": HELPER},
    "set_lazy_imports": {"windows.py": make_answer("import sys\nsys.set_lazy_imports('all')\nimport absent\n" + FALLBACK)},
    "lazy relative import of a missing module": {"windows.py": make_answer("lazy from .fast import absent\n" + FALLBACK)},
    "__package__ beside a relative import": {"windows.py": make_conditional_answer("from .utils import clamp as other\nimport importlib", "other and (not __package__ or importlib.import_module(__package__))"), "utils.py": HELPER},
    "lazy as a name": {"windows.py": make_conditional_answer("lazy = 3", "lazy == 3")},
    "t-string": {"windows.py": make_conditional_answer("LOW = 0", "t'{LOW}'.values == (0,)")},
    "t-string with a conversion and a format": {"windows.py": make_conditional_answer("LOW, WIDTH = 0, 4", "t'{LOW!r:>{WIDTH}} %'.interpolations[0].format_spec == '>4'")},
    "t-string at the top level": {"windows.py": make_conditional_answer("LOW = 0\nTEXT = t'''a\n{LOW=}'''", "TEXT.strings[0] == 'a\\nLOW='")},
    "f-string with nested quotes": {"windows.py": make_conditional_answer("", 'f"{", ".join("ab")}" == "a, b"')},
    "annotation that is never defined": {"windows.py": make_answer(HELPER.replace("(x)", "(x: Absent) -> Absent") + "LOW: Absent = 0")},
    "annotation that is defined later": {"windows.py": make_conditional_answer("def f(x: Later): pass\nLater = float", "f.__annotations__['x'] is float")},
    "annotation under the future import": {"windows.py": make_conditional_answer("from __future__ import annotations, division\ndef f(x: float): pass", "f.__annotations__['x'] == 'float'")},
    "type hints under the future import": {"windows.py": make_conditional_answer("from __future__ import annotations\nfrom typing import get_type_hints\nReal = float\ndef f(x: Real): pass", "get_type_hints(f)['x'] is float")},
    "future import in another file": {"windows.py": make_conditional_answer("from utils import f\ndef g(x: float): pass", "f.__annotations__ != g.__annotations__"), "utils.py": "from __future__ import annotations\ndef f(x: float): pass"},
    "dataclass with a ClassVar": {"windows.py": make_conditional_answer("from dataclasses import dataclass\nfrom typing import ClassVar\n@dataclass\nclass C:\n    low: ClassVar[int] = 0\n    x: float", "C(2).x == 2")},
    "singledispatch": {"windows.py": make_answer("from functools import singledispatch\nfrom numbers import Real\n@singledispatch\ndef clamp(x):\n    return -1\n@clamp.register\ndef _(x: Real):\n    return max(0, x)")},
    "type alias and type parameter": {"windows.py": make_conditional_answer("from numbers import Real\ntype Number = Real\ndef f[T: Number](x: T): pass", "f.__type_params__[0].__bound__.__value__.__name__ == 'Real'")},
    "variable named annotations": {"windows.py": make_conditional_answer("annotations = [1]", "annotations")},
    "except without parentheses": {"windows.py": make_answer("try:\n    from absent import clamp\nexcept ImportError, OSError:\n    clamp = lambda x: max(0, x)")},
    "unpacking in a comprehension": {"windows.py": make_conditional_answer("ROWS = frozendict(a=[1, 2])", "[*row for row in ROWS.values()] == [1, 2]")},
}  # fmt: skip
RAISING = {
    "lazy import of a missing package": ("lazy import absent", "absent.clamp", "ModuleNotFoundError"),
    "lazy import of a missing name": ("lazy from math import clamp", "clamp", "ImportError"),
    "undefined annotation that is read": ("def f(x: Absent): pass", "f.__annotations__['x']", "NameError"),
    "t-string used as a string": ("", "float(t'{window}').__mul__", "TypeError"),
}  # fmt: skip


@pytest.fixture(scope="module")
def grader():
    with sandboxed_grader(load_course(Settings())) as grader:
        yield grader


def run_plain_python(files, directory):
    """Import the files as the package `hw`, whose directory is also on the search path."""
    for name, text in files.items():
        (directory / "hw" / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / "hw" / name).write_text(text)
    command = [sys.executable, "-c", f"import sys; sys.path.append('hw'); {PLAIN_CHECK}"]
    return subprocess.run(command, cwd=directory, capture_output=True, text=True)


def grade_files(grader, files):
    return grader.grade({f"hw/{name}": text.encode() for name, text in files.items()}, [FUNCTION])


@pytest.mark.parametrize("files", RIGHT.values(), ids=RIGHT)
def test_answer_that_python_runs_gets_full_marks(grader, files, tmp_path):
    assert run_plain_python(files, tmp_path).stderr == ""
    verdict = grade_files(grader, files)
    assert (verdict.functions[FUNCTION].status, verdict.notes) == ("passed", [])


@pytest.mark.parametrize(("header", "clamp", "exception"), RAISING.values(), ids=RAISING)
def test_exception_is_the_one_that_python_raises(grader, header, clamp, exception, tmp_path):
    files = {"windows.py": make_answer(header, clamp)}
    assert run_plain_python(files, tmp_path).stderr.splitlines()[-1].startswith(exception)
    result = grade_files(grader, files).functions[FUNCTION]
    assert (result.status, result.score) == ("error", 0)
    assert result.example.got.startswith(exception)
    assert result.example.place.startswith("hw/windows.py")
