"""Analogy questions, and how a table of vectors answers them."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

from torch import Tensor

from embedgrade.core.errors import UserError
from embedgrade.labs.bench import Bench
from embedgrade.labs.corpus import normalised, read_text

TOP = 5
_QUESTIONS_PER_KIND = 60
# Model-written pairs, for technical text and for stories. A text is asked those that it knows.
_PAIRS = {
    "opposites": "read:write encode:decode input:output start:end first:last left:right get:set "
    "true:false open:close lower:upper before:after good:bad day:night old:young up:down",
    "plurals": "file:files line:lines argument:arguments method:methods name:names value:values "
    "byte:bytes object:objects day:days eye:eyes horse:horses tree:trees bird:birds hand:hands",
    "-ing forms": "read:reading write:writing use:using call:calling run:running parse:parsing "
    "create:creating look:looking go:going sit:sitting walk:walking fly:flying",
    "male and female": "man:woman king:queen boy:girl father:mother son:daughter he:she his:her "
    "brother:sister prince:princess husband:wife",
}


@dataclass(frozen=True)
class Question:
    """`a` is to `b` as `c` is to `d`."""

    kind: str
    a: str
    b: str
    c: str
    d: str

    @property
    def words(self) -> list[str]:
        return [self.a, self.b, self.c, self.d]

    def __str__(self) -> str:
        return f"{self.b} − {self.a} + {self.c}"


Answers = dict[Question, dict[str, list[str]]]
"""For each question that was asked, each method's best words."""


def read_questions(path: Path) -> list[Question]:
    """A line `: kind` starts a section, and every other line holds the four words."""
    questions, kind = [], "analogies"
    for number, line in enumerate(normalised(read_text(path)).splitlines(), start=1):
        if line.startswith(":"):
            kind = line[1:].strip()
        elif len(words := line.split()) == 4 and len(set(words)) > 1:
            questions.append(Question(kind, *words))
        elif words:
            raise UserError(
                f"{path}, line {number}: expected four words, such as `man woman king queen`."
            )
    return questions


def built_in_questions(stoi: Mapping[str, int]) -> list[Question]:
    questions = []
    for kind, text in _PAIRS.items():
        pairs = [pair.split(":") for pair in text.split()]
        every = [Question(kind, *one, *other) for one, other in permutations(pairs, 2)]
        known = answerable(every, stoi)
        questions += random.Random(0).sample(known, min(len(known), _QUESTIONS_PER_KIND))
    return questions


def answerable(questions: list[Question], stoi: Mapping[str, int]) -> list[Question]:
    return [q for q in dict.fromkeys(questions) if all(word in stoi for word in q.words)]


def ask(
    bench: Bench, questions: list[Question], tables: Mapping[str, Tensor], stoi: dict[str, int]
) -> Answers:
    shuffled = random.Random(0).sample(questions, len(questions))
    return {
        q: {
            name: list(bench.own.analogy(table, stoi, q.b, q.a, q.c, TOP))
            for name, table in tables.items()
        }
        for q in bench.pace.steps("Asking analogies", 0.08, shuffled)
    }


def accuracy(answers: Answers, method: str, kind: str | None = None, top: int = 1) -> float:
    hits = [q.d in given[method][:top] for q, given in answers.items() if kind in (None, q.kind)]
    return sum(hits) / len(hits)
