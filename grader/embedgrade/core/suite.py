"""One function's checks, compiled to data."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec import Raw, Struct

from embedgrade.core.plain import encode
from embedgrade.core.protocol import Call, Observation


class Check(Struct, frozen=True):
    title: str
    weight: float
    hidden: bool
    rules: tuple[str, ...] = ()  # a check has either cases of its own or rules over all cases


class Case(Struct, dict=True, eq=False):
    check: int  # an index into Suite.checks
    call: Call
    expected: Observation
    comparison: str
    data: Any  # what that comparison needs
    tolerance: float
    edge: bool  # answers with the same mistake may differ here, so it cannot rule a name out
    trap: str  # the mistake of an answer that goes wrong only here
    note: str
    unit: tuple[str, float] | None  # show the result as a multiple of this: ("log 2", 0.693)

    @cached_property
    def request(self) -> Raw:
        return Raw(encode(self.call))


class Mistake(Struct, frozen=True):
    """A known mistake.

    With `ways`, it is recognised by that many wrong implementations. With none, it is a pattern:
    the name for a broken rule, or for one of `symptoms` (any, if empty) on a case set as its trap.
    One that must be `alone` is not named for a wrong value if other unusual input gives one too.
    Two mistakes of one `choice` are alternatives, and are never tried together.
    """

    id: str
    summary: str
    why: str
    ways: int = 1
    choice: str = ""
    symptoms: tuple[str, ...] = ()
    alone: bool = False
    exceptions: tuple[str, ...] = ("BaseException",)  # those that count, for the symptom "raised"


Slips = tuple[tuple[str, int], ...]
"""A wrong implementation: the IDs of its mistakes, in order, each with the way that it is made."""


@dataclass(frozen=True, eq=False)
class Suite:
    function: str
    points: float
    checks: list[Check]
    examples: list[Case]  # fixed and showable
    secret_cases: Callable[[int], list[Case]]  # from a seed
    mistakes: dict[str, Mistake]
    outcome: Callable[[Slips, int], Observation]  # of a wrong implementation on an example
    axes: dict[str, list[str]]  # the names of each argument's axes, such as B and K
    withheld: float = 0  # the weight of the checks that a handout leaves out
    # By mistake: wrong implementations that only the examples left out could clear of it.
    lookalikes: dict[str, list[Slips]] = field(default_factory=dict)

    @cached_property
    def suspects(self) -> list[Slips]:
        """Every wrong implementation that the judge may ask about: one mistake, then two."""
        slips = [(m, way + 1) for m in self.mistakes.values() for way in range(m.ways)]
        singles: list[Slips] = [((m.id, way),) for m, way in slips]
        return singles + [
            ((first.id, first_way), (second.id, second_way))
            for i, (first, first_way) in enumerate(slips)
            for second, second_way in slips[i + 1 :]
            if (first.choice or first.id) != (second.choice or second.id)
        ]
