"""Finding a person by an ID or a name as someone typed it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable


def loose_id(text: str) -> str:
    """An ID without what spreadsheets add or lose: case, marks before it, zeros, ".0"."""
    text = unicodedata.normalize("NFKC", text).casefold().strip().lstrip("'#")
    number = re.fullmatch(r"(\d+)(?:[.,]0+)?", text)
    return number[1].lstrip("0") or "0" if number else text


def loose_name(text: str) -> str:
    """A name's words in a fixed order, so that "Learner, Sample" is "Sample Learner"."""
    words = re.split(r"[\s,._]+", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(sorted(filter(None, words)))


def loose_title(text: str) -> str:
    """A title's letters and whole numbers, so that "lab_1" is "Lab 1" but "1.1" is not "11"."""
    return " ".join(re.findall(r"\d+|[^\W_]", unicodedata.normalize("NFKC", text).casefold()))


class Index[T]:
    """Things by their IDs. An exact ID wins over a loose one, so "007" and "7" stay apart."""

    def __init__(
        self, things: Iterable[tuple[Iterable[str], T]], loosen: Callable[[str], str] = loose_id
    ) -> None:
        self._loosen = loosen
        self._exact: dict[str, list[T]] = defaultdict(list)
        self._loose: dict[str, list[T]] = defaultdict(list)
        for keys, thing in things:
            exact = set(filter(None, keys))
            for key in exact:
                self._exact[key].append(thing)
            for key in set(map(loosen, exact)) - {""}:
                self._loose[key].append(thing)

    def find(self, key: str) -> list[T]:
        return self._exact.get(key) or self._loose.get(self._loosen(key), [])
