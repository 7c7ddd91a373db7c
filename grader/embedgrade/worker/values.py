"""Between plain data and the objects that a learner's function takes and returns."""

import random
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import msgspec
import numpy as np
import torch

from embedgrade.core.plain import NumpyArray, SparseTensor, Token, pack_object
from embedgrade.worker import training
from embedgrade.worker.checkpoints import Checkpoint

_BUILDERS: dict[str, Callable[[Any], object]] = {
    "tuple": tuple,
    "set": set,
    "random.Random": random.Random,
    "torch.Generator": lambda seed: torch.Generator().manual_seed(seed),
    "Fraction": Fraction,
    "file": lambda file: Checkpoint(**file),
    "requires_grad": torch.Tensor.requires_grad_,
    "with_gradient": lambda pair: training.with_gradient(*pair),
    "squared_error": lambda options: partial(training.squared_error, **options),
}
_IMMUTABLE = {int, float, str}
_MAX_ELEMENTS = 1 << 16
_OPTIMIZER = "torch.optim."


def build_arguments(plain: dict[str, Any], double: bool = False) -> dict[str, Any]:
    """An optimizer's `params` are the names of earlier arguments."""
    built: dict[str, Any] = {}
    for name, value in plain.items():
        if isinstance(value, Token) and value.kind.startswith(_OPTIMIZER):
            options = value.content | {"params": [built[key] for key in value.content["params"]]}
            built[name] = training.optimizer_class(value.kind.removeprefix(_OPTIMIZER))(**options)
        else:
            built[name] = build(value, double)
    return built


def build(plain: Any, double: bool = False) -> Any:
    """Make a fresh argument. `double` widens floats, for the reference."""
    if type(plain) in _IMMUTABLE:
        return plain
    if isinstance(plain, np.ndarray):
        wide = double and plain.dtype.kind == "f"
        return torch.from_numpy(plain.astype(np.float64) if wide else plain.copy())
    if isinstance(plain, Token):
        return _BUILDERS[plain.kind](build(plain.content, double))
    if isinstance(plain, list):
        return [build(item, double) for item in plain]
    if isinstance(plain, dict):
        return {key: build(item, double) for key, item in plain.items()}
    return plain


def overwrite(old: Any, new: Any) -> Any:
    """Give `old` the contents of `new`, in place where its type allows."""
    if isinstance(old, torch.Tensor) and old.shape == new.shape:
        with torch.no_grad():
            return old.copy_(new)
    if isinstance(old, list) and isinstance(new, list):
        old[:] = [*map(overwrite, old, new), *new[len(old) :]]
        return old
    if isinstance(old, tuple) and isinstance(new, tuple):
        return (*map(overwrite, old, new), *new[len(old) :])
    if isinstance(old, Checkpoint):
        return old.take_over(new)
    if isinstance(old, torch.optim.Optimizer):
        return old  # it holds the old tensors, and carries its state on
    if isinstance(old, dict):
        old.clear()
        old.update(new)
        return old
    return new


def generator_states(arguments: dict[str, Any]) -> list[object]:
    return [
        value.getstate() if isinstance(value, random.Random) else snapshot(value.get_state())
        for value in arguments.values()
        if isinstance(value, random.Random | torch.Generator)
    ]


def _describe(value: object) -> object:
    """Plain data for whatever msgspec does not know."""
    if isinstance(value, np.integer):  # first, since they come by the thousand
        return int(value)
    if isinstance(value, torch.Tensor):
        if value.numel() > _MAX_ELEMENTS:
            return pack_object(Token(f"tensor of shape {tuple(value.shape)}"))
        if value.layout != torch.strided:
            return pack_object(value.to_dense().numpy(force=True).view(SparseTensor))
        if value.is_complex():
            return pack_object(Token("complex tensor"))
        exact = value.float() if value.dtype == torch.bfloat16 else value
        return pack_object(exact.numpy(force=True))
    if isinstance(value, Checkpoint):
        return _describe(value.describe())
    if isinstance(value, Token):
        return pack_object(Token(value.kind, snapshot(value.content)))
    if isinstance(value, np.ndarray) and value.size <= _MAX_ELEMENTS:
        return pack_object(value.view(NumpyArray)) if value.dtype.kind in "biuf" else value.tolist()
    if isinstance(value, np.generic) and value.dtype.kind in "bfU":
        return value.item()
    for base in (int, float, str):
        if isinstance(value, base):
            return base(value)
    return pack_object(Token(type(value).__name__))


_encoder = msgspec.msgpack.Encoder(enc_hook=_describe)


def state(argument: object) -> object:
    """Something that differs once the argument has changed. Quicker than `snapshot`."""
    if type(argument) in _IMMUTABLE:
        return None
    if type(argument) is torch.Tensor:
        try:
            array = argument.numpy(force=True)
        except (TypeError, RuntimeError):  # it was turned into something that NumPy cannot hold
            return None
        return array.shape, array.size <= _MAX_ELEMENTS and array.tobytes()
    return snapshot(argument)


def snapshot(value: object) -> msgspec.Raw:
    """Encode any object as it is now."""
    try:
        return msgspec.Raw(_encoder.encode(value))
    except Exception:  # a list that holds itself, a tensor without storage, and so on
        return msgspec.Raw(_encoder.encode(pack_object(Token(type(value).__name__))))
