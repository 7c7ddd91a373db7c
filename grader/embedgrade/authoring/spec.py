"""What an exercise's module of checks is written with. docs/writing-an-exercise.md is the guide."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from embedgrade.authoring.draw import Draw
from embedgrade.core.suite import Check, Mistake

__all__ = ["Draw", "Function", "Given", "Mistake", "Slip"]

ORDINARY = 2e-5  # right float32 answers were seen to need 3e-6
EXTREME = 2e-3  # and 5e-4 at the largest scores and the lowest temperature

Slip = Mapping[str, int]
"""For each of a function's mistakes, the way in which to make it: from 1, or 0 for not at all."""
Cases = Callable[[Draw], Iterable["Given"]]


class Given:
    """One call's arguments, in order, and how to judge its result.

    note: what is special about them, for the learner
    unit: a name and a number, of which the result is shown as a multiple
    earlier: arguments for a first call, whose objects are then overwritten with these
    comparison, data: a key of `judge.compare.COMPARISONS`, and what that needs
    repeats, tolerate, measure: see `core.protocol.Call`
    """

    def __init__(
        self,
        *arguments: object,
        note: str = "",
        unit: tuple[str, float] | None = None,
        earlier: tuple[object, ...] = (),
        comparison: str = "close",
        data: Any = None,
        repeats: int = 0,
        tolerate: str = "",
        measure: bool = False,
    ) -> None:
        self.arguments, self.note, self.unit, self.earlier = arguments, note, unit, earlier
        self.comparison, self.data = comparison, data
        self.repeats, self.tolerate, self.measure = repeats, tolerate, measure


@dataclass(frozen=True)
class Recipe:
    """A check, and how to make its cases. Those of the docstring come from its doctest."""

    check: Check
    cases: Cases | None = None
    rounds: int = 0
    edge: bool = False
    trap: str = ""
    tolerance: float = ORDINARY
    gradient: bool = True
    from_docstring: bool = False


@dataclass
class Function:
    """The checks and mistakes of the solution's function of this name."""

    name: str
    _: KW_ONLY
    points: float
    differentiate: tuple[str, ...] = ()  # the arguments that need gradients
    changes: tuple[str, ...] = ()  # the arguments that it is meant to change
    recipes: list[Recipe] = field(default_factory=list)
    known_mistakes: list[Mistake] = field(default_factory=list)
    wrong: Callable[..., object] | None = None

    def check(
        self,
        title: str,
        weight: float,
        *,
        hidden: bool = False,
        rounds: int = 1,
        edge: bool = False,
        trap: str = "",
        tolerance: float = ORDINARY,
        gradient: bool = True,
    ) -> Callable[[Cases], Cases]:
        """Decorate a generator of `Given`s.

        It runs `rounds` times from a public key, the first of them tiny, and from the secret seed
        once less, but at least once. A check on unusual input is an `edge`; one with a `trap` is
        too, and names that mistake when an answer fails nowhere else.
        `gradient=False` spares the backward pass.
        """

        def add(cases: Cases) -> Cases:
            check = Check(title, weight, hidden)
            unusual = edge or bool(trap)
            self.recipes.append(Recipe(check, cases, rounds, unusual, trap, tolerance, gradient))
            return cases

        return add

    def check_docstring(self, weight: float = 1) -> None:
        check = Check("Gives the docstring's example", weight, hidden=False)
        self.recipes.append(Recipe(check, edge=True, from_docstring=True))

    def check_rules(self, title: str, weight: float, *rules: str) -> None:
        """A check on every call that is made. `rules` are keys of `judge.rules.RULES`."""
        self.recipes.append(Recipe(Check(title, weight, hidden=False, rules=rules)))

    def check_gradient(self, weight: float) -> None:
        self.check_rules("Autograd gives the right gradient", weight, "gradient")

    def check_by_hand(self, weight: float) -> None:
        self.check_rules("Works by hand, without autograd", weight, "by-hand")

    def check_conventions(self, weight: float = 1, *more_rules: str) -> None:
        title = "Returns the stated type, and leaves its arguments unchanged"
        self.check_rules(title, weight, "types", "unchanged", *more_rules)

    def check_no_memory(self, inputs: Callable[[Draw], Given], weight: float = 1) -> None:
        """`inputs` must give the same shapes each time that it gets a tiny draw."""

        @self.check("Keeps nothing from an earlier call", weight, hidden=True, trap="stale-cache")
        def _(draw: Draw) -> Iterable[Given]:
            public, draw.tiny = draw.tiny, True
            earlier, given = inputs(draw), inputs(draw)
            given.earlier = earlier.arguments
            given.note = "objects that an earlier call got with other contents"
            yield given
            if public and any(isinstance(argument, int | float) for argument in given.arguments):
                given = inputs(draw)
                given.earlier = tuple(map(_nudged, given.arguments))
                given.note = "data that an earlier call got with other settings"
                yield given

    def mistakes[Wrong: Callable[..., object]](
        self, *mistakes: Mistake
    ) -> Callable[[Wrong], Wrong]:
        """Decorate an implementation that takes a `Slip`, then the function's own arguments."""
        self.known_mistakes += mistakes

        def add(wrong: Wrong) -> Wrong:
            self.wrong = wrong
            return wrong

        return add


def _nudged(argument: object) -> object:
    if isinstance(argument, bool):
        return not argument
    if isinstance(argument, int):
        return argument + 1
    return argument / 2 if isinstance(argument, float) else argument
