"""Grade the sample answers against their labels: python -m benchmarks.answers [FUNCTION...]"""

import sys
from pathlib import Path

from tests.proof import grade_samples, misses
from tests.samples import ANSWERS, answers


def report(functions: list[str], folder: Path = ANSWERS) -> bool:
    samples = [s for s in answers(folder) if not functions or s.function in functions]
    pairs = grade_samples(samples)
    found = misses(pairs)
    for kind, listed in found.items():
        for sample, result in listed:
            failed = [check.title for check in result.checks if not check.passed]
            print(
                f"{kind}: {sample.place} {sorted(sample.mistakes)} ({sample.note}) got "
                f"{result.score:g}/{result.max_score:g} {result.mistakes} {failed[:2]}"
            )
    right = sum(sample.right for sample in samples)
    labels = sum(len(sample.mistakes) for sample in samples)
    named = sum(len(sample.mistakes & set(result.mistakes)) for sample, result in pairs)
    print(f"\n{right} right and {len(samples) - right} wrong answers")
    print(f"catalogued mistakes named: {named} of {labels}")
    for kind, listed in found.items():
        print(f"{kind}: {len(listed)}")
    return not any(found.values())


if __name__ == "__main__":
    sys.exit(0 if report(sys.argv[1:]) else 1)
