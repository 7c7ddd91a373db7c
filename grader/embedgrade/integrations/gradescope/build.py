"""Write the autograder zip. It holds solutions and hidden checks, and is for staff only."""

import secrets
import sysconfig
from importlib import metadata
from pathlib import Path

import msgspec

from embedgrade.core.errors import UserError
from embedgrade.core.files import Files, write_atomically
from embedgrade.core.settings import Settings
from embedgrade.course import load_course, sources
from embedgrade.integrations.bundle import (
    PACKAGE,
    files_below,
    list_imported_requirements,
    modules_for,
    zipped,
)
from embedgrade.integrations.gradescope.config import CONFIG, PUBLIC, Config, Container, Visibility
from embedgrade.integrations.gradescope.results import OUR_FAULT, not_graded
from embedgrade.integrations.handout.naming import Name
lazy from embedgrade.integrations.handout.pack import pack_course

_MARK = b"embedgrade autograder"
_HERE = Path(__file__).parent


def write_autograder(
    path: Path, settings: Settings, container: Container, hidden: Visibility, name: str | None
) -> tuple[Config, float]:
    """Return what it was told, and the points that it can give."""
    if path.exists() and not (path.is_file() and path.read_bytes().endswith(_MARK)):
        raise UserError(f"{path} exists and is not an earlier autograder. Name another zip.")
    course = load_course(settings)
    command = Name.choose(name, settings.title, course).command
    limits = container.fit(settings.limits, len(course.functions))
    settings = msgspec.structs.replace(settings, limits=limits)
    pack = pack_course(course, settings)
    own = {f"own/{Path(folder).name}": Path(folder) for folder in settings.exercise_folders}
    config = Config(
        msgspec.structs.replace(settings, exercise_folders=list(own), questions={}, late=None),
        "visible" if settings.public == "all" else hidden,
        command,
        secrets.token_bytes(16),
    )
    package = _package()
    scripts = {
        "setup.sh": _script("setup.sh", "@PYTHON@", sysconfig.get_python_version()),
        "run_autograder": _script("run_autograder", "@DEADLINE@", str(container.deadline)),
    }
    files = scripts | {
        "requirements.txt": "".join(map(_pinned, list_imported_requirements(package))).encode(),
        "not_graded.json": not_graded(OUR_FAULT),
        CONFIG: msgspec.json.encode(config),
    }
    files |= {f"embedgrade/{inner}": content for inner, content in package.items()}
    files |= {f"{PUBLIC}/{inner}": content for inner, content in pack.files().items()}
    for inner, folder in own.items():
        files |= files_below(folder, f"{inner}/")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, zipped(files, executable=scripts, comment=_MARK))
    return config, pack.points


def _package() -> Files:
    """The engine and the built-in course, laid out as in a wheel."""
    roots = ["integrations/gradescope/run.py"]
    for folder in ("authoring", "course/checks"):  # an instructor's checks may import any of these
        roots += [f"{folder}/{path.name}" for path in sorted((PACKAGE / folder).glob("*.py"))]
    files = modules_for(roots)
    for source in sources(Settings()):
        files[f"course/solutions/{source.solution.name}"] = source.solution.read_bytes()
        files[f"course/exercises/{source.lesson.name}"] = source.lesson.read_bytes()
    return files


def _script(name: str, placeholder: str, value: str) -> bytes:
    return (_HERE / name).read_text("utf-8").replace(placeholder, value).encode()


def _pinned(library: str) -> str:
    """The instructor's own version, so that scores there are the scores here."""
    try:
        return f"{library}=={metadata.version(library).partition('+')[0]}\n"
    except metadata.PackageNotFoundError:  # the sandbox's libraries, on macOS and Windows
        return f"{library}\n"
