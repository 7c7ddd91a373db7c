"""The built-in course."""

from pathlib import Path

from embedgrade.authoring.sources import Source, build_course, folder_source
from embedgrade.core.course import Course
from embedgrade.core.settings import Settings

_HERE = Path(__file__).parent
# A wheel carries solutions/ and exercises/ in here; a checkout has them at its top.
_ROOT = _HERE if (_HERE / "solutions").is_dir() else _HERE.parents[2]
SOLUTIONS = _ROOT / "solutions"
LESSONS = _ROOT / "exercises"
FIXED_SETTINGS: Settings | None = None  # a handout's course has its instructor's


def load_course(settings: Settings) -> Course:
    return build_course(sources(settings), settings)


def sources(settings: Settings) -> list[Source]:
    built_in = [
        Source(path, LESSONS / f"{path.stem}.md", _HERE / "checks" / path.name)
        for path in sorted(SOLUTIONS.glob("*.py"))
    ]
    own = [folder_source(Path(folder)) for folder in settings.exercise_folders]
    return built_in + own
