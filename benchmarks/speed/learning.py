"""The parts that time a learner's commands."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from benchmarks.speed.bench import Bench
from benchmarks.speed.measure import ONE_THREAD, Row, duration, module, require, timed
from benchmarks.speed.peers import PYTEST, pytest_file
from tests import samples

_EXERCISE = "sgns"
_SECONDS_BETWEEN_SAVES = 0.5


def watch(bench: Bench) -> Iterator[Row]:
    """Each save is another sample learner's file, so some have mistakes to be named."""
    saves = [_sample(number) for number in range(1, bench.repeats + 1)]
    ours = median(_verdict_times(_workspace(bench), saves))
    folder = bench.folder()
    tests = pytest_file(bench, bench.course.select(_EXERCISE))
    (folder / "test_answers.py").write_text(tests, "utf-8")
    times = []
    for save in saves:
        (folder / "answers.py").write_bytes(save)
        times.append(timed(folder, PYTEST, (0, 1)).seconds)
    yield Row(
        f"`check {_EXERCISE} --watch`, from save to verdict",
        duration(ours),
        f"pytest: {duration(median(times))}",
        f"{median(times) / ours:.1f}× its rate",
    )


def cold_check(bench: Bench) -> Iterator[Row]:
    seconds = bench.typical(_workspace(bench), module("embedgrade", "check", _EXERCISE), (0, 1))
    yield Row(
        f"cold `check {_EXERCISE}`",
        duration(seconds),
        f"`import torch`: {duration(bench.torch_import)}",
        f"{seconds / bench.torch_import:.2f}× its time",
    )


def light_commands(bench: Bench) -> Iterator[Row]:
    folder = _workspace(bench)
    for name in ("--help", "hint sgns_loss", "start"):
        commands = [
            module("embedgrade", *name.split(), *([bench.folder()] if name == "start" else []))
            for _ in range(bench.repeats)
        ]
        seconds = median(timed(folder, command).seconds for command in commands)
        imports = timed(folder, [sys.executable, "-X", "importtime", *commands[0][1:]]).output
        has_torch = any(line.split("|")[-1].strip() == "torch" for line in imports.splitlines())
        yield Row(f"`{name}`", f"{duration(seconds)}, {'with' if has_torch else 'without'} torch")


def _sample(number: int) -> bytes:
    files = samples.as_files(samples.submission(number, [_EXERCISE]), number)
    return bytes(files[f"{_EXERCISE}.py"])


def _workspace(bench: Bench) -> Path:
    folder = bench.folder()
    timed(folder, module("embedgrade", "start", "."))
    (folder / f"{_EXERCISE}.py").write_bytes(_sample(0))
    return folder


def _verdict_times(folder: Path, saves: list[bytes]) -> list[float]:
    command = module("embedgrade", "check", _EXERCISE, "--watch")
    times = []
    with subprocess.Popen(command, cwd=folder, env=ONE_THREAD, stdout=subprocess.PIPE) as process:

        def wait_for_screen() -> None:
            shown = any(b"Watching for changes" in line for line in process.stdout or [])
            require(shown, "`check --watch` ended early.")

        try:
            wait_for_screen()
            for save in saves:
                sleep(_SECONDS_BETWEEN_SAVES)
                start = perf_counter()
                (folder / f"{_EXERCISE}.py").write_bytes(save)
                wait_for_screen()
                times.append(perf_counter() - start)
        finally:
            process.terminate()
    return times
