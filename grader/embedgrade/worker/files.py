"""The files that a confined worker may open, as a Landlock ruleset."""

import ctypes
import sys
import sysconfig
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from landlock import FSAccess, LandlockError, Ruleset, landlock_abi_version

_PACKAGE = Path(__file__).resolve().parents[1]
_SYSTEM = (
    "/lib /lib64 /usr/lib /usr/lib64 /etc/ld.so.cache /dev/urandom /proc/cpuinfo "
    "/sys/devices/system/cpu"
)


def available() -> bool:
    ctypes.set_errno(0)  # the library takes any leftover errno for a failure
    try:
        return bool(landlock_abi_version() >= 1)
    except LandlockError:
        return False


def ruleset(scratch: str, private: list[str]) -> Ruleset:
    ctypes.set_errno(0)
    rules = Ruleset()
    roots = _library_roots()
    # Every installed copy of this package holds solutions and checks.
    copies = [f"{prefix}embedgrade*" for prefix in ("", "python*/*-packages/", "*-packages/")]
    secrets = {_PACKAGE, *(Path(path).resolve() for path in private)}
    secrets |= {found.resolve() for root in roots for copy in copies for found in root.glob(copy)}
    for root in roots:
        if root.is_dir():
            rules.allow(root, rules=FSAccess.READ_DIR)
        rules.allow(*_all_but(root, secrets), rules=FSAccess.READ_FILE)
    ordinary = FSAccess.READ_FILE | FSAccess.WRITE_FILE | FSAccess.TRUNCATE
    rules.allow("/dev/null", rules=ordinary & rules.restrict_rules)
    ordinary |= FSAccess.READ_DIR | FSAccess.MAKE_REG | FSAccess.MAKE_DIR
    ordinary |= FSAccess.REMOVE_FILE | FSAccess.REMOVE_DIR | FSAccess.REFER  # to move files
    rules.allow(scratch, rules=ordinary & rules.restrict_rules)
    return rules


def _library_roots() -> set[Path]:
    """Not all of sys.path: an editable install or PYTHONPATH puts people's own work there."""
    roots = [*_SYSTEM.split(), sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib"]
    roots += [path for path in sys.path if path.endswith(("-packages", "lib-dynload"))]
    for spec in map(find_spec, ("torch", "numpy")):
        roots += (spec and spec.submodule_search_locations) or []
    return {Path(root).resolve() for root in roots if Path(root).exists()}


def _all_but(path: Path, secrets: set[Path]) -> Iterator[Path]:
    """Landlock can only allow, so list the siblings along the way to each secret."""
    if path in secrets:
        return
    inside = {secret for secret in secrets if secret.is_relative_to(path)}
    if not inside:
        yield path
        return
    for child in path.iterdir():
        if not child.is_symlink():  # a link's target is readable only if it is a library too
            yield from _all_but(child, inside)
