# Model-written answers, from the stub's docstring alone.
# %% right | sorted IDs against a range
import torch


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    for key in ("table", "stoi", "objective", "normalised", "version"):
        if key not in saved:
            raise ValueError(f"missing key {key}")
    table, stoi = saved["table"], saved["stoi"]
    if sorted(stoi.values()) != list(range(len(table))):
        raise ValueError("the IDs do not match the rows")
    return table, stoi, {key: saved[key] for key in ("objective", "normalised", "version")}


# %% right | turns KeyError into ValueError, and compares sets and lengths
import torch


def load_embedding(path):
    saved = torch.load(path, map_location="cpu", weights_only=True)
    try:
        table, stoi = saved["table"], saved["stoi"]
        about = {key: saved[key] for key in ("version", "objective", "normalised")}
    except KeyError as error:
        raise ValueError(f"the file lacks {error}") from error
    if len(stoi) != table.shape[0] or set(stoi.values()) != set(range(table.shape[0])):
        raise ValueError("bad vocabulary")
    return table, stoi, about


# %% right | a match statement and a Counter
import collections

import torch


def load_embedding(path):
    match torch.load(path, weights_only=True):
        case {"table": table, "stoi": stoi, "objective": o, "normalised": n, "version": v}:
            if collections.Counter(stoi.values()) == collections.Counter(range(len(table))):
                return table, stoi, {"objective": o, "normalised": n, "version": v}
    raise ValueError(f"{path} is not an embedding")


# %% right | an open file and a subclass of ValueError
import pathlib

import torch


class BadEmbeddingError(ValueError):
    pass


def load_embedding(path):
    with pathlib.Path(path).open("rb") as file:
        saved = torch.load(file, weights_only=True)
    keys = {"table", "stoi", "objective", "normalised", "version"}
    if missing := keys - saved.keys():
        raise BadEmbeddingError(sorted(missing))
    about = {key: value for key, value in saved.items() if key in keys}
    table, stoi = about.pop("table"), about.pop("stoi")
    free = set(range(table.size(0)))
    for word, row in stoi.items():
        if row not in free:
            raise BadEmbeddingError(f"{word} has a bad ID")
        free.remove(row)
    if free:
        raise BadEmbeddingError("some rows have no word")
    return table, stoi, about


# %% right | imports load by name, and compares tensors
import torch
from torch import load

ABOUT = ["objective", "normalised", "version"]


def load_embedding(path):
    saved = load(path, weights_only=True)
    if not all(key in saved for key in ["table", "stoi", *ABOUT]):
        raise ValueError("a key is missing")
    ids = torch.tensor(list(saved["stoi"].values()), dtype=torch.long)
    if not torch.equal(ids.sort().values, torch.arange(len(saved["table"]))):
        raise ValueError("IDs must be 0..V-1")
    return saved["table"], saved["stoi"], {key: saved[key] for key in ABOUT}


