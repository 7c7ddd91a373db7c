"""The lab `word-vectors`: three ways to the same kind of table."""

import math
from collections import Counter
from typing import Any

import torch
from torch import Tensor

from embedgrade.core.errors import UserError
from embedgrade.core.files import write_atomically
from embedgrade.labs import analogies, counting
from embedgrade.labs.analogies import Answers, Question, accuracy
from embedgrade.labs.bench import Bench
from embedgrade.labs.corpus import words_of
from embedgrade.labs.page import Block, Cell, Page, Picture, Section, Table, marked
from embedgrade.labs.pictures import BLUE, GREY, ORANGE, curves, histograms, label_points, picture
from embedgrade.labs.skipgram import NEGATIVES, WINDOW, SkipGram, Trained
from embedgrade.labs.vocabulary import MAX_SIZE, MIN_COUNT, Vocabulary

SGNS, AVERAGED, GLOVE, PCA = "SGNS", "SGNS, averaged", "GloVe", "PCA of counts"
_PROBES = "king cat river bank file socket error integer thread read largest red"
_SHOWN = 6


def run(bench: Bench) -> Page:
    own, pace, options = bench.own, bench.pace, bench.options
    given = analogies.read_questions(options.analogies) if options.analogies else None
    corpus = bench.corpus()
    skipgram = bench.skipgram(corpus.word_lists)
    vocabulary, stoi = skipgram.vocabulary, skipgram.vocabulary.stoi
    probes = _probes(options.words, vocabulary)

    counts = counting.count_pairs(own, pace, skipgram.texts, vocabulary)
    codes = counting.compress_counts(own, pace, counts, options.dim)
    glove, glove_losses = counting.train_glove(own, pace, counts, options.dim, options.seed)
    del counts
    summed, averaged = skipgram.train(
        "Training SGNS, twice", 0.55, options.seed, own.sgns_loss, skipgram.averaged_loss
    )
    tables = {SGNS: summed.center_table, GLOVE: glove, PCA: codes, AVERAGED: averaged.center_table}
    questions = analogies.built_in_questions(stoi) if given is None else given
    answers = analogies.ask(bench, analogies.answerable(questions, stoi), tables, stoi)
    methods = {name: tables[name] for name in (SGNS, GLOVE, PCA)}
    words = f"at least {MIN_COUNT} times" if len(vocabulary) < MAX_SIZE else "most often"
    fewer = f" ({codes.shape[1]} from PCA)" if codes.shape[1] < options.dim else ""
    return Page(
        f"Trained on {corpus}. The {len(vocabulary):,} words that occur {words} get "
        f"{options.dim} numbers each{fewer}, from a window of {WINDOW}.",
        [
            _training(summed, glove_losses),
            _neighbours(bench, probes, methods, stoi),
            _analogies(bench, questions, answers, methods, stoi),
            _negatives(skipgram, summed, averaged, answers),
            _save(bench, methods, stoi),
        ],
    )


