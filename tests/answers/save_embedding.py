# Model-written answers, from the stub's docstring alone.
# %% right | one dict literal
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    torch.save(
        {
            "table": table.detach(),
            "stoi": stoi,
            "objective": objective,
            "normalised": normalised,
            "version": version,
        },
        path,
    )


# %% right | copies everything, and writes to an open file
import pathlib

import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = dict(version=version, normalised=normalised, objective=objective)
    saved["stoi"] = dict(stoi)
    saved["table"] = table.detach().cpu().clone()
    with pathlib.Path(path).open("wb") as file:
        torch.save(saved, file)


# %% right | writes beside the file, then renames
import pathlib

import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    keys = ("table", "stoi", "objective", "normalised", "version")
    values = (table.data, stoi, objective, normalised, version)
    torch.save(dict(zip(keys, values, strict=True)), f"{path}.tmp")
    pathlib.Path(f"{path}.tmp").replace(path)


# %% right | through a buffer, with the words in the order of their rows
import io
import pathlib

import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    with torch.no_grad():
        copy = table.clone()
    words = dict(sorted(stoi.items(), key=lambda item: item[1]))
    about = {"objective": objective, "normalised": normalised, "version": version}
    buffer = io.BytesIO()
    torch.save({"table": copy, "stoi": words, **about}, buffer)
    pathlib.Path(path).write_bytes(buffer.getvalue())


# %% right | removes the old file, and uses the format from before zip
import pathlib

import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    pathlib.Path(path).unlink(missing_ok=True)
    saved = {"table": table.detach().contiguous(), "stoi": stoi}
    saved.update(objective=objective, normalised=normalised, version=version)
    torch.save(saved, path, _use_new_zipfile_serialization=False)


# %% wrong table-only | the bare tensor
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    torch.save(table.detach(), path)


# %% wrong wrong-keys | American spelling
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.detach(),
        "stoi": stoi,
        "objective": objective,
        "normalized": normalised,
        "version": version,
    }
    torch.save(saved, path)


# %% wrong wrong-keys | an extra key
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.detach(),
        "stoi": stoi,
        "objective": objective,
        "normalised": normalised,
        "version": version,
        "dim": table.shape[1],
    }
    torch.save(saved, path)


# %% wrong ids-lost | a list of words
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.detach(),
        "stoi": list(stoi),
        "objective": objective,
        "normalised": normalised,
        "version": version,
    }
    torch.save(saved, path)


# %% wrong ids-lost | numbers the words anew
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.detach(),
        "stoi": {word: i for i, word in enumerate(stoi)},
        "objective": objective,
        "normalised": normalised,
        "version": version,
    }
    torch.save(saved, path)


# %% wrong table-normalised | reads the flag as an order
import torch
import torch.nn.functional as F


def save_embedding(path, table, stoi, objective, normalised, version):
    if normalised:
        table = F.normalize(table, dim=1)
    saved = {
        "table": table.detach(),
        "stoi": stoi,
        "objective": objective,
        "normalised": normalised,
        "version": version,
    }
    torch.save(saved, path)


# %% wrong dtype-changed | float32
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.detach().float(),
        "stoi": stoi,
        "objective": objective,
        "normalised": normalised,
        "version": version,
    }
    torch.save(saved, path)


# %% wrong dtype-changed | float16 to save space
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.detach().half(),
        "stoi": stoi,
        "objective": objective,
        "normalised": normalised,
        "version": version,
    }
    torch.save(saved, path)


# %% wrong not-detached | a clone keeps requires_grad
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.clone(),
        "stoi": stoi,
        "objective": objective,
        "normalised": normalised,
        "version": version,
    }
    torch.save(saved, path)


# %% wrong not-plain-data | a NumPy array
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.detach().numpy(),
        "stoi": stoi,
        "objective": objective,
        "normalised": normalised,
        "version": version,
    }
    torch.save(saved, path)


# %% wrong not-plain-data | pickle
import pathlib
import pickle


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.detach(),
        "stoi": stoi,
        "objective": objective,
        "normalised": normalised,
        "version": version,
    }
    with pathlib.Path(path).open("wb") as file:
        pickle.dump(saved, file)


# %% wrong wrong-path | always adds .pt
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.detach(),
        "stoi": stoi,
        "objective": objective,
        "normalised": normalised,
        "version": version,
    }
    torch.save(saved, path + ".pt")


# %% wrong wrong-path | adds .pt where it is missing
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.detach(),
        "stoi": stoi,
        "objective": objective,
        "normalised": normalised,
        "version": version,
    }
    torch.save(saved, path if path.endswith(".pt") else path + ".pt")


# %% wrong input-mutated | turns the caller's gradient off
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.requires_grad_(False),
        "stoi": stoi,
        "objective": objective,
        "normalised": normalised,
        "version": version,
    }
    torch.save(saved, path)


# %% wrong squeeze | squeezes the table
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.detach().squeeze(),
        "stoi": stoi,
        "objective": objective,
        "normalised": normalised,
        "version": version,
    }
    torch.save(saved, path)


# %% wrong not-detached, wrong-keys | the table as it is, and no version
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {"table": table, "stoi": stoi, "objective": objective, "normalised": normalised}
    torch.save(saved, path)


# %% wrong | keeps an old file
import pathlib

import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.detach(),
        "stoi": stoi,
        "objective": objective,
        "normalised": normalised,
        "version": version,
    }
    if not pathlib.Path(path).exists():
        torch.save(saved, path)


