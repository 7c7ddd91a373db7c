from embedgrade.reports.survey import survey_class
from tests.reports.made_up import AVERAGED, COURSE, SUMMED, result, student


def survey(*students):
    return survey_class(list(students), COURSE.homes)


def failing(number, function, *diagnoses, **fields):
    return student(number, {function: result(function, "failed", *diagnoses, **fields)})


def test_mistakes_are_counted_per_function_commonest_first():
    mistakes = survey(
        failing(1, "info_nce", SUMMED),
        failing(2, "sgns_loss", SUMMED, AVERAGED),
        failing(3, "sgns_loss", AVERAGED),
    ).mistakes
    assert [(m.function, m.diagnosis.id, m.learners) for m in mistakes] == [
        ("sgns_loss", "negatives-averaged", [1, 2]),
        ("info_nce", "batch-summed", [0]),
        ("sgns_loss", "batch-summed", [1]),
    ]


def test_unnamed_answers_group_by_function_and_behaviour():
    alike = survey(
        failing(1, "lookup", behaviour="a"),
        failing(2, "lookup", behaviour="b"),
        failing(3, "one_hot", behaviour="a"),
        failing(4, "lookup"),
        failing(5, "lookup"),
        # A named slip of conduct can come with an unnamed wrong result.
        failing(6, "lookup", SUMMED, behaviour="a"),
    ).alike
    assert [(cohort.function, cohort.learners) for cohort in alike] == [("lookup", [0, 5])]


def test_faults_flags_accidents_and_empty_work_need_a_look_the_ungraded_first():
    attention = survey(
        failing(1, "lookup"),
        student(2, flags=["Two versions."]),
        student(
            3, {"lookup": result("lookup", "timeout"), "one_hot": result("one_hot", "crashed")}
        ),
        student(4, {name: result(name, "missing") for name in COURSE.functions}),
        student(5, score=None, functions={}, fault="No room."),
    ).attention
    assert list(attention) == [4, 1, 2, 3]
    assert attention[2] == ["Timed out: `lookup`", "Crashed: `one_hot`"]


def test_the_distribution_leaves_out_the_ungraded_and_holds_every_score():
    scores = [0, 0.69, 2.1, 7, 9, None]
    found = survey(*(student(1, score=score, max_score=7) for score in scores))
    assert {at: band for at, band in enumerate(found.bands) if band} == {
        0: [0, 1],
        3: [2],
        9: [3, 4],
    }
    assert found.quartiles == [0.69, 2.1, 7]
