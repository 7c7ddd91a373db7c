"""Do verdicts hang on the seed? python -m benchmarks.seeds [SEEDS]

On each seed it judges every solution, and for every function one right sample in turn and one
wrong sample for each catalogued mistake.
"""

import multiprocessing
import sys
from collections import Counter

import torch

from embedgrade.core.settings import Settings
from embedgrade.course import SOLUTIONS, load_course
from tests.proof import judge_here
from tests.samples import answers

COURSE = load_course(Settings())


def on_seed(seed: int) -> Counter[str]:
    torch.set_num_threads(1)
    counts = Counter[str]()
    for function, exercise in COURSE.homes.items():
        suite = COURSE.suite(function)
        secrets = suite.secret_cases(seed)
        samples = [sample for sample in answers() if sample.function == function]
        right = [sample.code for sample in samples if sample.right]
        solution = (SOLUTIONS / f"{exercise}.py").read_text("utf-8")
        for kind, source in (("solutions", solution), ("right samples", right[seed % len(right)])):
            passed = judge_here(suite, source, secrets).status == "passed"
            counts[f"{kind} passed" if passed else f"FAILED: {function}, seed {seed}, {kind}"] += 1
        for sample in {s.mistakes: s for s in samples if len(s.mistakes) == 1}.values():
            caught = judge_here(suite, sample.code, secrets).status != "passed"
            counts["mistakes caught" if caught else f"MISSED: {sample.place}, seed {seed}"] += 1
    return counts


if __name__ == "__main__":
    seeds = range(1, 1 + int(sys.argv[1] if len(sys.argv) > 1 else 200))
    with multiprocessing.Pool() as pool:
        total = sum(pool.imap_unordered(on_seed, seeds), Counter[str]())
    print(f"{len(seeds)} seeds", *(f"{name}: {count}" for name, count in total.items()), sep="\n")
    sys.exit(any(name.startswith(("FAILED", "MISSED")) for name in total))
