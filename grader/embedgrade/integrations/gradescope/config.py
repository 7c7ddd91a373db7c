"""What the instructor's command tells the autograder, and the limits that fit its container."""

import math
from typing import Literal

from msgspec import Struct

from embedgrade.core.errors import UserError
from embedgrade.core.settings import Limits, Settings

CONFIG = "config.json"
PUBLIC = "public"  # the folder of packed public checks
Visibility = Literal["after_published", "after_due_date", "hidden", "visible"]

_OWN_MEMORY_MB = 512  # two copies of torch, the judge's data, and room for Gradescope's harness
_OWN_CPU_SECONDS = 30
_TOP_LEVEL_HANGS = 11  # how many the engine waits for before it gives up on a submission's files
_MARGIN_SECONDS = 20


class Config(Struct, frozen=True):
    settings: Settings  # exercise folders are relative to the zip
    hidden: Visibility  # "visible" when there is nothing to hide
    command: str  # the learners' own, for the advice in feedback
    key: bytes  # secret; with a submission's ID, it gives the seed


class Container(Struct, frozen=True):
    """The assignment's settings on Gradescope."""

    memory_mb: int = 768
    cpus: float = 0.5
    minutes: int = 10

    @property
    def deadline(self) -> int:
        """Seconds after which the run stops itself, since a timeout of Gradescope's scores zero."""
        return 60 * self.minutes - _MARGIN_SECONDS

    def fit(self, limits: Limits, functions: int) -> Limits:
        """Lower the limits until a submission ends in time even if every function hangs."""
        spare = self.deadline * min(self.cpus, 1) - _OWN_CPU_SECONDS
        waits = 2 * (functions + _TOP_LEVEL_HANGS)  # once for public checks, and once for all
        fitted = Limits(
            min(limits.seconds, math.floor(10 * spare / waits) / 10),
            min(limits.memory_mb, self.memory_mb - _OWN_MEMORY_MB),
        )
        if fitted.seconds < min(limits.seconds, 1) or fitted.memory_mb < min(limits.memory_mb, 256):
            raise UserError(
                f"{self.memory_mb} MB, {self.cpus:g} CPUs and {self.minutes} minutes are too "
                f"little to grade {functions} functions fairly. Raise the assignment's settings "
                "on Gradescope, and give them with --memory, --cpus and --minutes."
            )
        return fitted
