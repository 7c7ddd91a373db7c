"""Make one call and record what happened. The reference and the mistakes go through this too."""

from collections.abc import Callable, Container
from contextlib import nullcontext, suppress
from typing import Any

import torch

from embedgrade.core.plain import leaves
from embedgrade.core.protocol import Call, Observation
from embedgrade.worker.conduct import BuiltTensors, watch_autograd
from embedgrade.worker.failures import describe_failure, list_exception_types
from embedgrade.worker.values import build_arguments, generator_states, overwrite, snapshot, state

_REPLAYS = 3


def observe(
    function: Callable[..., object], call: Call, files: Container[str] = (), double: bool = False
) -> Observation:
    """`files` are those whose lines a failure may point to. Running out of memory is raised."""
    seen = Observation()
    arguments = _prepare(call, call.earlier or call.arguments, double)
    trained = [name for name, a in arguments.items() if getattr(a, "requires_grad", False)]
    before, inputs = {}, {}
    try:
        if call.earlier:
            with suppress(Exception):  # only the second call is judged
                function(*arguments.values())
            fresh = _prepare(call, call.arguments, double)
            arguments = {name: overwrite(arguments[name], fresh[name]) for name in fresh}
        inputs = {k: t for n in call.differentiate for k, t in leaves(arguments[n], n)}
        before = {n: state(a) for n, a in arguments.items() if n not in call.changes}
        with watch_autograd() if call.by_hand else nullcontext(()) as passes:
            value = _evaluate(function, call, arguments, seen, double)
        seen.value, seen.autograd = snapshot(value), bool(passes)
        seen.is_tuple = isinstance(value, tuple)
        seen.final = {name: snapshot(arguments[name]) for name in call.changes}
    except BaseException as error:
        seen.failure, value = describe_failure(error, files), None
    seen.changed = [name for name in before if state(arguments[name]) != before[name]]
    seen.changed += [name for name in trained if not arguments[name].requires_grad]
    if call.differentiate and isinstance(value, torch.Tensor) and value.requires_grad:
        try:
            seen.gradients = _gradients(value, inputs)
        except BaseException as error:
            seen.backward_failure = describe_failure(error, files)
    return seen


def _prepare(call: Call, plain: dict[str, Any], double: bool) -> dict[str, Any]:
    arguments = build_arguments(plain, double)
    for name in call.differentiate:
        arguments[name] = _tracked(arguments[name])
    return arguments


def _tracked(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_tracked, value))
    # Not a leaf, so that changing it in place is seen as a change and not as torch's error.
    return value.requires_grad_().clone()


def _evaluate(
    function: Callable[..., object],
    call: Call,
    arguments: dict[str, Any],
    seen: Observation,
    double: bool,
) -> object:
    if call.measure:
        with BuiltTensors(arguments.values()) as built:
            value = function(*arguments.values())
        seen.built = built.elements
        return value
    if not call.repeats:
        return function(*arguments.values())
    start = generator_states(arguments)
    draws = _draw(function, arguments, call.repeats, call.tolerate)
    seen.generator_idle = generator_states(arguments) == start
    fresh = build_arguments(call.arguments, double)
    replay = _draw(function, fresh, min(call.repeats, _REPLAYS), call.tolerate)
    seen.replay_differs = replay != draws[:_REPLAYS]
    return draws


def _draw(
    function: Callable[..., object], arguments: dict[str, Any], times: int, tolerate: str
) -> list[object]:
    draws: list[object] = []
    for _ in range(times):
        try:
            draws.append(snapshot(function(*arguments.values())))
        except Exception as error:
            if tolerate not in list_exception_types(error):
                raise
            draws.append(tolerate)
    return draws


def _gradients(value: torch.Tensor, inputs: dict[str, torch.Tensor]) -> dict[str, Any]:
    # Unequal weights tell the entries of a result apart. Backward of a sum is also spared the
    # half second of imports that the first backward(gradient) costs.
    if value.numel() > 1:
        value = (value * torch.arange(1, value.numel() + 1).view(value.shape)).sum()
    gradients = torch.autograd.grad(value, list(inputs.values()), allow_unused=True)
    return {n: snapshot(g) for n, g in zip(inputs, gradients, strict=True) if g is not None}
