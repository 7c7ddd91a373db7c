"""The one folder that a learner's code may write to."""

import os
import uuid
from contextlib import suppress
from pathlib import Path

MAX_BYTES = 32 << 20
MAX_ENTRIES = 500


def clear(folder: Path) -> None:
    """Empty `folder`, whatever the depth and the modes of what was left in it."""
    while folder.is_dir() and (entries := list(os.scandir(folder))):
        for entry in entries:
            path = Path(entry)
            if not entry.is_dir(follow_symlinks=False):
                path.unlink()
                continue
            # Hoisting the children avoids the recursion and the path lengths that stop rmtree.
            path.chmod(0o700)
            for child in list(path.iterdir()):
                if child.is_dir() and not child.is_symlink():
                    child.chmod(0o700)
                child.rename(folder / uuid.uuid4().hex)
            path.rmdir()


def remove(folder: Path) -> None:
    with suppress(FileNotFoundError):  # a grader and its worker parent may both be at it
        clear(folder)
        folder.rmdir()


def overfull(folder: Path) -> bool:
    """Whether the limits are passed, or something has been put where it cannot be measured."""
    size = count = 0
    pending = [str(folder)]
    while pending:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    count += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if size > MAX_BYTES or count > MAX_ENTRIES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:
            return True
    return False