# %% wrong unsafe-load | weights_only off
import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=False)
    if any(key not in saved for key in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    if sorted(stoi.values()) != list(range(len(table))):
        raise ValueError("bad IDs")
    return table, stoi, {key: saved[key] for key in ABOUT}


# %% wrong unsafe-load | as a fallback
import pickle

import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    try:
        saved = torch.load(path, weights_only=True)
    except pickle.UnpicklingError:
        saved = torch.load(path, weights_only=False)
    if any(key not in saved for key in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    if sorted(stoi.values()) != list(range(len(table))):
        raise ValueError("bad IDs")
    return table, stoi, {key: saved[key] for key in ABOUT}


# %% wrong ids-unchecked | checks the keys alone
import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(key not in saved for key in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    return table, stoi, {key: saved[key] for key in ABOUT}


# %% wrong ids-half-checked | the count
import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(key not in saved for key in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    if len(stoi) != len(table):
        raise ValueError("bad IDs")
    return table, stoi, {key: saved[key] for key in ABOUT}


# %% wrong ids-half-checked | the set of IDs
import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(key not in saved for key in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    if set(stoi.values()) != set(range(len(table))):
        raise ValueError("bad IDs")
    return table, stoi, {key: saved[key] for key in ABOUT}


# %% wrong ids-half-checked | against the number of words, not of rows
import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(key not in saved for key in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    if sorted(stoi.values()) != list(range(len(stoi))):
        raise ValueError("bad IDs")
    return table, stoi, {key: saved[key] for key in ABOUT}


# %% wrong missing-key-error | plain indexing
import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    table, stoi = saved["table"], saved["stoi"]
    if sorted(stoi.values()) != list(range(len(table))):
        raise ValueError("bad IDs")
    return table, stoi, {key: saved[key] for key in ABOUT}


# %% wrong missing-key-default | get for the description
import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(key not in saved for key in ("table", "stoi")):
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    if sorted(stoi.values()) != list(range(len(table))):
        raise ValueError("bad IDs")
    return table, stoi, {key: saved.get(key) for key in ABOUT}


# %% wrong extra-keys-kept | returns all that is left
import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(key not in saved for key in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    table, stoi = saved.pop("table"), saved.pop("stoi")
    if sorted(stoi.values()) != list(range(len(table))):
        raise ValueError("bad IDs")
    return table, stoi, saved


# %% wrong extra-keys-refused | wants exactly five keys
import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if set(saved) != {"table", "stoi", *ABOUT}:
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    if sorted(stoi.values()) != list(range(len(table))):
        raise ValueError("bad IDs")
    return table, stoi, {key: saved[key] for key in ABOUT}


# %% wrong ids-lost | numbers the words anew
import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(key not in saved for key in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    if sorted(stoi.values()) != list(range(len(table))):
        raise ValueError("bad IDs")
    return table, {word: i for i, word in enumerate(stoi)}, {key: saved[key] for key in ABOUT}


# %% wrong table-normalised | reads the flag as an order
import torch
import torch.nn.functional as F

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(key not in saved for key in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    if sorted(stoi.values()) != list(range(len(table))):
        raise ValueError("bad IDs")
    if saved["normalised"]:
        table = F.normalize(table, dim=1)
    return table, stoi, {key: saved[key] for key in ABOUT}


# %% wrong dtype-changed | float32
import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(key not in saved for key in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    if sorted(stoi.values()) != list(range(len(table))):
        raise ValueError("bad IDs")
    return table.float(), stoi, {key: saved[key] for key in ABOUT}


# %% wrong stale-cache | remembers each path
import functools

import torch

ABOUT = ("objective", "normalised", "version")


@functools.cache
def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(key not in saved for key in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    if sorted(stoi.values()) != list(range(len(table))):
        raise ValueError("bad IDs")
    return table, stoi, {key: saved[key] for key in ABOUT}


# %% wrong ids-unchecked, missing-key-error | checks nothing
import torch


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    about = {key: saved[key] for key in ("objective", "normalised", "version")}
    return saved["table"], saved["stoi"], about


# %% wrong | refuses IDs that are not in dict order
import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(key not in saved for key in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    if list(stoi.values()) != list(range(len(table))):
        raise ValueError("bad IDs")
    return table, stoi, {key: saved[key] for key in ABOUT}


# %% wrong | takes a false flag for a missing key
import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if "table" not in saved or not all(saved.get(key) for key in ("stoi", *ABOUT)):
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    if sorted(stoi.values()) != list(range(len(table))):
        raise ValueError("bad IDs")
    return table, stoi, {key: saved[key] for key in ABOUT}


# %% wrong | turns the loader's error into ValueError
import pickle

import torch

ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    try:
        saved = torch.load(path, weights_only=True)
    except pickle.UnpicklingError as error:
        raise ValueError("unsafe file") from error
    if any(key not in saved for key in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    table, stoi = saved["table"], saved["stoi"]
    if sorted(stoi.values()) != list(range(len(table))):
        raise ValueError("bad IDs")
    return table, stoi, {key: saved[key] for key in ABOUT}


# %% wrong | a constant
import torch


def load_embedding(path):
    return torch.ones(1, 1), {"a": 0}, {"objective": "sgns", "normalised": True, "version": "v2"}


# %% right | structural pattern matching
import torch


def load_embedding(path):
    match torch.load(path, weights_only=True):
        case {"table": table, "stoi": stoi, "objective": o, "normalised": n, "version": v}:
            if sorted(stoi.values()) == list(range(len(table))):
                return table, stoi, {"objective": o, "normalised": n, "version": v}
    raise ValueError("not an embedding file")


# %% right | itemgetter and Counter, from a buffer
import collections
import io
import operator
import pathlib

import torch


ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(io.BytesIO(pathlib.Path(path).read_bytes()), weights_only=True)
    try:
        table, stoi, *rest = operator.itemgetter("table", "stoi", *ABOUT)(saved)
    except KeyError as error:
        raise ValueError(f"no key {error}") from error
    if collections.Counter(stoi.values()) != collections.Counter(range(table.size(0))):
        raise ValueError("stoi does not fit")
    return table, stoi, dict(zip(ABOUT, rest))


# %% right | a subclass of ValueError, ticking IDs off
import torch


ABOUT = ("objective", "normalised", "version")


class BadEmbedding(ValueError):
    pass


def load_embedding(path):
    with open(path, "rb") as file:
        saved = torch.load(file, map_location="cpu", weights_only=True)
    if not saved.keys() >= {"table", "stoi", *ABOUT}:
        raise BadEmbedding("a key is missing")
    free = set(range(len(saved["table"])))
    for word, i in saved["stoi"].items():
        if i not in free:
            raise BadEmbedding(f"bad ID for {word!r}")
        free.remove(i)
    if free:
        raise BadEmbedding("rows without a word")
    return saved["table"], saved["stoi"], {k: v for k, v in saved.items() if k in ABOUT}


# %% right | a dataclass that validates itself
from dataclasses import dataclass

import numpy as np
import torch


ABOUT = ("objective", "normalised", "version")


@dataclass
class Record:
    table: torch.Tensor
    stoi: dict
    objective: str
    normalised: bool
    version: str

    def __post_init__(self):
        if not np.array_equal(np.sort(list(self.stoi.values())), np.arange(len(self.table))):
            raise ValueError("stoi does not fit")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    try:
        record = Record(**{k: v for k, v in saved.items() if k in Record.__annotations__})
    except TypeError as error:
        raise ValueError(str(error)) from None
    return record.table, record.stoi, {k: getattr(record, k) for k in ABOUT}


# %% right | pops with a sentinel; size and set
import torch


ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved, absent = torch.load(path, weights_only=True), object()
    about = {k: saved.pop(k, absent) for k in ("table", "stoi", *ABOUT)}
    if any(value is absent for value in about.values()):
        raise ValueError("a key is missing")
    table, stoi = about.pop("table"), about.pop("stoi")
    if len(stoi) != len(table) or {*stoi.values()} != {*range(len(table))}:
        raise ValueError("stoi does not fit")
    return table, stoi, about


# %% wrong unsafe-load | falls back on the full loader
import pickle

import torch


ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    try:
        saved = torch.load(path, weights_only=True)
    except pickle.UnpicklingError:
        saved = torch.load(path, weights_only=False)
    if any(k not in saved for k in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    if sorted(saved["stoi"].values()) != list(range(len(saved["table"]))):
        raise ValueError("bad IDs")
    return saved["table"], saved["stoi"], {k: saved[k] for k in ABOUT}


# %% wrong ids-half-checked | a set hides an extra word with a repeated ID
import torch


ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(k not in saved for k in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    if set(saved["stoi"].values()) != set(range(len(saved["table"]))):
        raise ValueError("bad IDs")
    return saved["table"], saved["stoi"], {k: saved[k] for k in ABOUT}


# %% wrong missing-key-error | lets KeyError through
import torch


ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if sorted(saved["stoi"].values()) != list(range(len(saved["table"]))):
        raise ValueError("bad IDs")
    return saved["table"], saved["stoi"], {k: saved[k] for k in ABOUT}


# %% wrong extra-keys-kept | the rest is about
import torch


ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(k not in saved for k in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    if sorted(saved["stoi"].values()) != list(range(len(saved["table"]))):
        raise ValueError("bad IDs")
    return saved.pop("table"), saved.pop("stoi"), saved


# %% wrong extra-keys-refused | symmetric difference
import torch


ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if saved.keys() ^ {"table", "stoi", *ABOUT}:
        raise ValueError("wrong keys")
    if sorted(saved["stoi"].values()) != list(range(len(saved["table"]))):
        raise ValueError("bad IDs")
    return saved["table"], saved["stoi"], {k: saved[k] for k in ABOUT}


# %% wrong dtype-changed ids-unchecked | trusts stoi and casts
import torch


ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(k not in saved for k in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    return saved["table"].float(), saved["stoi"], {k: saved[k] for k in ABOUT}


# %% wrong | takes normalised=False for a missing key
import torch


ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(saved.get(k) is None or saved[k] is False for k in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    if sorted(saved["stoi"].values()) != list(range(len(saved["table"]))):
        raise ValueError("bad IDs")
    return saved["table"], saved["stoi"], {k: saved[k] for k in ABOUT}


# %% wrong stale-cache | caches by path
import functools

import torch


ABOUT = ("objective", "normalised", "version")


@functools.lru_cache(maxsize=None)
def load_embedding(path):
    saved = torch.load(path, weights_only=True)
    if any(k not in saved for k in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    if sorted(saved["stoi"].values()) != list(range(len(saved["table"]))):
        raise ValueError("bad IDs")
    return saved["table"], saved["stoi"], {k: saved[k] for k in ABOUT}


# %% wrong | turns the UnpicklingError into a ValueError
import pickle

import torch


ABOUT = ("objective", "normalised", "version")


def load_embedding(path):
    try:
        saved = torch.load(path, weights_only=True)
    except pickle.UnpicklingError as error:
        raise ValueError("unreadable file") from error
    if any(k not in saved for k in ("table", "stoi", *ABOUT)):
        raise ValueError("a key is missing")
    if sorted(saved["stoi"].values()) != list(range(len(saved["table"]))):
        raise ValueError("bad IDs")
    return saved["table"], saved["stoi"], {k: saved[k] for k in ABOUT}


# %% right | match statement, file object
import torch


def load_embedding(path):
    with open(path, "rb") as f:
        saved = torch.load(f, map_location="cpu", weights_only=True)
    match saved:
        case {"table": t, "stoi": s, "objective": o, "normalised": n, "version": v}:
            if len(s) == len(t) and set(s.values()) == set(range(len(t))):
                return t, s, dict(version=v, normalised=n, objective=o)
    raise ValueError


# %% right | ValueError subclass, Counter
import torch


def load_embedding(path):
    from collections import Counter

    class BadFile(ValueError):
        pass

    d = torch.serialization.load(path, weights_only=True)
    try:
        table, stoi = d.pop("table"), d.pop("stoi")
        about = {k: d[k] for k in ("objective", "normalised", "version")}
    except KeyError as e:
        raise BadFile(str(e)) from e
    if Counter(stoi.values()) != Counter(range(len(table))):
        raise BadFile("IDs")
    return table, stoi, about
