"""Text for the labs: a file of the learner's choice, or Python's own documentation strings."""

import ast
import gzip
import sysconfig
import unicodedata
import warnings
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import regex

from embedgrade.core.errors import UserError

MIN_WORDS = 2_000
MAX_CHARACTERS = 30_000_000
_PASSAGE_WORDS = 60
_SENTENCE_WORDS = 100
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:'\p{L}+)*")
_SENTENCE_END = regex.compile(r"""(?<=[.!?。।]["'”’)]?)\s+|\n\s*\n""")
_NOT_PROSE = {"site-packages", "dist-packages", "test", "tests", "idle_test", "encodings"}
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


@dataclass(frozen=True)
class Text:
    shown: str
    words: list[str]

    @staticmethod
    def of(text: str) -> "Text":
        return Text(text, words_of(text))

    @staticmethod
    def joined(parts: Iterable["Text"]) -> "Text":
        parts = list(parts)
        return Text(" ".join(p.shown for p in parts), [word for p in parts for word in p.words])


@dataclass(frozen=True)
class Corpus:
    name: str
    passages: list[list[Text]]  # each a few sentences that follow one another

    @property
    def word_lists(self) -> list[list[str]]:
        return [Text.joined(passage).words for passage in self.passages]

    @property
    def size(self) -> int:
        return sum(len(sentence.words) for passage in self.passages for sentence in passage)

    def __str__(self) -> str:
        return f"{self.size:,} words of {self.name}"


def normalised(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().replace("’", "'")


def words_of(text: str) -> list[str]:
    return _WORD.findall(normalised(text))


def read_text(path: Path) -> str:
    """A UTF-8 file, maybe gzipped, up to one character past the limit."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(
            path, "rt", encoding="utf-8-sig"
        ) as file:
            return str(file.read(MAX_CHARACTERS + 1))
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it as plain text in UTF-8.") from None
    except (OSError, EOFError, zlib.error) as error:
        raise UserError(f"Cannot read {path}: {getattr(error, 'strerror', '') or error}") from None


def read_corpus(path: Path | None) -> Corpus:
    if path is None:
        return make_corpus("the standard library's documentation strings", _docstrings())
    text = read_text(path)
    name = f"the start of {path.name}" if len(text) > MAX_CHARACTERS else path.name
    return make_corpus(name, [text])


def make_corpus(name: str, documents: Iterable[str]) -> Corpus:
    # Without its repeats, a passage that is held out cannot also be trained on.
    passages = {tuple(s.shown for s in p): p for text in documents for p in _passages(text)}
    corpus = Corpus(name, list(passages.values()))
    if corpus.size < MIN_WORDS:
        raise UserError(
            f"There are only {corpus}, without repeats. A lab needs {MIN_WORDS:,}, and does "
            "better with a few hundred thousand. Give a longer text with --corpus."
        )
    return corpus


def _passages(text: str) -> Iterator[list[Text]]:
    passage: list[Text] = []
    for sentence in _sentences(text):
        passage.append(sentence)
        if sum(len(each.words) for each in passage) >= _PASSAGE_WORDS:
            yield passage
            passage = []
    if passage:
        yield passage


def _sentences(text: str) -> Iterator[Text]:
    for sentence in _SENTENCE_END.split(text):
        pieces = sentence.split()
        # A text without punctuation is one endless sentence, which is cut into short ones.
        length = _PASSAGE_WORDS // 3 if len(pieces) > _SENTENCE_WORDS else _SENTENCE_WORDS
        cut = (Text.of(" ".join(pieces[i : i + length])) for i in range(0, len(pieces), length))
        yield from (piece for piece in cut if piece.words)


def _docstrings() -> Iterator[str]:
    """Read by parsing, since importing a module runs it."""
    root = Path(sysconfig.get_path("stdlib"))
    tops = [top for top in sorted(root.iterdir()) if top.name not in _NOT_PROSE]
    for path in (p for top in tops for p in [top, *sorted(top.rglob("*.py"))]):
        if path.suffix == ".py" and not _NOT_PROSE & set(path.relative_to(root).parts):
            with warnings.catch_warnings(action="ignore"):
                pending: list[ast.AST] = [ast.parse(path.read_bytes())]
            for node in pending:
                if isinstance(node, _DOCUMENTED):
                    pending += node.body
                    # What follows >>> is code, up to the next blank line.
                    yield regex.sub(r">>>.*(\n.+)*", "", ast.get_docstring(node) or "")
