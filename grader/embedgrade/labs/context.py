"""The lab `context`: what pretrained models make of a word in its sentence, and of a search."""

import math
import random
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor

from embedgrade.labs.bench import Bench
from embedgrade.labs.page import Block, Cell, Page, Picture, Section, Table
from embedgrade.labs.pictures import curves, histograms, picture
from embedgrade.labs.pretrained import MAX_TOKENS, Encoder, load_encoder
from embedgrade.labs.queries import Query, Task, hold_out, read_task
from embedgrade.labs.ranking import BM25, bm25, by_cosine, rank_all

QUERIES = 200
PLAIN, TUNED = "plain model", "tuned model"
WORD = "bank"
# Model-written: three sentences for each of two senses.
SENTENCES = {
    "money 1": "She paid her wages into the bank on Friday.",
    "money 2": "The bank refused to lend him any more money.",
    "money 3": "Thieves broke into the bank and emptied the safe.",
    "river 1": "We sat on the bank and watched the boats go by.",
    "river 2": "The river rose until it spilled over its left bank.",
    "river 3": "Reeds grow along the muddy bank of the stream.",
}
_BATCH = 8


def run(bench: Bench) -> Page:
    options = bench.options
    if options.queries:
        task = read_task(options.queries, options.split)
    else:
        task, _ = hold_out(bench.corpus(), QUERIES)
    with bench.pace.untimed("Loading the models"):
        plain = load_encoder(options.plain_model, masked=True)
        tuned = load_encoder(options.tuned_model, masked=False)
    return Page(
        f"The plain model, `{options.plain_model}`, learned to fill in hidden tokens. The tuned "
        f"one, `{options.tuned_model}`, went on to learn from matching pairs of texts.",
        [
            _senses(bench, plain),
            _guesses(bench, plain),
            _search(bench, task, {PLAIN: plain, TUNED: tuned}),
        ],
    )


def _with_word(encoder: Encoder) -> tuple[Any, Tensor]:
    """The sentences' tokens, and a mask that is true at the word."""
    tokens = encoder.tokens(list(SENTENCES.values()))
    at_word = torch.zeros_like(tokens.input_ids, dtype=torch.bool)
    for row, sentence in enumerate(SENTENCES.values()):
        at_word[row, tokens.char_to_token(row, sentence.index(WORD))] = True
    return tokens, at_word


def _senses(bench: Bench, plain: Encoder) -> Section:
    tokens, at_word = _with_word(plain)
    static = plain.model.get_input_embeddings()(tokens.input_ids).detach()
    cosines = [
        bench.own.cosine_similarity(states[at_word][:, None], states[at_word])
        for states in (static, *plain.layers(tokens)[1:])
    ]
    sense = torch.arange(len(SENTENCES)) // 3
    alike = sense[:, None] == sense
    within = [float(c[alike & ~torch.eye(len(c), dtype=torch.bool)].mean()) for c in cosines]
    across = [float(c[~alike].mean()) for c in cosines]
    depths = range(len(cosines))
    return Section(
        f"One word, two senses: “{WORD}”",
        [
            [
                _heatmap("Static: the table's row", cosines[0]),
                _heatmap("Contextual: the last layer", cosines[-1]),
            ],
            f"The plain model starts from a table, in which “{WORD}” has one row whatever the "
            f"sentence. After its last layer, two uses in the same sense have a cosine of "
            f"{within[-1]:.2f}, and two in different senses {across[-1]:.2f}.",
            [
                curves(
                    "Layer by layer",
                    {"same sense": (depths, within), "different senses": (depths, across)},
                    {},
                    xlabel="layers passed",
                    ylabel="mean cosine",
                )
            ],
        ],
    )


def _heatmap(title: str, cosines: Tensor) -> Picture:
    def draw(panel: Any) -> None:
        panel.pcolormesh(cosines, cmap="Blues", vmin=0.3, vmax=1.1, edgecolors="white", lw=0.5)
        for row, values in enumerate(cosines.tolist()):
            for column, value in enumerate(values):
                style = {"ha": "center", "va": "center", "color": "w" if value > 0.8 else "#111"}
                panel.text(column + 0.5, row + 0.5, f"{value:.2f}", **style)
        for axis in (panel.xaxis, panel.yaxis):
            axis.set_ticks([i + 0.5 for i in range(len(cosines))], list(SENTENCES), fontsize=8)
        panel.invert_yaxis()

    return picture(title, draw, frame_on=False)


