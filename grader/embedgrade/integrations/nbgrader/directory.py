"""An nbgrader course directory, configured as nbgrader's own commands would find it."""

import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from embedgrade.core.errors import UserError
from embedgrade.integrations.nbgrader import record

CONFIG = "nbgrader_config.py"


def course_root(submissions: Path) -> Path | None:
    """The course directory that `submissions` is, or whose submitted/ it is."""
    path = submissions.resolve()
    root = path.parent if path.name == "submitted" else path
    is_course = (root / CONFIG).is_file() or (root / "gradebook.db").is_file()
    ours = (root / record.FOLDER).is_dir() or (is_course and find_spec("nbgrader"))
    return root if ours else None


class Directory:
    def __init__(self, root: Path) -> None:
        _import_nbgrader()
        from nbgrader.coursedir import CourseDirectory

        self.root = root.resolve()
        with self.as_current():
            self.config = _read_config(self.root)
            self.options = CourseDirectory(config=self.config, root=str(self.root))
        self.source = self.root / self.options.source_directory
        self.release = self.root / self.options.release_directory
        self.submitted = self.root / self.options.submitted_directory
        self.autograded = self.root / self.options.autograded_directory
        self.feedback = self.root / self.options.feedback_directory
        if Path(self.options.format_path("a", "b", "c")) != self.root / "a" / "b" / "c":
            raise UserError(
                f"{CONFIG} changes CourseDirectory.directory_structure. Only nbgrader's usual "
                "layout, such as submitted/LEARNER/ASSIGNMENT/, is supported."
            )

    @contextmanager
    def as_current(self) -> Iterator[None]:
        """The configuration may name files and plugins that lie in the course directory.

        This must end before grading starts, since learners' code may read all of sys.path.
        """
        before = sys.path.copy()
        sys.path.insert(0, str(self.root))
        try:
            with chdir(self.root):
                yield
        finally:
            sys.path[:] = before


def _import_nbgrader() -> None:
    if not find_spec("nbgrader"):
        raise UserError(
            "This needs nbgrader, which is not installed beside embedgrade. "
            'Install it with: pip install "nbgrader>=0.9.6,<0.10"'
        )
    # jsonschema does without this optional checker of IRIs, which takes most of nbgrader's
    # import time to build its grammar.
    modules: dict[str, Any] = sys.modules
    modules.setdefault("rfc3987_syntax", None)


def _read_config(root: Path) -> Any:
    from jupyter_core.paths import jupyter_config_path
    from traitlets.config.loader import Config, PyFileConfigLoader

    config = Config()
    for folder in [*map(Path, reversed(jupyter_config_path())), root]:
        if (folder / CONFIG).is_file():
            try:
                config.merge(PyFileConfigLoader(CONFIG, str(folder)).load_config())
            except Exception as error:
                raise UserError(f"Cannot run {folder / CONFIG}: {error!r}") from error
    return config
