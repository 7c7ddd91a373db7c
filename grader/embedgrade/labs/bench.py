"""What every lab is given."""

import random
from dataclasses import dataclass
from pathlib import Path

from embedgrade.labs.catalogue import Options
from embedgrade.labs.corpus import Corpus, read_corpus
from embedgrade.labs.own import Own
from embedgrade.labs.pace import Pace
from embedgrade.labs.skipgram import SkipGram
from embedgrade.labs.vocabulary import count_words


@dataclass(frozen=True)
class Bench:
    own: Own
    pace: Pace
    options: Options
    folder: Path  # for the files that it writes

    def corpus(self) -> Corpus:
        """With its passages shuffled, so that any part that time allows is a fair sample."""
        with self.pace.untimed("Reading the text"):
            corpus = read_corpus(self.options.corpus)
        random.Random(self.options.seed).shuffle(corpus.passages)
        return corpus

    def skipgram(self, texts: list[list[str]]) -> SkipGram:
        vocabulary, options = count_words(self.own, self.pace, texts), self.options
        return SkipGram(self.own, self.pace, texts, vocabulary, options.dim, options.epochs)