def _guesses(bench: Bench, plain: Encoder) -> Section:
    tokens, at_word = _with_word(plain)
    original = tokens.input_ids
    tokens["input_ids"] = original.masked_fill(at_word, plain.tokenizer.mask_token_id)
    with torch.no_grad():
        logits = plain.model(**tokens).logits
    rows: list[list[str | Cell]] = []
    for i, (name, sentence) in enumerate(SENTENCES.items()):
        loss = bench.own.masked_token_loss(logits[[i]], original[[i]], at_word[[i]])
        best = logits[i][at_word[i]][0].topk(3).indices.tolist()
        guesses = ", ".join(plain.tokenizer.decode([token]).strip() for token in best)
        rows.append([name, sentence, guesses, f"{float(loss):.2f}"])
    size = logits.shape[-1]
    return Section(
        "How it learned that",
        [
            f"Hide “{WORD}”, and the model must guess it from the rest. A blind guess among its "
            f"{size:,} tokens would cost log V = {math.log(size):.2f}.",
            Table(["", "sentence", "best guesses", "your masked_token_loss"], rows),
        ],
    )


def _search(bench: Bench, task: Task, encoders: dict[str, Encoder]) -> Section:
    def embed(method: str, texts: list[str]) -> Tensor:
        tokens = encoders[method].tokens(texts)
        states = encoders[method].layers(tokens)[-1]
        pooled: Tensor = bench.own.mean_pool(states, tokens.attention_mask.bool())
        return pooled

    def embed_query(method: str, query: Query) -> Tensor:
        return embed(method, [query.text.shown])[0]

    task, indexes = _index(bench, task, embed)
    rankers = {BM25: bm25(task)} | {
        method: by_cosine(bench.own, task, index, partial(embed_query, method))
        for method, index in indexes.items()
    }
    rankings = rank_all(bench, 0.35, task, rankers)
    methods = [BM25, PLAIN, TUNED]
    lexical, plain, tuned = map(rankings.mrr, methods)
    crowding = {}
    for method, index in indexes.items():
        some = index[:40]
        cosines = bench.own.cosine_similarity(some[:, None], some)
        crowding[method] = cosines[~torch.eye(len(some), dtype=torch.bool)]
    blocks: list[Block] = [
        f"{len(rankings.queries):,} queries search {len(task.passages):,} passages. {task.origin} "
        f"Your `mean_pool` turns the first {MAX_TOKENS} tokens of a text into one vector.",
        rankings.table(methods),
        f"The tuned model has an MRR of {tuned:.2f} and the plain one {plain:.2f}. BM25, which "
        f"only counts shared words, {_standing(lexical, plain, tuned)} "
        f"with {lexical:.2f}. Different passages have a mean cosine of "
        f"{crowding[PLAIN].mean():.2f} in the plain model, whose loss never compared two texts, "
        f"and of {crowding[TUNED].mean():.2f} in the tuned one.",
        [
            rankings.recall_curves([PLAIN, TUNED, BM25]),
            histograms("Cosines of different passages", crowding, xlabel="cosine"),
        ],
        *rankings.disagreements(BM25, TUNED),
        "The two models also differ in size and in training data, and either may have seen this "
        "text, so this is a comparison of two models and not a controlled test of tuning.",
    ]
    return Section("Search, with and without contrastive tuning", blocks)


def _standing(lexical: float, plain: float, tuned: float) -> str:
    beaten = (lexical > plain) + (lexical > tuned)
    return f"beats {('neither', 'one of them', 'both')[beaten]}"


def _index(
    bench: Bench, task: Task, embed: Callable[[str, list[str]], Tensor]
) -> tuple[Task, dict[str, Tensor]]:
    """Each model's vectors for the passages that there is time for, and the task within those."""
    queries = random.Random(0).sample(task.queries, len(task.queries))
    names = list(dict.fromkeys([*(n for query in queries for n in query.relevant), *task.passages]))
    first = max(_BATCH, len(queries[0].relevant))
    batches = [names[:first], *(names[i : i + _BATCH] for i in range(first, len(names), _BATCH))]
    vectors = [
        [embed(method, [task.passages[name].shown for name in batch]) for method in (PLAIN, TUNED)]
        for batch in bench.pace.steps("Encoding the passages", 0.6, batches)
    ]
    plain, tuned = (torch.cat(parts) for parts in zip(*vectors, strict=True))
    passages = {name: task.passages[name] for name in names[: len(plain)]}
    within = [query for query in queries if all(name in passages for name in query.relevant)]
    return Task(task.origin, passages, within), {PLAIN: plain, TUNED: tuned}