# %% wrong | works the flag out from the table
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": table.detach(),
        "stoi": stoi,
        "objective": objective,
        "normalised": bool(((table.norm(dim=1) - 1).abs() < 1e-4).all()),
        "version": version,
    }
    torch.save(saved, path)


# %% wrong | saves a constant
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    saved = {
        "table": torch.ones(1, 1),
        "stoi": {"a": 0},
        "objective": "sgns",
        "normalised": True,
        "version": "v2",
    }
    torch.save(saved, path)


# %% right | an atomic replace
import os
import tempfile

import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    record = dict(table=table.detach().cpu().clone(), stoi=dict(stoi), objective=objective)
    record.update(normalised=normalised, version=version)
    with tempfile.TemporaryDirectory(dir=os.path.dirname(os.path.abspath(path))) as folder:
        torch.save(record, os.path.join(folder, "draft.pt"))
        os.replace(os.path.join(folder, "draft.pt"), path)


# %% right | through a buffer
import io
import pathlib

import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    keys = "table stoi objective normalised version".split()
    buffer = io.BytesIO()
    torch.save(dict(zip(keys, (table.data, {**stoi}, objective, normalised, version))), buffer)
    pathlib.Path(path).write_bytes(buffer.getvalue())


# %% right | the fields of a dataclass
from dataclasses import dataclass

import torch


@dataclass
class Record:
    table: torch.Tensor
    stoi: dict
    objective: str
    normalised: bool
    version: str


def save_embedding(path, table, stoi, objective, normalised, version):
    record = Record(table.detach().contiguous(), dict(stoi), objective, normalised, version)
    torch.save(dict(vars(record)), path)


# %% right | sorts stoi by ID, in the legacy file format
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    record = {"version": version, "normalised": normalised, "objective": objective}
    record["stoi"] = dict(sorted(stoi.items(), key=lambda item: item[1]))
    record["table"] = table.detach().clone()
    with open(path, "wb") as file:
        torch.save(record, file, _use_new_zipfile_serialization=False)


# %% right | copies under no_grad, and reads it back
import torch


@torch.no_grad()
def save_embedding(path, table, stoi, objective, normalised, version):
    about = {"objective": objective, "normalised": normalised, "version": version}
    copy = torch.empty(table.shape, dtype=table.dtype).copy_(table)
    torch.save({"table": copy, "stoi": {w: int(i) for w, i in stoi.items()}} | about, path)
    assert len(torch.load(path, weights_only=True)) == 5


# %% wrong not-detached | clone alone
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    about = dict(objective=objective, normalised=normalised, version=version)
    torch.save(dict(table=table.cpu().clone(), stoi=dict(stoi), **about), path)


# %% wrong not-plain-data | a NumPy array
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    about = dict(objective=objective, normalised=normalised, version=version)
    torch.save(dict(table=table.detach().numpy(), stoi=dict(stoi), **about), path)


# %% wrong wrong-path | forces the suffix
import pathlib

import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    about = dict(objective=objective, normalised=normalised, version=version)
    name = pathlib.Path(path).with_suffix(".pt")
    torch.save(dict(table=table.detach(), stoi=dict(stoi), **about), name)


# %% wrong wrong-keys | spells a key with z
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    about = dict(objective=objective, normalized=normalised, version=version)
    torch.save(dict(table=table.detach(), stoi=dict(stoi), **about), path)


# %% wrong table-normalised | acts on the flag
import torch
import torch.nn.functional as F


def save_embedding(path, table, stoi, objective, normalised, version):
    rows = F.normalize(table, dim=1) if normalised else table
    about = dict(objective=objective, normalised=normalised, version=version)
    torch.save(dict(table=rows.detach(), stoi=dict(stoi), **about), path)


# %% wrong dtype-changed ids-lost | renumbers and casts
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    about = dict(objective=objective, normalised=normalised, version=version)
    ids = {word: i for i, word in enumerate(stoi)}
    torch.save(dict(table=table.detach().float(), stoi=ids, **about), path)


# %% wrong | appends to an old file, in the legacy format
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    record = dict(table=table.detach(), stoi=dict(stoi), objective=objective)
    record.update(normalised=normalised, version=version)
    with open(path, "ab") as file:
        torch.save(record, file, _use_new_zipfile_serialization=False)


# %% wrong | lower-cases the two strings
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    about = dict(objective=objective.lower(), normalised=normalised, version=version.lower())
    torch.save(dict(table=table.detach(), stoi=dict(stoi), **about), path)


# %% right | atomic replace from a temporary file
import os
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    import tempfile

    fd, tmp = tempfile.mkstemp(dir=os.path.dirname(os.path.abspath(path)))
    with os.fdopen(fd, "wb") as f:
        torch.save(
            dict(
                table=table.detach().clone(),
                stoi=dict(stoi),
                objective=objective,
                normalised=normalised,
                version=version,
            ),
            f,
        )
    os.replace(tmp, path)


# %% right | legacy format through a buffer, sorted stoi
import io
import torch


def save_embedding(path, table, stoi, objective, normalised, version):
    buf = io.BytesIO()
    torch.save(
        dict(
            table=table.detach().clone(),
            stoi=dict(sorted(stoi.items())),
            objective=objective,
            normalised=normalised,
            version=version,
        ),
        buf,
        _use_new_zipfile_serialization=False,
    )
    with open(path, "wb") as f:
        f.write(buf.getvalue())
