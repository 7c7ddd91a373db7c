# Model-written answers, from the stub's docstring alone.

# %% right | max with zero
def inclusion_probability(distance: int, window: int) -> float:
    return max(0.0, (window - distance + 1) / window)


# %% right | an early return of the integer 0
def inclusion_probability(distance, window):
    if distance > window:
        return 0
    return 1 - (distance - 1) / window


# %% right | counts the radii that reach
def inclusion_probability(distance, window):
    return sum(radius >= distance for radius in range(1, window + 1)) / window


# %% right | through a Fraction, with an assert
from fractions import Fraction


def inclusion_probability(distance, window):
    assert distance >= 1 and window >= 1
    return float(Fraction(len(range(distance, window + 1)), window))


# %% right | NumPy's float64, which is a Python float
import numpy as np


def inclusion_probability(distance: int, window: int) -> float:
    return np.mean(np.arange(1, window + 1) >= distance)


# %% right | float32 tensor and item, with a print
import torch


def inclusion_probability(distance, window):
    p = torch.tensor((window - distance + 1) / window).clamp(0, 1)
    print(p)
    return p.item()


# %% wrong off-by-one | the + 1 is missing
def inclusion_probability(distance, window):
    return max(0.0, (window - distance) / window)


# %% wrong off-by-one | counts radii strictly beyond the distance
def inclusion_probability(distance, window):
    return len([r for r in range(1, window + 1) if r > distance]) / window


# %% wrong off-by-one | >= in the guard loses the last distance
def inclusion_probability(distance: int, window: int) -> float:
    if distance >= window:
        return 0.0
    return (window - distance + 1) / window


# %% wrong not-clamped | the bare formula
def inclusion_probability(distance, window):
    return (window - distance + 1) / window


# %% wrong not-clamped | clamps the wrong end
def inclusion_probability(distance, window):
    return min(1.0, 1 - (distance - 1) / window)


# %% wrong off-by-one, not-clamped | a bare linear decay
def inclusion_probability(distance, window):
    return 1 - distance / window


# %% wrong | harmonic weights
def inclusion_probability(distance: int, window: int) -> float:
    return 1 / distance if distance <= window else 0.0


# %% wrong | rounds to two places
def inclusion_probability(distance, window):
    return round(max(0, window - distance + 1) / window, 2)


# %% wrong | near miss of not-clamped: abs beyond the window
def inclusion_probability(distance, window):
    return abs(window - distance + 1) / window


# %% wrong | a constant: the docstring's value
def inclusion_probability(distance, window):
    return 0.75


# %% right | counts radii
def inclusion_probability(distance, window):
    return sum(r >= distance for r in range(1, window + 1)) / window


# %% right | length of a range
def inclusion_probability(distance, window):
    return len(range(distance, window + 1)) / window


# %% right | exact fraction
from fractions import Fraction


def inclusion_probability(distance, window):
    p = 1 - Fraction(distance - 1, window)
    return float(max(p, 0))


# %% right | cached, integer 0 beyond
import functools


@functools.lru_cache(maxsize=None)
def reach(d, w):
    return 0 if d > w else (w - d + 1) / w


def inclusion_probability(distance, window):
    return reach(distance, window)


# %% right | np.clip
import numpy as np


def inclusion_probability(distance, window):
    return np.clip((window - distance + 1) / window, 0, 1).item()


# %% wrong off-by-one | strict comparison
def inclusion_probability(distance, window):
    return sum(r > distance for r in range(1, window + 1)) / window


# %% wrong off-by-one | forgets the 1
from fractions import Fraction


def inclusion_probability(distance, window):
    p = 1 - Fraction(distance, window)
    return float(max(p, 0))


# %% wrong off-by-one | range end
def inclusion_probability(distance, window):
    return len(range(distance, window)) / window


# %% wrong not-clamped | bare formula
def inclusion_probability(distance, window):
    return (window + 1 - distance) / window


# %% wrong not-clamped | clamps the wrong end
def inclusion_probability(distance, window):
    return min(1.0, 1 - (distance - 1) / window)


# %% wrong not-clamped off-by-one | both
def inclusion_probability(distance, window):
    return 1 - distance / window


# %% wrong off-by-one | zero at the window's edge
import functools


@functools.lru_cache(maxsize=None)
def reach(d, w):
    return 0 if d >= w else (w - d + 1) / w


def inclusion_probability(distance, window):
    return reach(distance, window)


# %% wrong | rounded to three places
import numpy as np


def inclusion_probability(distance, window):
    return np.clip((window - distance + 1) / window, 0, 1).round(3).item()


# %% wrong | cache keyed on distance only
SEEN = {}


def inclusion_probability(distance, window):
    return SEEN.setdefault(distance, max(0, window - distance + 1) / window)


# %% right | counts radii
import torch


def inclusion_probability(distance, window):
    return sum(r >= distance for r in range(1, window + 1)) / window


# %% right | int 0 and 1 at the ends
import torch


def inclusion_probability(distance, window):
    if distance > window:
        return 0
    return 1 if distance == 1 else 1 - (distance - 1) / window
