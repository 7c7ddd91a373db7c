"""Grade the sample class the way `grade` would grade a real one."""

from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from embedgrade.classroom.batch import RESULTS, Options, grade_class
from embedgrade.core.errors import GraderFault, UserError
from embedgrade.core.results import Results
from embedgrade.core.settings import Settings
from embedgrade.demo.sample_class import EXERCISES, write_sample_class

TITLE = "Embeddings: a sample class"


class _Titled(msgspec.Struct):
    title: str


def grade_sample_class(out: Path) -> Results:
    _spare_real_results(out)
    # The class is written afresh where nobody adds to it, since it runs without the sandbox.
    with TemporaryDirectory() as folder:
        write_sample_class(Path(folder))
        settings = Settings(title=TITLE, exercises=[*EXERCISES])
        options = Options(Path(folder), out, settings, jobs=1, sandbox=False)
        results = grade_class(options).results
    for student in results.students:
        if student.fault:
            raise GraderFault(student.fault)
    return results


def _spare_real_results(out: Path) -> None:
    """To the batch, the sample class would be a regrade that replaces them."""
    try:
        title = msgspec.json.decode((out / RESULTS).read_bytes(), type=_Titled).title
    except OSError, msgspec.DecodeError:
        return  # nothing there, or a file that the batch will refuse to overwrite
    if title != TITLE:
        raise UserError(f"{out} holds the results of {title!r}. Give the demo another --out.")
