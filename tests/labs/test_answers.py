"""The labs take any right answer, and say where a wrong one broke."""

import pytest

from embedgrade.core.errors import UserError
from embedgrade.labs import pace

LOOP = """
def sgns_loss(center_table, context_table, centers, contexts, negatives):
    total = 0
    for center, context, noise in zip(centers, contexts, negatives):
        print("pair", center)
        v = center_table[center].double()
        total = total - F.logsigmoid(v @ context_table[context].double())
        total = total - F.logsigmoid(-context_table[noise].double() @ v).sum()
    return total / len(centers)
"""
SPARSE = """
def sgns_loss(center_table, context_table, centers, contexts, negatives):
    v = F.embedding(centers, center_table, sparse=True)[:, None]
    u = F.embedding(torch.cat([contexts[:, None], negatives], 1), context_table, sparse=True)
    scores = (v * u).sum(-1)
    return (F.softplus(-scores[:, 0]) + F.softplus(scores[:, 1:]).sum(1)).mean()
"""
DOUBLE = """
def init_tables(vocab_size, dim, generator):
    center = (torch.rand(vocab_size, dim, generator=generator).double() - 0.5) / dim
    return center.requires_grad_(), torch.zeros_like(center, requires_grad=True)
"""
NUMPY = """
def align(source, target):
    import numpy as np
    u, _, vh = np.linalg.svd(source.numpy().astype(float).T @ target.numpy())
    return u @ vh
"""


def test_a_slow_answer_gets_less_work_and_the_page_says_so(lab, capsys):
    page = lab("word-vectors", {"sgns_loss": LOOP}, seconds=0)
    assert "Training SGNS, twice: stopped after under 1% of the work." in page.text
    assert "it goes from 4.159" in page.text
    assert capsys.readouterr().out.count("pair") == 10


def test_sparse_gradients_and_other_dtypes_give_the_same_page(lab):
    def scores(answers):
        page = lab("search", answers | {"init_tables": DOUBLE}, epochs=1)
        return [cell.text for cell in page.table("td")]

    assert scores({"sgns_loss": SPARSE, "align": NUMPY}) == scores({})


def test_an_exception_points_to_the_learners_line(lab):
    code = "def encode(x, encoder):\n    return x @ encoder[0][0]"
    with pytest.raises(UserError, match=r"autoencoder.py, line \d+:\n +return x @ .*\nRuntimeErr"):
        lab("swiss-roll", {"encode": code})


def test_a_useless_result_points_to_the_failing_function(lab):
    code = "def reconstruction_loss(x, encoder, decoder):\n    return 1.0"
    with pytest.raises(UserError, match="Fix reconstruction_loss first"):
        lab("swiss-roll", {"reconstruction_loss": code}, failing=["reconstruction_loss"])


def test_work_that_was_cut_short_is_never_called_complete():
    timer = pace.Pace(0, lambda *_: None)
    list(timer.steps("Underestimated", 1, range(5), total=1))
    assert timer.cuts == ["Underestimated: stopped after 99% of the work."]


def test_work_stops_when_its_time_is_up_and_spare_time_is_passed_on(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(pace, "monotonic", lambda: clock[0])

    def wait(seconds):
        clock[0] += seconds
        return seconds

    timer = pace.Pace(100, lambda *_: None)
    assert len([wait(1) for _ in timer.steps("Quick", 0.2, range(5))]) == 5
    assert len([wait(1) for _ in timer.steps("Slow", 0.2, range(100))]) == 35
    assert timer.largest("Whole", 0.6, [1, 4, 16, 64], "rows", wait) == 16
    assert timer.cuts == ["Slow: stopped after 35% of the work.", "Whole: used 16 rows, not 64."]
