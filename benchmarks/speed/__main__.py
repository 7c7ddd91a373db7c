"""Run the chosen parts, and print a Markdown table."""

import argparse
import os
import platform
import tempfile
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

import psutil

from benchmarks.speed import commands, grading, learning
from benchmarks.speed.bench import Bench
from embedgrade.classroom.batch import get_core_count

PARTS = {
    "class": grading.whole_class,
    "watch": learning.watch,
    "check": learning.cold_check,
    "light": learning.light_commands,
    "regrade": grading.regrade,
    "large": grading.large_class,
    "loops": grading.endless_loops,
    "lms": commands.lms_formats,
    "output": commands.saved_output,
    "nbgrader": commands.nbgrader_route,
    "release": commands.release,
}
_SIZES = {
    "--learners": (300, "in the class"),
    "--large": (10_000, "learners in the large class"),
    "--peer-learners": (24, "the sample of the class that a peer grades"),
    "--repeats": (5, "runs of a short command, of which the median counts"),
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"default: {' '.join(PARTS)}")
    for flag, (default, meaning) in _SIZES.items():
        parser.add_argument(
            flag, type=int, default=default, metavar="N", help=f"{meaning}: {default}"
        )
    given = parser.parse_args()
    if strange := [part for part in given.parts if part not in PARTS]:
        parser.error(f"there is no part named {strange[0]}; choose from {', '.join(PARTS)}")
    sizes = given.learners, given.large, min(given.peer_learners, given.learners), given.repeats
    if min(sizes) < 1:
        parser.error("every size must be at least 1")
    print(_conditions(), end="\n\n")
    _print_row(["what", "embedgrade", "beside", "ratio"])
    _print_row(["---"] * 4)
    with tempfile.TemporaryDirectory(prefix="embedgrade-speed-") as root:
        bench = Bench(Path(root), *sizes, get_core_count())
        for part in given.parts or PARTS:
            for row in PARTS[part](bench):
                _print_row(row)


def _conditions() -> str:
    versions = ", ".join(f"{name} {version(name)}" for name in ("torch", "nbgrader", "pytest"))
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"Exercises 1 to 7 on {get_core_count()} cores ({platform.system()} {platform.machine()}, "
        f"{memory:.0f} GiB, load {os.getloadavg()[0]:.1f} at the start). "
        f"Python {platform.python_version()}, {versions}. Our times include start-up. A peer's "
        "time on its sample is scaled to the class, with its start-up counted once."
    )


def _print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