def _probes(asked: str, vocabulary: Vocabulary) -> list[str]:
    if asked:
        words = list(dict.fromkeys(words_of(asked))) or [asked]
        if missing := [word for word in words if word not in vocabulary.stoi]:
            raise UserError(f"Too rare in this text to get a vector: {', '.join(missing)}.")
        return words
    frequent = list(vocabulary.stoi)[: len(vocabulary) // 3 + _SHOWN]
    spread = frequent[len(frequent) // 8 :: max(1, len(frequent) // 8)]
    return list(dict.fromkeys([w for w in _PROBES.split() if w in frequent] + spread))[:_SHOWN]


def _loss_curve(run: Trained) -> tuple[list[float], list[float]]:
    return [pairs / 1e6 for pairs in run.pairs], run.losses


def _last(losses: list[float]) -> float:
    tail = losses[-(len(losses) // 15 + 1) :]
    return sum(tail) / len(tail)


def _training(run: Trained, glove: list[float]) -> Section:
    start = (NEGATIVES + 1) * math.log(2)
    verdict = "does" if math.isclose(run.losses[0], start, abs_tol=1e-3) else "does not"
    return Section(
        "Training",
        [
            "The context table starts at zero, so every score is 0 and each of the K + 1 = "
            f"{NEGATIVES + 1} terms costs log 2. The SGNS loss must start at {start:.3f}, and "
            f"yours {verdict}: it goes from {run.losses[0]:.3f} to {_last(run.losses):.3f}.",
            [
                curves(
                    "SGNS",
                    {"": _loss_curve(run)},
                    {"(K + 1)·log 2": start},
                    xlabel="millions of pairs",
                    ylabel="loss per pair",
                ),
                curves(
                    "GloVe",
                    {"": (range(len(glove)), glove)},
                    {},
                    xlabel="steps",
                    ylabel="loss per nonzero count",
                ),
            ],
            "The two losses measure different things, so the lower one is not the better one. PCA "
            "has no curve, since one decomposition solves it. Compare what the vectors can do.",
        ],
    )


def _neighbours(
    bench: Bench, probes: list[str], tables: dict[str, Tensor], stoi: dict[str, int]
) -> Section:
    found = {
        word: [list(bench.own.nearest(t, stoi, t[stoi[word]], [word], 5)) for t in tables.values()]
        for word in bench.pace.steps("Finding neighbours", 0.03, probes)
    }
    shared = sum(len(set.intersection(*map(set, lists))) for lists in found.values())
    return Section(
        "Neighbours",
        [
            Table(["word", *tables], [[w, *map(", ".join, lists)] for w, lists in found.items()]),
            f"All three methods agree on {shared} of {5 * len(found)} neighbours. A neighbour is a "
            "word that is used in the same company, which an opposite often is. Ask about words "
            "of your own with `--words`.",
        ],
    )


def _analogies(
    bench: Bench,
    questions: list[Question],
    answers: Answers,
    tables: dict[str, Tensor],
    stoi: dict[str, int],
) -> Section:
    if not answers:
        advice = "No question has all four words in this vocabulary. Bring some with `--analogies`."
        return Section("Analogies", [advice])
    kinds = Counter(q.kind for q in dict.fromkeys(questions) if q in answers)
    rows: list[list[str | Cell]] = []
    for label, kind, top in [
        *((f"{kind} ({number})", kind, 1) for kind, number in kinds.items()),
        (f"all ({len(answers)})", None, 1),
        (f"all, if any of the first {analogies.TOP} counts", None, analogies.TOP),
    ]:
        rows.append([label, *marked([accuracy(answers, m, kind, top) for m in tables], ".0%")])
    best = max(tables, key=lambda method: accuracy(answers, method))
    share = accuracy(answers, best)
    # Two standard errors, which flatters: questions share their words.
    margin = 2 * math.sqrt(share * (1 - share) / len(answers))
    close = [m for m in tables if m != best and accuracy(answers, m) >= share - margin]
    verdict = f"{best} does best, and still fails {1 - share:.0%} of them."
    if close:
        verdict += f" With this few questions, its lead over {' and '.join(close)} may be chance."
    hits = [q for q, given in answers.items() if given[SGNS][:1] == [q.d]]
    misses = [q for q in answers if q not in set(hits)]
    examples: list[list[str | Cell]] = [
        [str(q), q.d, *(_answer(q, answers[q][method]) for method in tables)]
        for q in hits[:4] + misses[:4]
    ]
    blocks: list[Block] = [
        f"Your `analogy` was asked {len(answers):,} questions whose four words all have a vector. "
        + (verdict if share else "No method got one right: analogies need more text or training."),
        Table(["right at the first try", *tables], rows),
        f"Here are {len(hits[:4])} that SGNS gets right and {len(misses[:4])} that it gets wrong, "
        "drawn at random.",
        Table(["question", "expected", *tables], examples),
        [
            _arrows(bench, title, group[0], list(answers), tables[SGNS], stoi)
            for title, group in (("SGNS is right", hits), ("SGNS is wrong", misses))
            if group
        ],
        "An analogy works when its two orange arrows are equal. The grey ones are other pairs of "
        "the same kind. Each view is a PCA of the words shown, and leaves out most of the space, "
        "so believe the cosine above it, which is taken in all dimensions.",
    ]
    return Section("Analogies", blocks)


def _answer(question: Question, words: list[str]) -> Cell:
    return Cell("".join(words[:1]), "right" if words[:1] == [question.d] else "wrong")


def _arrows(
    bench: Bench,
    title: str,
    question: Question,
    questions: list[Question],
    table: Tensor,
    stoi: dict[str, int],
) -> Picture:
    pairs = [(question.a, question.b), (question.c, question.d)]
    pairs += [(other.a, other.b) for other in questions if other.kind == question.kind]
    pairs = list(dict.fromkeys(pairs))[:4]
    words = list(dict.fromkeys(word for pair in pairs for word in pair))
    rows = table[[stoi[word] for word in words]]
    rows = rows / rows.norm(dim=1, keepdim=True)
    points = counting.project(bench.own, rows, 2)
    a, b, c, d = (rows[words.index(word)] for word in question.words)
    cosine = float(bench.own.cosine_similarity(b - a, d - c))

    def draw(panel: Any) -> None:
        label_points(panel, words, points, BLUE)
        for number, pair in enumerate(pairs):
            tail, head = (points[words.index(word)].tolist() for word in pair)
            style = {"color": ORANGE, "lw": 1.6} if number < 2 else {"color": GREY, "lw": 0.8}
            panel.annotate("", head, tail, arrowprops={"arrowstyle": "->", **style})

    return picture(f"{title}: {question} (cosine {cosine:.2f})", draw, xticks=[], yticks=[])


def _negatives(skipgram: SkipGram, summed: Trained, averaged: Trained, answers: Answers) -> Section:
    centers, contexts = skipgram.real_pairs(0)
    runs = {"summed": summed, "averaged": averaged}
    scores = {
        name: torch.linalg.vecdot(run.center_table[centers], run.context_table[contexts])
        for name, run in runs.items()
    }
    shift = (scores["averaged"] - scores["summed"]).mean()
    blocks: list[Block] = [
        "A second run had the same start and the same batches, but averaged its "
        f"{NEGATIVES} negatives. Its loss starts at {averaged.losses[0]:.3f} and ends at "
        f"{_last(averaged.losses):.3f}, against {_last(summed.losses):.3f}. That is no progress: "
        "it is another objective, in which the negatives together weigh as much as one.",
        [
            curves(
                "Loss",
                {name: _loss_curve(run) for name, run in runs.items()},
                {"(K + 1)·log 2": (NEGATIVES + 1) * math.log(2), "2·log 2": 2 * math.log(2)},
                xlabel="millions of pairs",
                ylabel="loss per pair",
            ),
            histograms("Scores of real pairs after training", scores, xlabel="v·u"),
        ],
        f"Averaging moved the scores of real pairs by {shift:+.2f}. If every score were free to "
        f"find its optimum, it would be log K = {math.log(NEGATIVES):+.2f}.",
    ]
    if answers:
        blocks.append(
            f"On the analogies, summed negatives score {accuracy(answers, SGNS):.0%} and averaged "
            f"ones {accuracy(answers, AVERAGED):.0%}."
        )
    return Section("Summed against averaged negatives", blocks)


def _save(bench: Bench, tables: dict[str, Tensor], stoi: dict[str, int]) -> Section:
    names = {SGNS: "sgns", GLOVE: "glove", PCA: "pca"}
    for method, name in names.items():
        table = tables[method]
        lines = [f"{len(table)} {table.shape[1]}"]
        for word, row in zip(stoi, table.tolist(), strict=True):
            lines.append(" ".join([word, *(f"{x:.6g}" for x in row)]))
        write_atomically(bench.folder / f"{name}.vec", "\n".join([*lines, ""]).encode())
    path = str(bench.folder / "sgns.pt")
    bench.own.save_embedding(path, tables[SGNS], stoi, "sgns", False, f"seed-{bench.options.seed}")
    table, words, _ = bench.own.load_embedding(path)
    same = words == stoi and torch.equal(table, tables[SGNS])
    return Section(
        "Take the vectors with you",
        [
            "Your `save_embedding` wrote the SGNS table to `labs/sgns.pt`, and your "
            f"`load_embedding` read back {'the same one' if same else 'a different one'}. "
            "`labs/sgns.vec`, `labs/glove.vec` and `labs/pca.vec` are in word2vec's text format:",
            '`gensim.models.KeyedVectors.load_word2vec_format("labs/sgns.vec")`',
        ],
    )
