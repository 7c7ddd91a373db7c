"""Measure the labs' training and search with the course's solutions, beside gensim.

python -m benchmarks.labs CORPUS ANALOGIES RETRIEVAL_DIR
"""

import argparse
import json
import math
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
from torch import Tensor

from embedgrade.core.settings import Settings
from embedgrade.core.unpack import read_folder
from embedgrade.course import SOLUTIONS, load_course
from embedgrade.labs import analogies, counting, search, skipgram, vocabulary
from embedgrade.labs.bench import Bench
from embedgrade.labs.catalogue import Options
from embedgrade.labs.own import Own
from embedgrade.labs.pace import Pace
from embedgrade.labs.queries import read_task
from embedgrade.loader.answers import find_answers

DIM, EPOCHS = 100, 5
GENSIM_PYTHON = Path(__file__).parents[1] / ".venv-colab/bin/python"


@contextmanager
def timed(title: str) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"{title}: {time.process_time() - start:.1f} s of CPU", flush=True)


def train_gensim(trainer: skipgram.SkipGram, seed: int) -> Tensor:
    options = {
        "vector_size": DIM,
        "window": skipgram.WINDOW,
        "negative": skipgram.NEGATIVES,
        "min_count": vocabulary.MIN_COUNT,
        "sample": skipgram.THRESHOLD,
        "epochs": EPOCHS,
        "seed": seed,
    }
    request = json.dumps([trainer.texts, list(trainer.vocabulary.stoi), options])
    command = [GENSIM_PYTHON, Path(__file__).with_name("gensim_skipgram.py")]
    table, cpu_seconds = json.loads(subprocess.check_output(command, input=request, text=True))
    print(f"gensim: {cpu_seconds:.1f} s of CPU", flush=True)
    return torch.tensor(table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("corpus", "analogies", "retrieval"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    seed = arguments.seed
    if not GENSIM_PYTHON.exists():
        parser.error("gensim needs Python 3.13: run .ci/colab-environment first")

    torch.set_num_threads(1)
    course = load_course(Settings())
    own = Own(find_answers(read_folder(SOLUTIONS), course.homes), course.functions)
    pace = Pace(math.inf, lambda title, done: None)
    options = Options(corpus=arguments.corpus, dim=DIM, epochs=EPOCHS, seed=seed)
    bench = Bench(own, pace, options, Path())
    questions = analogies.read_questions(arguments.analogies)
    task = read_task(arguments.retrieval, "")
    corpus = bench.corpus()
    trainer = bench.skipgram(corpus.word_lists)
    stoi = trainer.vocabulary.stoi
    print(f"{corpus}, and a vocabulary of {len(stoi):,}")

    with timed("SGNS, two runs and their alignment"):
        spaces = search.train_spaces(bench, trainer.texts)
    tables = {"SGNS, run A": spaces.a, "SGNS, run B": spaces.b}
    tables["gensim"] = train_gensim(trainer, seed)
    with timed("Counting"):
        counts = counting.count_pairs(own, pace, trainer.texts, trainer.vocabulary)
    with timed("GloVe"):
        tables["GloVe"], _ = counting.train_glove(own, pace, counts, DIM, seed)
    with timed("PCA"):
        tables["PCA"] = counting.compress_counts(own, pace, counts, DIM)

    answers = analogies.ask(bench, analogies.answerable(questions, stoi), tables, stoi)
    for kind in dict.fromkeys([*(q.kind for q in answers if q.kind == "family"), None]):
        print(f"\nAnalogies, {kind or 'all'} ({sum(kind in (None, q.kind) for q in answers):,}):")
        for name in tables:
            print(f"  {name:<26}{analogies.accuracy(answers, name, kind):.1%}")
    rankings = search.search(bench, task, spaces)
    print(f"\n{task.origin} {len(task.queries):,} queries, {len(task.passages):,} passages:")
    for name in rankings.by_method:
        print(
            f"  {name:<26}MRR {rankings.mrr(name):.3f}  recall@10 {rankings.recall(name, 10):.3f}"
            f"  nDCG@10 {rankings.ndcg(name, 10):.3f}"
        )


if __name__ == "__main__":
    main()
