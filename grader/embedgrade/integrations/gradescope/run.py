"""Grade the one submission in a Gradescope container, as root."""

import hmac
import os
import pwd
import secrets
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import msgspec

from embedgrade.core.course import Course
from embedgrade.core.errors import GraderFault, UserError
from embedgrade.core.files import Files, write_atomically
from embedgrade.core.settings import Settings
from embedgrade.core.unpack import list_folder, unpack
from embedgrade.core.verdict import Verdict
from embedgrade.course import load_course, sources
from embedgrade.engine.grader import Grader
from embedgrade.engine.setup import Confinement, Setup
from embedgrade.integrations.gradescope import results
from embedgrade.integrations.gradescope.config import CONFIG, PUBLIC, Config
from embedgrade.integrations.handout.packed import read_packed

_USER = "nobody"
_METADATA = "submission_metadata.json"


class _Metadata(msgspec.Struct):
    id: int | str
    created_at: str


class Autograder:
    def __init__(self, root: Path) -> None:
        self._root, self._source = root, root / "source"
        self._config = msgspec.json.decode((self._source / CONFIG).read_bytes(), type=Config)
        folders = [str(self._source / folder) for folder in self._config.settings.exercise_folders]
        self._settings = msgspec.structs.replace(self._config.settings, exercise_folders=folders)
        self._course = load_course(self._settings)
        self._scratch = Path(f"{root}-runtime", "scratch")
        self._scratch.mkdir(exist_ok=True)
        self._scratch.chmod(0o711)
        _require_modes(closed=root, open_=[self._scratch, *_libraries()])

    def results(self) -> bytes:
        try:
            files, unread = unpack(list_folder(self._root / "submission"))
        except UserError as refusal:
            return results.not_graded(f"{refusal} Put that right and submit again.")
        seed = self._seed()
        print(f"The seed of this submission's hidden inputs: {seed}", flush=True)
        public = None
        if self._config.hidden != "visible":
            # First, and apart: code that had seen a hidden input could print it.
            course, settings = read_packed(self._source / PUBLIC)
            public = self._grade(files, course, settings, seed=None)
        full = self._grade(files, self._course, self._settings, seed)
        return results.graded(full, public, unread, self._course, self._config)

    def try_solutions(self) -> None:
        paths = [source.solution for source in sources(self._settings)]
        files = {path.name: path.read_bytes() for path in paths}
        verdict = self._grade(files, self._course, self._settings, secrets.randbits(128))
        for function, result in verdict.functions.items():
            if result.status != "passed":
                raise GraderFault(f"The solution of {function} does not pass here: {result}")
        print(f"The solutions earn {verdict.score:g} of {verdict.max_score:g} points.")

    def _grade(self, files: Files, course: Course, settings: Settings, seed: int | None) -> Verdict:
        """With no seed, the course is the packed one, whose inputs are all public."""
        confinement = Confinement([self._root], _USER)
        setup = Setup(course, settings, seed or 0, self._scratch, confinement, seed is None)
        with Grader(setup) as grader:
            return grader.grade(files)

    def _seed(self) -> int:
        """New for each submission, and the same when that submission is run again."""
        try:
            about = msgspec.json.decode((self._root / _METADATA).read_bytes(), type=_Metadata)
        except OSError, msgspec.DecodeError:
            return secrets.randbits(128)
        digest = hmac.digest(self._config.key, msgspec.json.encode(about), "sha256")
        return int.from_bytes(digest[:16])


def _libraries() -> list[Path]:
    found = filter(None, map(find_spec, ("heapq", "numpy", "torch")))
    return [Path(spec.origin or "") for spec in found]


def _require_modes(closed: Path, open_: list[Path]) -> None:
    """Without Landlock the modes are the only guard, and a closed library fails right answers."""
    user = pwd.getpwnam(_USER)

    def allows(flag: str, path: Path) -> bool:
        test = ["test", flag, str(path)]
        return not subprocess.call(test, user=user.pw_uid, group=user.pw_gid, extra_groups=[])

    if allows("-x", closed):
        raise GraderFault(f"The user {_USER} can enter {closed}.")
    for path in open_:
        if not allows("-x" if path.is_dir() else "-r", path):
            raise GraderFault(f"The user {_USER} cannot read {path}.")


def main(root: Path, try_solutions: bool) -> None:
    """On an exception, the results that run_autograder put in place say that it was not graded."""
    os.environ["OMP_NUM_THREADS"] = "1"  # the container sees all of its host's cores
    autograder = Autograder(root)
    if try_solutions:
        autograder.try_solutions()
    else:
        write_atomically(root / "results" / "results.json", autograder.results())
    sys.stdout.flush()
    os._exit(0)  # torch is slow to unload


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--try-solutions" in sys.argv)
