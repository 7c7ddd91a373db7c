"""Sample classes, packed as each LMS packs its download. Learner n has the number 48000 + n."""

import io
import zipfile
from datetime import datetime

WHEN = datetime(2026, 10, 3, 23, 41, 7)


def name(n):
    return f"Sample Learner {n}"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        for path, content in files.items():
            archive.writestr(zipfile.ZipInfo(path), content, method)
    return stream.getvalue()


def write(target, files):
    """As a zip or as a folder, by the target's suffix."""
    if target.suffix == ".zip":
        target.write_bytes(zipped(files))
        return target
    for path, content in files.items():
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        (target / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return target


def _flat(files):
    """An LMS that takes single files makes a learner zip any folder."""
    return {"work.zip": zipped(files)} if any("/" in path for path in files) else files


def canvas(works):
    return {
        f"learner{n}sample_{48000 + n}_{9_000_000 + 100 * n + i}_{path}": content
        for n, files in enumerate(works)
        for i, (path, content) in enumerate(_flat(files).items())
    }


def moodle(works):
    return _in_folders(works, lambda n: f"{name(n)}_{48000 + n}_assignsubmission_file/")


def blackboard(works):
    packed = {}
    for n, files in enumerate(works):
        head = f"Home_work 2_s_{48000 + n}_attempt_{WHEN:%Y-%m-%d-%H-%M-%S}"
        packed[f"{head}.txt"] = f"Name: {name(n)} (s_{48000 + n})\nAssignment: Home_work 2\n"
        packed |= {f"{head}_{path}": content for path, content in _flat(files).items()}
    return packed


def brightspace(works):
    packed = _in_folders(works, lambda n: f"{48000 + n}-88213 - {name(n)} - Oct 3, 2026 1141 PM/")
    return packed | {"index.html": "<html>"}


def gradescope(works):
    records = "".join(
        f"submission_{700 + n}:\n  :submitters:\n  - :name: {name(n)}\n    :sid: '00{48000 + n}'\n"
        f"    :email: s{n}@example.edu\n  :created_at: 2026-10-04 03:41:07.512340000 Z\n"
        "  :score: 0.0\n  :results:\n    tests: []\n  :history: []\n"
        for n in range(len(works))
    )
    packed = _in_folders(works, lambda n: f"assignment_3_export/submission_{700 + n}/")
    return packed | {"assignment_3_export/submission_metadata.yml": "---\n" + records}


def nbgrader(works):
    stamp = {"timestamp.txt": "2026-10-04 03:41:07.512340 UTC", "submission_secret.txt": "abc"}
    return _in_folders([files | stamp for files in works], lambda n: f"submitted/s{48000 + n}/hw2/")


def folders(works):
    return _in_folders(works, lambda n: f"{48000 + n}/")


def _in_folders(works, folder):
    return {
        folder(n) + path: content
        for n, files in enumerate(works)
        for path, content in files.items()
    }


# By the format's name: how it packs, and the ID that it gives learner n.
PACKERS = {
    "Canvas": (canvas, lambda n: f"{48000 + n}"),
    "Moodle": (moodle, lambda n: f"{48000 + n}"),
    "Blackboard": (blackboard, lambda n: f"s_{48000 + n}"),
    "Brightspace": (brightspace, lambda n: f"{48000 + n}-88213"),
    "Gradescope": (gradescope, lambda n: f"00{48000 + n}"),
    "nbgrader": (nbgrader, lambda n: f"s{48000 + n}"),
    "plain folders": (folders, lambda n: f"{48000 + n}"),
}
