"""Run one lab in a workspace, and write its page."""

import shlex
import sys
from collections.abc import Callable
from contextlib import chdir
from importlib import import_module
from pathlib import Path

import torch

from embedgrade.core.files import write_atomically
from embedgrade.labs.bench import Bench
from embedgrade.labs.catalogue import Lab, Options
from embedgrade.labs.own import Own
from embedgrade.labs.pace import Pace
from embedgrade.labs.page import render
from embedgrade.loader.answers import Work


def run_lab(
    lab: Lab,
    options: Options,
    root: Path,
    work: Work,
    failing: list[str],
    show: Callable[[str, float], None],
) -> tuple[Path, list[str]]:
    """Returns the page, and what was cut short. Paths in `options` must be absolute."""
    if lab.name != "context":
        torch.set_num_threads(1)  # the steps are too small to share out
    module = import_module(f"{__package__}.{lab.name.replace('-', '_')}")
    folder = root / "labs"
    folder.mkdir(exist_ok=True)
    sys.path.append(str(root))
    with chdir(root):  # as in the self-check, for code that opens the learner's own files
        own, pace = Own(work, lab.needs), Pace(options.seconds, show)
        with own.explaining_errors(failing):
            page = module.run(Bench(own, pace, options, folder))
    path = folder / f"{lab.name}.html"
    write_atomically(path, render(lab, page, failing, pace.cuts, _command(lab, options)).encode())
    return path, pace.cuts


def _command(lab: Lab, options: Options) -> str:
    words = ["embedgrade", "lab", lab.name]
    for name, value in options.changed.items():
        shown = value.name if isinstance(value, Path) else str(value)
        words += [f"--{name.replace('_', '-')}", shown]
    return shlex.join(words)
