"""The learner's wheel: the engine, the learner's commands and the packed public checks."""

import base64
import hashlib
import re
from pathlib import Path

from embedgrade.core.files import Files
from embedgrade.integrations.bundle import PACKAGE, modules_for
from embedgrade.integrations.handout.naming import SUMMARY, Name

DATA = "course/data/"
_COURSE = b'''"""The course that this handout was made for."""

from pathlib import Path

from embedgrade.core.course import Course
from embedgrade.core.settings import Settings
from embedgrade.integrations.handout.packed import read_packed

_COURSE, FIXED_SETTINGS = read_packed(Path(__file__).parent / "data")


def load_course(settings: Settings) -> Course:
    return _COURSE
'''
_CLI = b'''"""The learner's commands."""

from embedgrade.cli import lab, learner
from embedgrade.cli.run import make_app, run

app = make_app()
for command in (learner.start, learner.check, learner.hint, lab.lab, learner.submit):
    app.command()(command)


def main() -> None:
    run(app)
'''
_REQUIREMENTS = Path(__file__).with_name("requirements.txt")


def wheel_contents(name: Name, data: Files) -> tuple[str, Files]:
    """The wheel's file name, and what goes into it."""
    roots = ["__main__.py", "learner/as_tests.py", "learner/notebook.py", "learner/validation.py"]
    roots += [f"labs/{path.name}" for path in sorted(PACKAGE.glob("labs/*.py"))]
    modules = modules_for(roots, {"course/__init__.py": _COURSE, "cli/__init__.py": _CLI})
    for path, content in modules.items():
        if path.endswith((".py", ".html")):
            modules[path] = name.apply(content.decode()).encode()
    modules |= {DATA + path: content for path, content in data.items()}
    files = {f"{name.package}/{path}": modules[path] for path in sorted(modules)}
    # pip replaces an installed package only when the version differs.
    version = f"1.{int.from_bytes(hashlib.sha256(b''.join(files.values())).digest()[:3])}"
    info = f"{name.package}-{version}.dist-info"
    about = {
        "METADATA": _metadata(name, version),
        "WHEEL": "Wheel-Version: 1.0\nGenerator: embedgrade\nRoot-Is-Purelib: true\n"
        "Tag: py3-none-any\n",
        "entry_points.txt": f"[console_scripts]\n{name.command} = {name.package}.cli:main\n",
    }
    files |= {f"{info}/{path}": text.encode() for path, text in about.items()}
    record = "".join(f"{path},sha256={_digest(data)},{len(data)}\n" for path, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    return f"{name.package}-{version}-py3-none-any.whl", files


def _metadata(name: Name, version: str) -> str:
    requirements = re.findall(r"^\w.*", _REQUIREMENTS.read_text("utf-8"), re.M)
    extras = sorted(set(re.findall(r"extra == .([\w-]+)", "\n".join(requirements))))
    lines = [
        "Metadata-Version: 2.1",
        f"Name: {name.command}",
        f"Version: {version}",
        f"Summary: {SUMMARY}",
        "License: MIT",
        "Requires-Python: >=3.13",
        *(f"Provides-Extra: {extra}" for extra in extras),
        *(f"Requires-Dist: {requirement}" for requirement in requirements),
    ]
    return "\n".join(lines) + "\n"


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
