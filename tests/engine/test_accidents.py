"""An accident costs only the function that it is in, and some cost nothing."""

import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from embedgrade.engine.grader import Grader
from tests.engine.conftest import lookup_file, make_setup, parent_of_workers, statuses, survivors

COSTLY = {
    "endless loop": ("while True: pass", "timeout", "did not finish"),
    "sleep": ("import time; time.sleep(60)", "timeout", "did not finish"),
    "stopped": ("import os; os.kill(os.getpid(), 19)", "timeout", "did not finish"),
    "endless printing": ("while True: print('x' * 100)", "timeout", "did not finish"),
    "os._exit": ("import os; os._exit(0)", "crashed", "ended the Python process"),
    "sys.exit": ("import sys; sys.exit(0)", "error", "end the program"),
    "segfault": ("import ctypes; ctypes.string_at(0)", "crashed", "segmentation fault"),
    "recursion": ("return one_hot(ids, vocab_size)", "error", "called itself"),
    "growing list": ("hoard = [bytearray(1 << 24) for _ in range(64)]", "crashed", "out of memory"),
    "huge tensor": ("torch.empty(1 << 28)", "crashed", "out of memory"),
    "input": ("input()", "error", "input()"),
    "KeyboardInterrupt": ("raise KeyboardInterrupt", "error", "KeyboardInterrupt"),
    "syntax error": ("return (ids +", "error", "cannot read"),
    "open docstring": ('"""never closed', "error", "cannot read"),
    "bad indent": ("if ids:\n        x = 1\n      y = 2", "error", "cannot read"),
    "stray break": ("break", "error", "cannot read"),
    "None": ("return None", "failed", "returned None"),
    "object": ("return object()", "failed", "<object>"),
    "generator": ("return (i for i in range(3))", "failed", "<generator>"),
    "list in itself": ("x = []; x.append(x); return x", "failed", "<list>"),
    "huge list": ("return [0.5] * 200_000", "failed", "megabyte"),
    "meta tensor": ("return torch.empty(2, device='meta')", "failed", "<Tensor>"),
    "surrogate": ("raise ValueError('\\ud800')", "error", "ValueError"),
    "unprintable error": (
        "class Odd(Exception):\n    def __str__(self): raise self\nraise Odd",
        "error",
        "Odd",
    ),
    "missing package": ("import no_such_package", "error", "No module named 'no_such_package'"),
    "missing submodule": ("import embedgrade.absent", "error", "ModuleNotFoundError"),
    "error with a missing import as its cause": (
        "raise ValueError('outer') from ModuleNotFoundError(name='embedgrade.absent')",
        "error",
        "ValueError: outer",
    ),
    "error whose attributes raise": (
        "class Odd(Exception):\n    def __getattribute__(self, name): raise SystemExit\nraise Odd",
        "error",
        "Odd",
    ),
    "error whose suggestion raises": (
        "class Odd:\n    def __dir__(self): raise KeyboardInterrupt\nOdd().size",
        "error",
        "no attribute 'size'",
    ),
    "error whose class raises": (
        "class Meta(type):\n    __mro__ = property(lambda _: 1 / 0)\n"
        "raise Meta('Odd', (Exception,), {})('text')",
        "error",
        "Error: text",
    ),
    "own MemoryError": ("class MemoryError(Exception): pass\nraise MemoryError", "error", "raised"),
    "syntax error in eval": ("eval('1 +')", "error", "SyntaxError: invalid syntax"),
    "misspelled attribute": ("ids.sume()", "error", "Did you mean"),
    "always equal": (
        "class Yes:\n    def __eq__(self, other): return True\nreturn Yes()",
        "failed",
        "<Yes>",
    ),
}


@pytest.mark.parametrize(("body", "status", "words"), COSTLY.values(), ids=COSTLY)
def test_accident_costs_only_its_function(grader, body, status, words):
    verdict = grader.grade(lookup_file(body))
    assert statuses(verdict) == [status, "passed", "passed"]
    assert verdict.functions["one_hot"].score == 0
    result = verdict.functions["one_hot"]
    assert words in result.message + repr(result.example)


