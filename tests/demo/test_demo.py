import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from embedgrade.core.errors import UserError
from embedgrade.demo.run import grade_sample_class
from tests.reports.browser import PHONE, chromium, overflows, watched_page

# Every Python process that the demo starts reads this first.
NO_SANDBOX = 'import sys; sys.modules["landlock"] = sys.modules["pyseccomp"] = None'


def run_demo(folder):
    command = [sys.executable, "-c", "from embedgrade.cli import main; main()", "demo"]
    environment = os.environ | {"PYTHONPATH": str(folder), "PYTHONUTF8": "1"}
    return subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    (folder / "sitecustomize.py").write_text(NO_SANDBOX)
    return folder / "embedgrade-demo", run_demo(folder)


def test_it_prints_a_diagnosis_and_what_to_open(demo):
    out, printed = demo
    assert "You averaged the K negative terms" in printed
    assert "5·log 2" in printed
    assert (out / "index.html").as_uri() in printed
    assert (out / "feedback/Sample Learner 1.html").as_uri() in printed


def test_each_planted_fault_is_found_and_nothing_else(demo):
    students = json.loads((demo[0] / "results.json").read_bytes())["students"]
    results = [result for student in students for result in student["functions"].values()]
    assert Counter(name for result in results for name in result["mistakes"]) == {
        "negatives-averaged": 5,
        "repeats-lost": 4,
        "inputs-not-excluded": 3,
        "not-normalised": 2,
        "unstable": 2,
        "batch-summed": 1,
        "uncapped": 1,
    }
    statuses = Counter(result["status"] for result in results)
    assert statuses == {"passed": 245, "failed": 21, "missing": 8, "error": 2}
    assert [student["score"] for student in students].count(100) == 2
    assert "BEGIN SOLUTION" not in "".join(result["source"] for result in results)


def test_a_second_run_gives_the_same(demo):
    out, printed = demo
    results = (out / "results.json").read_bytes()
    assert run_demo(out.parent) == printed
    assert (out / "results.json").read_bytes() == results


def test_its_pages_work_in_a_browser(demo):
    out, _ = demo
    with chromium() as browser, watched_page(browser, viewport=PHONE) as page:
        for path in [*out.glob("feedback/*.html"), out / "index.html"]:
            page.goto(path.as_uri())
            assert not overflows(page), path
        page.click("#alike summary")
        page.click("#alike .link >> nth=1")
        with page.expect_popup() as opened:
            page.click("#feedback")
        assert opened.value.inner_text("h1") == "Sample Learner 9"


def test_it_spares_a_real_class_s_results(tmp_path):
    (tmp_path / "results.json").write_text('{"format": 1, "title": "Homework 2", "students": []}')
    with pytest.raises(UserError, match="Homework 2"):
        grade_sample_class(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["results.json"]
