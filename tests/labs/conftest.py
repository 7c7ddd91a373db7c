import random
import sys

import pytest
import torch
from bs4 import BeautifulSoup

from embedgrade.core.settings import Settings
from embedgrade.course import load_course
from embedgrade.labs import contrastive, counting, search, swiss_roll
from embedgrade.labs.catalogue import Options, find_lab
from embedgrade.labs.run import run_lab
from embedgrade.loader.answers import find_answers
from tests.samples import solution_files


@pytest.fixture(scope="session")
def topics(tmp_path_factory):
    """A text in which each passage keeps to one of 12 topics. A word starts with its topic."""
    rng = random.Random(0)

    def sentence(topic):
        return " ".join(topic + rng.choice("abcdefghijklmnop") for _ in range(10)) + "."

    passages = (" ".join(sentence(t) for _ in range(6)) for t in "abcdefghijkl" * 14)
    path = tmp_path_factory.mktemp("text") / "topics.txt"
    path.write_text("\n".join(passages))
    return path


@pytest.fixture
def lab(tmp_path, topics, monkeypatch):
    """Run a small lab in this process, with the solutions or with `answers` in their place."""
    monkeypatch.setattr(swiss_roll, "STEPS", 800)
    monkeypatch.setattr(contrastive, "STEPS", 300)
    monkeypatch.setattr(search, "QUERIES", 40)
    monkeypatch.setattr(counting, "GLOVE_EPOCHS", 30)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    homes = load_course(Settings()).homes

    def run(name, answers=None, failing=(), **options):
        files = solution_files()
        for function, code in (answers or {}).items():
            files[f"{homes[function]}.py"] += f"\n\n{code}\n".encode()
        options = Options(**{"corpus": topics, "dim": 12, "seconds": 1e5, **options})
        work = find_answers(files, homes)
        page, _ = run_lab(find_lab(name), options, tmp_path, work, list(failing), lambda *_: None)
        return BeautifulSoup(page.read_text("utf-8"), "html.parser")

    threads = torch.get_num_threads()
    yield run
    torch.set_num_threads(threads)
