from dataclasses import replace

from embedgrade.core.settings import Settings
from embedgrade.course import load_course
from embedgrade.engine.sharing import sharing_outcomes


def test_a_mistake_is_run_once_for_all_lanes_unless_its_file_is_cut_short(tmp_path):
    course, runs = load_course(Settings()), []
    suite = course.suite("sgns_loss")
    question = suite.suspects[0], 0

    def counted(*asked):
        runs.append(asked)
        return suite.outcome(*asked)

    def in_a_new_lane():
        counting = replace(course, suite=lambda _: replace(suite, outcome=counted))
        return sharing_outcomes(counting, tmp_path).suite("sgns_loss").outcome(*question).digest

    assert in_a_new_lane() == in_a_new_lane() == suite.outcome(*question).digest
    assert len(runs) == 1
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-1])
    assert in_a_new_lane() == suite.outcome(*question).digest
    assert len(runs) == 2
