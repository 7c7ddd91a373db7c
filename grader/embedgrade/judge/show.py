"""Plain data as short, printable text."""

from itertools import islice
from typing import Any

import numpy as np

from embedgrade.core.plain import NumpyArray, Token
from embedgrade.core.suite import Case

_ITEMS = 40
_LENGTH = 900


def show(value: Any, digits: int = 5) -> str:
    text = _show(value, digits, depth=0)
    return printable(text if len(text) <= _LENGTH else f"{text[:_LENGTH]}…")


def _show(value: Any, digits: int, depth: int) -> str:
    if isinstance(value, np.ndarray):
        kind = "array" if isinstance(value, NumpyArray) else "tensor"
        if not 0 < value.size <= 3 * _ITEMS:
            return f"<{kind} of shape {value.shape}>"
        return f"{kind}({_show(value.tolist(), digits, depth)})"
    if isinstance(value, Token):
        return _show_token(value, digits, depth)
    if isinstance(value, float):
        return repr(float(f"{value + 0:.{digits}g}"))
    if not isinstance(value, list | tuple | dict):
        return repr(value)[:_LENGTH]
    if depth > 5:
        return "…"
    shown = [
        f"{_show(item, digits, depth + 1)}: {_show(value[item], digits, depth + 1)}"
        if isinstance(value, dict)
        else _show(item, digits, depth + 1)
        for item in islice(value, _ITEMS)
    ]
    text = ", ".join(shown + ["…"] * (len(value) > _ITEMS))[: 2 * _LENGTH]
    return f"{{{text}}}" if isinstance(value, dict) else f"[{text}]"


def _show_token(token: Token, digits: int, depth: int) -> str:
    if token.content is None:
        return f"<{token.kind[:80]}>"
    inner = _show(token.content, digits, depth + 1) if depth < 5 else "…"
    if token.kind == "tuple" and isinstance(token.content, list):
        return f"({inner[1:-1]}{',' * (len(token.content) == 1)})"
    if token.kind == "torch.Generator":
        return f"torch.Generator().manual_seed({inner})"
    return f"{token.kind}({inner})"


def printable(text: str) -> str:
    """Without the control characters that could redraw a terminal."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\n\t" else "\ufffd" for c in text)


def show_call(function: str, case: Case) -> str:
    arguments = [f"{name}={show(value, 7)}" for name, value in case.call.arguments.items()]
    if len(line := f"{function}({', '.join(arguments)})") <= 72:
        return line
    return "\n".join([f"{function}(", *(f"    {argument}," for argument in arguments), ")"])


def show_result(value: Any, case: Case) -> str:
    """A single number is shown bare, and as a multiple of the case's unit where that is exact."""
    if not (isinstance(value, np.ndarray) and value.shape == ()):
        return show(value)
    text = show(value.item())
    if case.unit and np.isfinite(value):
        name, size = case.unit
        multiple = float(value) / size
        if 0.01 < abs(multiple) < 1e6 and abs(multiple - round(multiple, 2)) < 1e-4:
            factor = f"{round(multiple, 2):g}·"
            text += f" = {'' if factor == '1·' else factor}{name}"
    return text
