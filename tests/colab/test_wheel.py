"""A handout of the whole course, on Colab's versions of Python, IPython, torch and NumPy."""

import ast
import json
import shutil
import zipfile

import nbformat
import pytest

from tests.colab.environment import create_colab_venv, require_colab_python
from tests.integrations.own_course import embedgrade, execute_notebook, run
from tests.samples import answers, solution_files

LIST_VERSIONS = """
import json, platform, IPython, numpy, torch
print(json.dumps([platform.python_version(), *(m.__version__ for m in (IPython, torch, numpy))]))
"""


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    directory = tmp_path_factory.mktemp("instructor")
    done = embedgrade("release", "out", "--name", "hw", cwd=directory)
    assert done.returncode == 0, done.stderr
    return directory / "out"


@pytest.fixture(scope="module")
def installation(handout, tmp_path_factory):
    """The environment's bin/, and pip's report. With no index, an unmet floor is an error."""
    bin_directory = create_colab_venv(tmp_path_factory.mktemp("colab"))
    options = ["--quiet", "--no-index", "--report", "-", f"{next(handout.glob('*.whl'))}[context]"]
    done = run(bin_directory / "python", "-m", "pip", "install", *options, cwd=bin_directory)
    assert done.returncode == 0, done.stderr
    return bin_directory, json.loads(done.stdout)


@pytest.fixture
def workspace(handout, tmp_path):
    directory = shutil.copytree(handout, tmp_path / "workspace")
    for name, content in solution_files().items():
        (directory / name).write_bytes(content)
    return directory


def test_every_module_parses_as_python_3_13(handout):
    with zipfile.ZipFile(next(handout.glob("*.whl"))) as wheel:
        modules = [name for name in wheel.namelist() if name.endswith(".py")]
        for name in modules:
            ast.parse(wheel.read(name), name, feature_version=(3, 13))
    assert "hw/worker/main.py" in modules


def test_the_environment_has_colabs_versions(tmp_path):
    versions = json.loads(run(require_colab_python(), "-c", LIST_VERSIONS, cwd=tmp_path).stdout)
    assert [version.rpartition(".")[0] for version in versions] == ["3.13", "7.34", "2.14", "2.4"]


def test_pip_installs_the_wheel_and_replaces_nothing(installation):
    assert [entry["metadata"]["name"] for entry in installation[1]["install"]] == ["hw"]


def test_every_module_imports(installation, tmp_path):
    """Python 3.13 evaluates annotations at once. Only the sandbox's libraries are absent."""
    code = """
import importlib, pkgutil, hw
for module in pkgutil.walk_packages(hw.__path__, "hw."):
    if module.name not in ("hw.__main__", "hw.worker.files", "hw.worker.syscalls"):
        print(importlib.import_module(module.name).__name__)
"""
    done = run(installation[0] / "python", "-c", code, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "hw.labs.context" in done.stdout.split()


def test_solutions_pass_and_are_submitted(installation, workspace):
    [legacy, *_] = (answer for answer in answers() if answer.right and "zipfile_" in answer.code)
    with (workspace / "training.py").open("a") as file:
        file.write(legacy.code)
    done = run(installation[0] / "hw", "submit", cwd=workspace)
    assert done.returncode == 0, done.stderr
    assert "Not passing" not in done.stdout and "Not started" not in done.stdout
    assert "sgns.py" in zipfile.ZipFile(workspace / "submission.zip").namelist()


def test_a_lab_draws_its_page(installation, workspace):
    done = run(installation[0] / "hw", "lab", "swiss-roll", "--seconds", "2", cwd=workspace)
    assert done.returncode == 0, done.stderr
    assert "Autoencoder: error" in (workspace / "labs/swiss-roll.html").read_text("utf-8")


def test_a_notebooks_first_cell_installs_the_wheel(handout, tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    python = create_colab_venv(tmp_path / "colab") / "python"
    (content := tmp_path / "content").mkdir()
    shutil.copy(next(handout.glob("*.whl")), content)  # the one file that a learner uploads
    notebook = nbformat.read(handout / "lookup.ipynb", 4)
    [cell] = (cell for cell in notebook.cells if cell.id == "answer-lookup")
    cell.source = "def lookup(table, ids):\n    return table[ids]"
    shown = execute_notebook(notebook, python, content)
    assert "passes" in shown["check-lookup"]["text/plain"]
    assert "Not started" in shown["check-one_hot"]["text/html"]
