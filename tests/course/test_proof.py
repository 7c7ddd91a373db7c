"""The grader is fair, is not fooled, and names mistakes. benchmarks/ runs the long versions."""

import math

import pytest
import torch

from embedgrade.authoring.draw import Draw
from embedgrade.authoring.prove import faults
from embedgrade.core.settings import Settings
from embedgrade.course import LESSONS, SOLUTIONS, load_course
from embedgrade.judge import draws
from tests.proof import graded, judge_here, misses, sandboxed_grader
from tests.samples import answers, solution_files

COURSE = load_course(Settings())
each_exercise = pytest.mark.parametrize("exercise", COURSE.exercises, ids=lambda e: e.name)


@pytest.fixture(scope="module")
def grader():
    with sandboxed_grader(COURSE) as grader:
        yield grader


def edited(file, old, new):
    files = solution_files()
    assert old.encode() in files[file]
    return files | {file: files[file].replace(old.encode(), new.encode())}


@each_exercise
def test_the_stub_is_the_one_that_its_solution_gives(exercise):
    assert (LESSONS / f"{exercise.name}.py").read_text("utf-8") == exercise.stub


@each_exercise
def test_solution_passes_stub_fails_and_mistakes_are_told_apart(grader, exercise):
    solutions = {path.stem: path for path in SOLUTIONS.glob("*.py")}
    assert list(faults(exercise, COURSE, solutions, grader)) == []


@each_exercise
def test_sample_answers_get_the_verdicts_of_their_labels(grader, exercise):
    samples = [sample for sample in answers() if sample.function in exercise.functions]
    for function in exercise.functions:
        own = [sample for sample in samples if sample.function == function]
        assert sum(sample.right for sample in own) >= 5
    found = misses(list(graded(samples, grader)))
    assert {
        kind: [sample.place for sample, _ in pairs] for kind, pairs in found.items() if pairs
    } == {}


@pytest.mark.parametrize("seed", [1, 2, 2**127 + 3])
def test_solutions_pass_on_other_seeds(seed):
    for exercise in COURSE.exercises:
        source = (SOLUTIONS / f"{exercise.name}.py").read_text("utf-8")
        for function in exercise.functions:
            suite = COURSE.suite(function)
            assert judge_here(suite, source, suite.secret_cases(seed)).status == "passed", function


@pytest.mark.parametrize("function", COURSE.functions)
def test_checks_without_a_secret_input_hold_at_most_a_fifth(function):
    suite = COURSE.suite(function)
    secret = {case.check for case in suite.secret_cases(1)}
    known = [c.weight for i, c in enumerate(suite.checks) if i not in secret and not c.rules]
    assert sum(known) <= sum(check.weight for check in suite.checks) / 5


def test_a_draw_that_is_cut_to_a_whole_number_is_still_float32():
    draws = (Draw(str(key), tiny=True).floats(1, scale=2) for key in range(200))
    assert {tensor.dtype for tensor in draws} == {torch.float32}


def test_the_statistical_checks_together_risk_under_one_in_a_billion():
    suites = map(COURSE.suite, COURSE.functions)
    for suite in suites:
        cases = sum(bool(case.call.repeats) for case in suite.examples + suite.secret_cases(0))
        assert cases * draws.MAX_EVENTS * 2 * math.exp(-draws.EVIDENCE) < 1e-9


def test_averaged_negatives_are_shown_on_the_zero_score_oracle(grader):
    files = edited("sgns.py", "(-negative).sum(dim=1)", "(-negative).mean(dim=1)")
    result = grader.grade(files, ["sgns_loss"]).functions["sgns_loss"]
    [diagnosis] = result.diagnoses
    assert diagnosis.id == "negatives-averaged"
    assert "all scores zero, K = 4" in diagnosis.example.note
    assert (diagnosis.example.expected, diagnosis.example.got) == (
        "3.4657 = 5·log 2",
        "1.3863 = 2·log 2",
    )
    assert 0 < result.score <= 0.3 * result.max_score


def test_failing_only_at_extreme_scores_keeps_most_points(grader):
    files = edited("sgns.py", "F.logsigmoid(positive)", "positive.sigmoid().log()")
    result = grader.grade(files, ["sgns_loss"]).functions["sgns_loss"]
    assert result.mistakes == ["unstable"]
    assert 0.8 * result.max_score <= result.score < result.max_score


def test_a_caller_of_a_failing_function_is_told_to_fix_that_first(grader):
    files = edited("contrastive.py", "cosines / temperature", "cosines * temperature")
    result = grader.grade(files, ["clip_loss"]).functions["clip_loss"]
    assert (result.status, result.fix_first, result.mistakes) == ("failed", ["info_nce"], [])


def test_a_helper_that_shares_a_later_functions_name_is_not_blamed(grader):
    code = """
def encode(counts, power):
    return counts.float().pow(power)

def noise_distribution(counts, power=0.75):
    return encode(counts, power)
"""
    files = {"windows.py": code.encode(), "autoencoder.py": COURSE.exercises[8].stub.encode()}
    results = grader.grade(files, ["noise_distribution", "encode"]).functions
    assert results["noise_distribution"].mistakes == ["not-normalised"]
    assert results["encode"].status == "missing"


@pytest.mark.parametrize(
    ("change", "relation"),
    [
        ("forward.neg() - forward.T", "Yours is the right result with the opposite sign."),
        ("(forward + forward.T) / 3", "Yours is the right result divided by 3."),
        ("(forward + forward.T) * 1.25", "Yours is the right result times 1.25."),
        ("forward + forward.T + 7", "Yours is the right result plus 7."),
        ("(forward + forward.T).flatten()", "Yours has the right numbers in another shape."),
    ],
)
def test_an_unknown_mistake_gets_no_name_but_a_plain_relation(grader, change, relation):
    files = edited("glove.py", "forward + forward.T", change)
    result = grader.grade(files, ["cooccurrence"]).functions["cooccurrence"]
    assert (result.mistakes, result.example.relation) == ([], relation)
