"""What `check --watch` shows from one save to the next."""

from embedgrade.core.settings import Settings
from embedgrade.course import SOLUTIONS, load_course
from embedgrade.learner import selfcheck


def test_a_rival_copy_is_flagged_at_once_and_stays_flagged(tmp_path, monkeypatch):
    saves = {
        "lookup.py": (SOLUTIONS / "lookup.py").read_bytes(),
        "old.py": b"def one_hot(ids, vocab_size): return ids",
        "sgns.py": b"def sgns_loss(*arguments): return 0",
    }
    saving = ((tmp_path / name).write_bytes(content) for name, content in saves.items())
    monkeypatch.setattr(selfcheck, "_saves", lambda root: saving)
    course = load_course(Settings())
    with selfcheck.self_checker(course, Settings()) as grader:
        verdicts = selfcheck.on_every_save(tmp_path, grader, course, ["one_hot", "sgns_loss"])
        assert [len(verdict.flags) for verdict in verdicts] == [0, 1, 1]
