"""A search task: passages, and queries whose right answers are known."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import msgspec

from embedgrade.core.course import unknown
from embedgrade.core.errors import UserError
from embedgrade.labs.corpus import MAX_CHARACTERS, Corpus, Text, read_text

_QUERY_WORDS = range(6, 31)
_MIN_QUERIES = 10


@dataclass(frozen=True)
class Query:
    text: Text
    grades: dict[str, int]  # by passage

    @property
    def relevant(self) -> list[str]:
        return [name for name, grade in self.grades.items() if grade > 0]


@dataclass(frozen=True)
class Task:
    origin: str  # a sentence for the page
    passages: dict[str, Text]
    queries: list[Query]


def hold_out(corpus: Corpus, number: int) -> tuple[Task, list[list[str]]]:
    """Take one sentence out of each of some passages, as a query for what is left of it.

    Also returns the text to train on, which holds no query.
    """
    seen = Counter(tuple(s.words) for passage in corpus.passages for s in passage)
    passages: dict[str, Text] = {}
    queries: list[Query] = []
    training = []
    for passage in corpus.passages:
        fit = [s for s in passage if len(s.words) in _QUERY_WORDS and seen[tuple(s.words)] == 1]
        text = Text.joined(passage)
        if fit and len(queries) < number:
            query = fit[len(fit) // 2]
            rest = Text.joined(sentence for sentence in passage if sentence is not query)
            if len(rest.words) >= 25:
                name, text = f"passage {len(queries)}", rest
                passages[name] = rest
                queries.append(Query(query, {name: 1}))
        training.append(text.words)
    if len(queries) < _MIN_QUERIES:
        raise UserError(
            f"Only {len(queries)} queries can be made from {corpus}, and this lab needs "
            f"{_MIN_QUERIES}. A query is a sentence of 6 to 30 words that occurs once."
        )
    origin = (
        f"Each query is a sentence taken out of a passage, from {corpus}. Its one right answer is "
        "the rest of that passage, though another might serve as well."
    )
    return Task(origin, passages, queries), training


class _Entry(msgspec.Struct):
    id: str | int
    text: str
    split: str | None = None


def read_task(folder: Path, split: str) -> Task:
    """passages.jsonl, queries.jsonl and qrels-SPLIT.tsv. Without a split: dev, or the first."""
    splits = sorted(path.stem.removeprefix("qrels-") for path in folder.glob("qrels-*.tsv"))
    if not splits:
        raise UserError(
            f"{folder} is not a folder with passages.jsonl, queries.jsonl and qrels-SPLIT.tsv."
        )
    split = split or ("dev" if "dev" in splits else splits[0])
    if split not in splits:
        raise unknown("split", split, splits)
    passages, texts = (_entries(folder / f"{n}.jsonl", split) for n in ("passages", "queries"))
    path = folder / f"qrels-{split}.tsv"
    grades: dict[str, dict[str, int]] = defaultdict(dict)
    for number, line in _lines(path):
        match [field.strip() for field in line.split("\t")]:
            case [query, passage, grade] if grade.isdecimal():
                if query not in texts or passage not in passages:
                    stranger = passage if query in texts else query
                    raise UserError(f"{path}, line {number}: {stranger} is not in split {split}.")
                grades[query][passage] = int(grade)
            case [_, _, _] if number == 1:
                continue
            case _:
                raise UserError(
                    f"{path}, line {number}: expected a query's ID, a passage's ID and a whole "
                    "number from 0 up, with tabs between them."
                )
    queries = [
        Query(texts[name], graded) for name, graded in grades.items() if any(graded.values())
    ]
    if not queries:
        raise UserError(f"{path} marks no passage as relevant.")
    return Task(f"The queries and judgments are split {split} of {folder.name}.", passages, queries)


def _entries(path: Path, split: str) -> dict[str, Text]:
    texts = {}
    for number, line in _lines(path):
        try:
            entry = msgspec.json.decode(line, type=_Entry)
        except msgspec.DecodeError as error:
            raise UserError(f"{path}, line {number}: {error}") from None
        if entry.split in (None, split):
            if str(entry.id) in texts:
                raise UserError(f"{path}, line {number}: the ID {entry.id} comes twice.")
            texts[str(entry.id)] = Text.of(entry.text)
    return texts


def _lines(path: Path) -> list[tuple[int, str]]:
    text = read_text(path)
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"{path} holds more than {MAX_CHARACTERS:,} characters.")
    return [(n, line) for n, line in enumerate(text.split("\n"), start=1) if line.strip()]