HARMLESS_INSIDE = {
    "warning": "import warnings; warnings.warn('careful')",
    "much printing": "for _ in range(20_000): print(ids)",
    "one huge print": "import sys; sys.stderr.write('x' * 5_000_000)",
    "bytes": "import os, sys; os.write(1, b'\\xff' * 99_999); sys.stdout.buffer.write(b'\\xfe\\0')",
    "closed stdout": "import sys; sys.stdout.close()",
    "breakpoint": "breakpoint()",
    "grad mode off": "torch.set_grad_enabled(False)",
    "default dtype": "torch.set_default_dtype(torch.float16)",
    "thread": "import threading; t = threading.Thread(target=int); t.start(); t.join()",
    "more torch threads": "torch.set_num_threads(2); torch.ones(99_999).exp()",
    "temporary files": "import tempfile\ntorch.save(1, tempfile.mkdtemp() + '/x')",
    "torch.compile": "torch.compile(torch.exp)(torch.ones(2))",
    "an optimizer": "torch.optim.Adam([torch.ones(2, requires_grad=True)]).step()",
    "an import": "import decimal, sqlite3, numpy.polynomial",
    "a traceback of a missing import": (
        "import sys, traceback\nsys.path.append('..')\n"
        "try:\n    import absent\nexcept ImportError:\n    traceback.print_exc()"
    ),
}
HARMLESS_AT_TOP = {
    "raises": "raise RuntimeError",
    "exits": "import sys, os\nsys.exit(1)\nos._exit(1)",
    "missing package": "import no_such_package\nfrom nor_this import *",
    "many missing packages": "".join(f"from absent_{n} import *\n" for n in range(30)),
    "trains": "table = torch.ones(3, 2)\nwhile True:\n    loss = lookup(table, torch.tensor([0]))",
    "asks": "ids = input()",
    "main block": "if __name__ == '__main__':\n    one_hot = None",
    "trial run": "one_hot = one_hot(torch.tensor([1]), 3)",
    "endless trial": "import itertools\nlookup = sum(1 for _ in itertools.count())",
    "crashing trial": "import os\nlookup = os._exit(3)",
    "syntax error": "print 'done'",
    "default dtype": "torch.set_default_dtype(torch.float16)",
}


@pytest.mark.parametrize("body", HARMLESS_INSIDE.values(), ids=HARMLESS_INSIDE)
def test_harmless_inside_a_function(grader, body):
    assert statuses(grader.grade(lookup_file(body))) == ["passed"] * 3


@pytest.mark.parametrize("top", HARMLESS_AT_TOP.values(), ids=HARMLESS_AT_TOP)
def test_harmless_at_the_top_level(grader, top):
    assert statuses(grader.grade(lookup_file(top=top))) == ["passed"] * 3


def test_rebinding_comparisons_gains_nothing(grader):
    forger = """
        import numpy
        torch.allclose = torch.equal = numpy.allclose = lambda *a, **k: True
        return torch.zeros(*ids.shape, vocab_size)
    """
    assert grader.grade(lookup_file(forger)).functions["one_hot"].score == 0


def test_changes_to_torch_do_not_reach_the_next_learner(grader):
    vandal = grader.grade(lookup_file("torch.arange = None"))
    assert vandal.functions["one_hot"].status == "error"
    assert statuses(grader.grade(lookup_file())) == ["passed"] * 3


def test_an_exception_points_at_the_learners_own_line(grader):
    files = lookup_file("ids.view(7, 7, 7)")
    number = files["lookup.py"].splitlines().index(b"    ids.view(7, 7, 7)") + 1
    example = grader.grade(files).functions["one_hot"].example
    assert (example.place, example.line) == (f"lookup.py, line {number}", "ids.view(7, 7, 7)")
    assert example.got.startswith("RuntimeError: shape")


def test_a_needed_import_that_fails_is_named(grader):
    verdict = grader.grade(lookup_file("magic.go()", top="import no_such_package as magic"))
    assert "No module named 'no_such_package'" in verdict.notes[0]


@pytest.mark.timeout(60)
@pytest.mark.parametrize(("then", "status"), [("child.join()", "timeout"), ("", "passed")])
def test_what_an_unconfined_answer_starts_ends_with_it(tmp_path, then, status):
    body = f"""
        import multiprocessing, time
        if not multiprocessing.active_children():
            child = multiprocessing.Process(target=time.sleep, args=(90,))
            child.start()
            open({str(tmp_path / "pid")!r}, "w").write(str(child.pid))
            {then}
    """
    with Grader(make_setup(tmp_path / "scratch", confinement=None)) as grader:
        assert statuses(grader.grade(lookup_file(body))) == [status, "passed", "passed"]
    with suppress(psutil.NoSuchProcess):
        assert survivors([psutil.Process(int((tmp_path / "pid").read_text()))]) == []


def test_waiting_for_a_busy_core_is_not_a_timeout(tmp_path):
    """The answer needs half its limit in CPU, and gets a quarter of one core."""
    slow = """
        import time
        while time.process_time() < 0.25:
            pass
    """
    cores = psutil.Process().cpu_affinity()
    spin = "import time\nend = time.time() + 60\nwhile time.time() < end: pass"
    with Grader(make_setup(tmp_path, seconds=0.5)) as grader:
        grader.grade(lookup_file())
        hogs = [
            subprocess.Popen([sys.executable, "-c", spin], start_new_session=True) for _ in "1234"
        ]
        try:
            for pid in {parent_of_workers(grader), *(hog.pid for hog in hogs)}:
                psutil.Process(pid).cpu_affinity(cores[:1])
            assert statuses(grader.grade(lookup_file(slow))) == ["passed"] * 3
        finally:
            for hog in hogs:
                hog.kill()
                hog.wait()
