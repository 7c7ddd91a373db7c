"""Run the reference on a function's inputs, and so turn its checks into data."""

import doctest
import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial
from typing import Any

import msgspec
import torch

from embedgrade.authoring.draw import Draw
from embedgrade.authoring.patterns import PATTERNS
from embedgrade.authoring.spec import Function, Given, Recipe
from embedgrade.core.course import unknown
from embedgrade.core.errors import UserError
from embedgrade.core.plain import Token, encode
from embedgrade.core.protocol import Call, Observation, decode_observation
from embedgrade.core.suite import Case, Slips, Suite
from embedgrade.judge.compare import COMPARISONS
from embedgrade.judge.rules import RULES
from embedgrade.worker.observe import observe

_SIGNALLED = {"KeyboardInterrupt": KeyboardInterrupt, "SystemExit": SystemExit}
_AXES = re.compile(r"^ *(\w+(?:, \w+)*): \((\w+(?:, \w+)*),?\)", re.M)


def compile_suite(spec: Function, reference: Callable[..., object], all_public: bool) -> Suite:
    parameters = inspect.signature(reference).parameters
    if strange := [name for name in spec.differentiate + spec.changes if name not in parameters]:
        raise unknown(f"parameter of {spec.name}", strange[0], parameters)
    if strange := [rule for r in spec.recipes for rule in r.check.rules if rule not in RULES]:
        raise unknown("rule", strange[0], RULES)
    examples = list(_cases(spec, reference, "public"))
    shown = {bytes(case.request) for case in examples}

    @lru_cache(1)
    def secret_cases(seed: int) -> list[Case]:
        cases = _cases(spec, reference, f"secret {seed}")
        return [case for case in cases if bytes(case.request) not in shown]

    @cache  # on demand, since most answers need few of them and a right one needs none
    def outcome(slips: Slips, index: int) -> Observation:
        if not slips or spec.wrong is None:
            return examples[index].expected
        slip = dict.fromkeys((mistake.id for mistake in spec.known_mistakes), 0) | dict(slips)
        return _outcome(partial(spec.wrong, slip), examples[index].call, examples[index].comparison)

    checks = [recipe.check for recipe in spec.recipes]
    if all_public:
        checks = [msgspec.structs.replace(check, hidden=False) for check in checks]
    mistakes = {mistake.id: mistake for mistake in PATTERNS + spec.known_mistakes}
    axes = {
        name: axes.split(", ")
        for names, axes in _AXES.findall(reference.__doc__ or "")
        for name in names.split(", ")
    }
    return Suite(spec.name, spec.points, checks, examples, secret_cases, mistakes, outcome, axes)


def _cases(spec: Function, reference: Callable[..., object], key: str) -> Iterator[Case]:
    names = list(inspect.signature(reference).parameters)
    by_hand = any("by-hand" in recipe.check.rules for recipe in spec.recipes)
    for index, recipe in enumerate(spec.recipes):
        for given in _inputs(spec, recipe, reference, key):
            call = Call(
                dict(zip(names, map(_freeze, given.arguments), strict=False)),
                spec.differentiate if recipe.gradient and not given.earlier else (),
                spec.changes,
                dict(zip(names, map(_freeze, given.earlier), strict=False)),
                given.repeats,
                given.tolerate,
                given.measure,
                by_hand,
            )
            expected = _outcome(reference, call, given.comparison)
            failure = expected.failure or expected.backward_failure
            if failure and f"Raises {failure.kinds[0]}" not in (reference.__doc__ or ""):
                raise UserError(
                    f"The solution of {spec.name} raises {failure.kinds[0]} ({failure.message}) in "
                    f"the check {recipe.check.title!r}, and its docstring does not say so."
                )
            data, edge = _freeze(given.data), recipe.edge
            comparison, tolerance = given.comparison, recipe.tolerance
            yield Case(
                index, call, expected, comparison, data, tolerance, edge, recipe.trap, given.note,
                given.unit,
            )  # fmt: skip


def _inputs(
    spec: Function, recipe: Recipe, reference: Callable[..., object], key: str
) -> Iterable[Given]:
    public = key == "public"
    if recipe.from_docstring and public:
        yield from _docstring_calls(reference)
    for round_ in range(recipe.rounds - (not public and recipe.rounds > 1)):
        assert recipe.cases
        draw = Draw(f"{key}/{spec.name}/{recipe.check.title}/{round_}", public and round_ == 0)
        made = recipe.cases(draw)
        for given in made if isinstance(made, Iterable) else [None]:
            if not isinstance(given, Given):
                raise UserError(
                    f"The check {recipe.check.title!r} of {spec.name} must yield each input as "
                    "Given(...)."
                )
            if given.comparison not in COMPARISONS:
                raise unknown("comparison", given.comparison, COMPARISONS)
            yield given


def _docstring_calls(reference: Callable[..., object]) -> list[Given]:
    calls = []

    def record(*args: object, **kwargs: object) -> object:
        bound = inspect.signature(reference).bind(*args, **kwargs)
        if kwargs:
            bound.apply_defaults()
        calls.append(Given(*map(_freeze, bound.args), note="the docstring's example"))
        return reference(*args, **kwargs)

    names = reference.__globals__ | {reference.__name__: record}
    for example in doctest.DocTestParser().get_examples(reference.__doc__ or ""):
        exec(example.source, names)
    return calls


def _freeze(value: Any) -> Any:
    if isinstance(value, torch.Tensor):
        return value.numpy(force=True).copy()
    if isinstance(value, Token):
        return Token(value.kind, _freeze(value.content))
    if isinstance(value, tuple | set):
        items = sorted(value) if isinstance(value, set) else list(value)
        return Token(type(value).__name__, _freeze(items))
    if isinstance(value, list):
        return [_freeze(item) for item in value]
    if isinstance(value, dict):
        return {key: _freeze(item) for key, item in value.items()}
    return value


def _outcome(function: Callable[..., object], call: Call, comparison: str) -> Observation:
    """Observe in float64 throughout, and return what a worker's reply would decode to."""
    double = comparison != "identical"  # that one is about the dtypes too
    default = torch.get_default_dtype()
    torch.set_default_dtype(torch.float64)
    try:
        with torch.enable_grad():
            seen = observe(function, call, double=double)
    finally:
        torch.set_default_dtype(default)
    # A signal to this process is not what the function does, and must not be remembered as that.
    for failure in filter(None, (seen.failure, seen.backward_failure)):
        if stop := _SIGNALLED.get(failure.kinds[0]):
            raise stop
    return decode_observation(encode(seen))
