"""All that a grading run depends on."""

import os
import sys
from dataclasses import dataclass, field
from pathlib import Path

from embedgrade.core.course import Course
from embedgrade.core.errors import UserError
from embedgrade.core.settings import Settings

CAN_FORK = sys.platform == "linux" and hasattr(os, "fork")
SINGLE_THREAD_ENVIRONMENT = dict.fromkeys(
    ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1"
)


@dataclass(frozen=True)
class Confinement:
    private: list[Path] = field(default_factory=list)  # unreadable even if among the libraries
    user: str | None = None  # run as this user, whose file modes may then stand in for Landlock


@dataclass(frozen=True)
class Setup:
    course: Course
    settings: Settings
    seed: int
    scratch: Path
    confinement: Confinement | None
    show_secrets: bool = False  # for self-study, where the seed is no secret


def require_sandbox(confinement: Confinement) -> None:
    if missing := _missing(confinement):
        raise UserError(
            f"Learners' code cannot be confined here: {missing}. Grade on Linux 5.13 or later with "
            "Landlock and libseccomp, which a virtual machine can give you. To run the submissions "
            "with all your own rights instead, add --no-sandbox."
        )


def _missing(confinement: Confinement) -> str:
    if not CAN_FORK:
        return "the sandbox needs Linux"
    from embedgrade.worker import files

    if not confinement.user and not files.available():
        return "this kernel does not offer Landlock"
    try:
        import pyseccomp  # noqa: F401
    except (RuntimeError, OSError):
        return "libseccomp is not installed (the package libseccomp2 on Debian and Ubuntu)"
    return ""
