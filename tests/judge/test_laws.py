"""The uniform and shuffle laws accept any honest method, and notice a wrong joint law."""

import numpy as np
import pytest

from embedgrade.core.settings import Settings
from embedgrade.course import load_course
from embedgrade.judge.compare import LAWS

COURSE = load_course(Settings())


def symptoms(function, sampler, seed=0):
    suite, rng = COURSE.suite(function), np.random.default_rng(seed)
    return {
        LAWS[case.comparison]
        .inspect(case, [sampler(rng, case) for _ in range(case.call.repeats)])
        .symptom
        for case in suite.examples + suite.secret_cases(seed)
    } - {""}


def tables(draw):
    def sampler(rng, case):
        shape = case.call.arguments["vocab_size"], case.call.arguments["dim"]
        return [(draw(rng, shape) - 0.5) / shape[1], np.zeros(shape)]

    return sampler


def batches(shuffle):
    def sampler(rng, case):
        count, size = len(case.data[0]), case.call.arguments["batch_size"]
        order = np.array(shuffle(rng, count))
        return [[data[order[i : i + size]] for data in case.data] for i in range(0, count, size)]

    return sampler


def one_cycle(rng, count):
    order, cycle = np.empty(count, int), rng.permutation(count)
    order[cycle] = np.roll(cycle, 1)
    return order


@pytest.mark.parametrize("seed", range(10))
def test_honest_samplers_pass(seed):
    sixteen_bits = tables(lambda rng, shape: rng.integers(2**16, size=shape) / 2**16)
    assert not symptoms("init_tables", sixteen_bits, seed)
    assert not symptoms("minibatches", batches(lambda rng, n: rng.random(n).argsort()), seed)


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng, shape: np.sort(rng.random(shape), axis=0),
        lambda rng, shape: np.sort(rng.random(shape), axis=1),
        lambda rng, shape: rng.random(shape).round(2),
        lambda rng, shape: 0.02 + 0.96 * rng.random(shape),
        lambda rng, shape: (rng.random(shape[0])[:, None] + 0.1 * rng.random(shape)) % 1,
    ],
    ids=["sorted rows", "sorted columns", "rounded", "a little narrow", "close within a row"],
)
def test_entries_in_range_but_of_another_law_fail(draw):
    assert symptoms("init_tables", tables(draw)) == {"distribution"}


@pytest.mark.parametrize(
    "shuffle",
    [
        one_cycle,
        lambda rng, n: np.roll(np.arange(n), rng.integers(n)),
        lambda rng, n: [*rng.permutation(n - 1), n - 1],
        lambda rng, n: np.arange(n)[:: rng.choice([1, -1])],
    ],
    ids=["no fixed point", "rotated", "the last stays", "forwards or backwards"],
)
def test_orders_that_are_not_equally_likely_fail(shuffle):
    assert symptoms("minibatches", batches(shuffle)) == {"distribution"}
