"""Every imported library is declared, by the project and by a handout's wheel."""

import ast
import sys
import tomllib
from email import message_from_bytes
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from embedgrade.integrations.handout.naming import Name
from embedgrade.integrations.handout.wheel import wheel_contents

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
DISTRIBUTIONS = packages_distributions()


def find_imported_libraries(sources):
    modules = set()
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Import):
            modules |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            modules.add(node.module)
    packages = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    packages -= {"embedgrade", "tests", "benchmarks", "handout"}
    return {canonicalize_name(DISTRIBUTIONS.get(package, [package])[0]) for package in packages}


def get_names(requirements):
    return {canonicalize_name(Requirement(requirement).name) for requirement in requirements}


@pytest.mark.parametrize(
    ("directory", "extras", "undeclared"),
    [
        ("grader", ["context", "nbgrader"], set()),
        ("tests", ["context", "nbgrader", "test"], {"gensim"}),  # runs under Python 3.13
        ("benchmarks", ["context", "nbgrader", "test", "benchmarks"], {"gensim"}),
    ],
)
def test_the_project_declares_what_it_imports(directory, extras, undeclared):
    optional = [line for extra in extras for line in PROJECT["optional-dependencies"][extra]]
    imported = find_imported_libraries(map(Path.read_bytes, (ROOT / directory).rglob("*.py")))
    assert imported - get_names(PROJECT["dependencies"] + optional) == undeclared


def test_a_wheel_declares_exactly_what_it_imports_outside_the_sandbox():
    _, files = wheel_contents(Name("handout"), {})
    [metadata] = (message_from_bytes(files[path]) for path in files if path.endswith("/METADATA"))
    imported = find_imported_libraries(files[path] for path in files if path.endswith(".py"))
    assert imported - {"landlock", "pyseccomp"} == get_names(metadata.get_all("Requires-Dist"))
    assert metadata["Requires-Python"] == ">=3.13"
