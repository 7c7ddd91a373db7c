"""Optimizers and files as arguments."""

import subprocess
import sys
from pathlib import Path

import pytest
import torch

from embedgrade.worker.checkpoints import Checkpoint
from embedgrade.worker.training import optimizer_class


@pytest.mark.parametrize(("name", "options"), [("SGD", {"momentum": 0.9}), ("Adam", {})])
def test_an_optimizer_is_torchs_own(name, options):
    results = []
    for kind in (optimizer_class(name), getattr(torch.optim, name)):
        table = torch.arange(3.0, requires_grad=True)
        optimizer = kind([table], lr=0.1, **options)
        assert isinstance(optimizer, getattr(torch.optim, name))
        for _ in range(3):
            optimizer.zero_grad()
            table.square().sum().backward()
            optimizer.step()
        results.append(table)
    assert torch.equal(*results)


def test_checking_the_training_loop_does_not_import_the_compiler():
    code = (
        "import sys; from embedgrade.course import load_course, Settings;"
        "assert load_course(Settings()).suite('train_epoch').examples;"
        "assert 'torch._dynamo' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_checkpoint_leaves_nothing_behind():
    path = Checkpoint("a.pt", {"table": torch.ones(1)})
    folder = Path(path).parent
    assert torch.load(path, weights_only=True) == {"table": torch.ones(1)}
    del path
    assert not folder.exists()


class Touches:
    def __init__(self, canary):
        self.canary = canary

    def __reduce__(self):
        return Path.touch, (self.canary,)


def test_describing_a_saved_file_runs_none_of_its_code(tmp_path):
    path, canary = Checkpoint("a.pt"), tmp_path / "canary"
    torch.save(Touches(canary), path)
    assert "refuses" in path.describe().kind
    assert not canary.exists()
