"""Each solution agrees with independent code, on several random inputs."""

import random
import runpy
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
import scipy.linalg
import scipy.special
import scipy.stats
import torch
import torch.nn.functional as F
from pytorch_metric_learning import losses
from sklearn import metrics
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

from embedgrade.course import SOLUTIONS

ours = SimpleNamespace(
    **{k: v for path in SOLUTIONS.glob("*.py") for k, v in runpy.run_path(str(path)).items()}
)
V, D, B, K = 11, 4, 6, 3
WORDS = [f"w{i}" for i in range(V)]
STOI = {word: i for i, word in enumerate(WORDS)}


@pytest.fixture(autouse=True, params=range(4))
def rng(request):
    with torch.random.fork_rng():
        torch.manual_seed(request.param)
        yield random.Random(request.param)


@pytest.fixture
def sentences(rng):
    weights = [1 / rank for rank in range(1, V + 1)]
    return [rng.choices(WORDS, weights, k=rng.randint(2, 12)) for _ in range(30)]


def floats(*shape, grad=False):
    return torch.randn(shape, dtype=torch.float64, requires_grad=grad)


def ids(*shape):
    return torch.randint(V, shape)


def padding_mask(rows, length):
    return torch.arange(length) < torch.randint(2, length + 1, (rows, 1))


def agree(mine, theirs, tolerance=1e-6):
    mine, theirs = (x.numpy(force=True) if torch.is_tensor(x) else x for x in (mine, theirs))
    assert np.shape(mine) == np.shape(theirs)
    np.testing.assert_allclose(mine, theirs, tolerance, tolerance, equal_nan=False)


def agree_with_gradients(mine, theirs, *inputs):
    agree(mine, theirs)
    weights = torch.randn_like(mine)
    gradients = (torch.autograd.grad((x * weights).sum(), inputs) for x in (mine, theirs))
    for first, second in zip(*gradients, strict=True):
        agree(first.to_dense(), second.to_dense())


def test_one_hot_is_scikit_learns():
    batch = ids(B)
    encoder = OneHotEncoder(categories=[list(range(V))], sparse_output=False)
    agree(ours.one_hot(batch, V), encoder.fit_transform(batch[:, None]))


def test_lookup_and_its_gradient_are_torchs_embedding():
    table, batch, upstream = floats(V, D, grad=True), ids(B, K), floats(B, K, D)
    agree_with_gradients(ours.lookup(table, batch), F.embedding(batch, table), table)
    (gradient,) = torch.autograd.grad(F.embedding(batch, table), table, upstream)
    agree(ours.lookup_gradient(batch, upstream, V), gradient)


def test_vocabulary_and_noise_are_gensims(sentences, call_gensim):
    theirs = call_gensim("build_vocabulary", sentences, 8, 0.01)
    stoi, counts = ours.build_vocab(sentences, 8)
    expected = dict(zip(theirs["words"], theirs["counts"], strict=True))
    assert {word: counts[i] for word, i in stoi.items()} == expected
    assert counts.tolist() == theirs["counts"]
    agree(ours.noise_distribution(counts).cumsum(0), theirs["cumulative_noise"])


def test_keep_probability_is_gensims_without_the_term_that_word2vec_adds(sentences, call_gensim):
    threshold = 0.01
    theirs = call_gensim("build_vocabulary", sentences, 1, threshold)
    keep = ours.keep_probability(torch.tensor(theirs["counts"]), threshold)
    agree((keep + keep**2).clamp(max=1), theirs["keep_probabilities"])


def test_negatives_pass_scipys_chi_squared_test(rng):
    probs = floats(V).softmax(0)
    drawn = ours.sample_negatives(probs, 2000, 5, torch.Generator().manual_seed(rng.randrange(99)))
    counts = drawn.flatten().bincount(minlength=V)
    assert scipy.stats.chisquare(counts, probs * 10_000).pvalue > 1e-4


def test_a_neighbour_is_included_as_often_as_scipys_uniform_radius_reaches_it(rng):
    window, calls = rng.randint(2, 6), 600
    reach = scipy.stats.randint(1, window + 1)
    pairs = Counter(p for _ in range(calls) for p in ours.context_pairs([WORDS], STOI, window, rng))
    for distance in range(1, V):
        agree(ours.inclusion_probability(distance, window), reach.sf(distance - 1))
        test = scipy.stats.binomtest(pairs[0, distance], calls, reach.sf(distance - 1))
        assert test.pvalue > 1e-4


@pytest.mark.parametrize("harmonic", [False, True])
def test_cooccurrence_is_a_sum_of_scikit_learns_ngram_counts(sentences, harmonic):
    vectorizer = CountVectorizer(ngram_range=(2, 4))
    totals = vectorizer.fit_transform(map(" ".join, sentences)).sum(axis=0).A1
    forward = np.zeros((V, V))
    for ngram, total in zip(vectorizer.get_feature_names_out(), totals, strict=True):
        first, *rest = ngram.split()
        forward[STOI[first], STOI[rest[-1]]] += total / (len(rest) if harmonic else 1)
    agree(ours.cooccurrence(sentences, STOI, 3, harmonic), forward + forward.T, 1e-5)


def test_glove_loss_is_scikit_learns_weighted_squared_error():
    words, contexts, biases = floats(V, D), floats(V, D), floats(2, V)
    counts = (ids(V, V) * ids(V, V) * 2).double()
    seen = counts > 0
    weights = np.interp(counts[seen] ** 0.75, [0, 100**0.75], [0, 1])
    agree(ours.glove_weight(counts[seen]), weights)
    scores = F.linear(words, contexts, biases[1]) + biases[0, :, None]
    error = metrics.mean_squared_error(counts[seen].log(), scores[seen], sample_weight=weights)
    agree(ours.glove_loss(words, contexts, *biases, counts), error * weights.sum())


def test_the_softmax_losses_are_scikit_learns_log_loss():
    first, second, centers, targets = floats(V, D), floats(V, D), ids(B), ids(B)
    contexts, mask = ids(B, 5), padding_mask(B, 5)
    padded = torch.cat([first, floats(1, D)])
    bags = F.embedding_bag(contexts.where(mask, V), padded, mode="mean", padding_idx=V)
    for mine, hidden in (
        (ours.skipgram_loss(first, second, centers, targets), F.embedding(centers, first)),
        (ours.cbow_loss(first, second, contexts, mask, targets), bags),
    ):
        probs = scipy.special.softmax(F.linear(hidden, second).numpy(), axis=1)
        agree(mine, metrics.log_loss(targets, probs, labels=range(V)))


def test_sgns_is_torchs_binary_cross_entropy():
    tables = floats(V, D, grad=True), floats(V, D, grad=True)
    centers, contexts, negatives = batch = ids(B), ids(B), ids(B, K)

    def theirs():
        scores = F.linear(*tables)[centers].gather(1, torch.column_stack([contexts, negatives]))
        labels = F.one_hot(torch.zeros(B, dtype=torch.long), 1 + K).double()
        return F.binary_cross_entropy_with_logits(scores, labels, reduction="sum") / B

    agree_with_gradients(ours.sgns_loss(*tables, *batch), theirs(), *tables)
    by_hand = ours.sgns_gradients(*(table.detach() for table in tables), *batch)
    agree(torch.stack(by_hand), torch.stack(torch.autograd.grad(theirs(), tables)))


def test_cosines_are_scikit_learns():
    a, b = floats(B, D), floats(V, D)
    a[0] = 0
    agree(ours.cosine_similarity(a[:, None], b), metrics.pairwise.cosine_similarity(a, b))


def test_neighbours_and_analogies_are_gensims(rng, call_gensim):
    table, (a, b, c) = floats(V, D), rng.sample(WORDS, 3)
    similar = call_gensim("find_similar", WORDS, table.tolist(), [a], [], 7)
    assert ours.nearest(table, STOI, table[STOI[a]], [a], 7) == similar
    answers = call_gensim("find_similar", WORDS, table.tolist(), [a, c], [b], 7)
    assert ours.analogy(table, STOI, a, b, c, 7) == answers


def test_the_contrastive_losses_are_pytorch_metric_learnings(rng):
    a, b, temperature = floats(B, D, grad=True), floats(B, D, grad=True), rng.uniform(0.1, 1)

    def theirs(first, second, symmetric=False):
        loss = losses.NTXentLoss(temperature)
        return losses.SelfSupervisedLoss(loss, symmetric=symmetric)(first, second)

    agree_with_gradients(ours.info_nce(a, b, temperature), theirs(a, b), a, b)
    agree_with_gradients(ours.clip_loss(a, b, temperature), (theirs(a, b) + theirs(b, a)) / 2, a, b)
    agree_with_gradients(ours.nt_xent(a, b, temperature), theirs(a, b, symmetric=True), a, b)


def test_the_score_gradient_is_autograds(rng):
    scores, temperature = floats(B, B, grad=True), rng.uniform(0.1, 1)
    F.cross_entropy(scores / temperature, torch.arange(B)).backward()
    agree(ours.info_nce_score_gradient(scores.detach(), temperature), scores.grad)


def test_pca_is_scikit_learns():
    counts, new = ids(V, B).double(), floats(D, B)
    centered = StandardScaler(with_std=False).fit_transform(scipy.special.log1p(counts.numpy()))
    agree(ours.log_center(counts), centered)
    theirs = PCA(K).fit(counts)
    components, mean = torch.tensor(theirs.components_), torch.tensor(theirs.mean_)
    agree((ours.principal_components(counts, K) @ components.T).abs(), np.eye(K))
    codes = ours.pca_encode(new, components, mean)
    agree(codes, theirs.transform(new.numpy()))
    agree(ours.pca_decode(codes, components, mean), theirs.inverse_transform(codes.numpy()))


def test_the_autoencoder_is_torchs_sequential():
    layers = [nn.Linear(*size).double() for size in ((5, 7), (7, 2), (2, 3), (3, 4), (4, 5))]
    model = nn.Sequential(*(module for layer in layers for module in (layer, nn.Tanh())))[:-1]
    pairs, x = [(layer.weight, layer.bias) for layer in layers], floats(B, 5, grad=True)
    encoder, decoder, codes = pairs[:2], pairs[2:], floats(B, 2, grad=True)
    agree_with_gradients(ours.encode(x, encoder), model[:4](x), x, *model[:4].parameters())
    agree_with_gradients(ours.decode(codes, decoder), model[4:](codes), codes)
    theirs = F.mse_loss(model(x), x, reduction="sum")
    agree_with_gradients(ours.reconstruction_loss(x, encoder, decoder), theirs, *model.parameters())


def test_the_token_losses_are_torchs_with_ignored_labels():
    logits, tokens, mask = floats(B, 5, V, grad=True), ids(B, 5), padding_mask(B, 5)
    loss, labels = nn.CrossEntropyLoss(), tokens.where(mask, -100)
    shifted = F.pad(labels[:, 1:], (0, 1), value=-100)
    agree_with_gradients(
        ours.next_token_loss(logits, tokens, mask), loss(logits.mT, shifted), logits
    )
    agree_with_gradients(
        ours.masked_token_loss(logits, tokens, mask), loss(logits.mT, labels), logits
    )


def test_mean_pool_is_numpys_masked_mean():
    states, mask = floats(B, 5, D), padding_mask(B, 5)[:, torch.randperm(5)]
    agree(ours.mean_pool(states, mask), states.numpy().mean(axis=1, where=mask[..., None].numpy()))


def test_average_vectors_are_gensims(sentences, call_gensim):
    table, texts = floats(V, D), [["unknown"], *([*text, "unknown"] for text in sentences)]
    theirs = call_gensim("average_vectors", WORDS, table.tolist(), texts)
    agree(ours.average_vectors(table, STOI, texts), np.array(theirs))


def test_the_retrieval_metrics_are_scikit_learns(rng):
    scores, grades, k = floats(B, V), torch.randint(4, (B, V)), rng.randint(2, 6)
    grades[:, 0] = 1
    rankings = [[WORDS[i] for i in row] for row in scores.argsort(descending=True)]
    graded = [{WORDS[i]: g for i, g in enumerate(row) if g} for row in grades.tolist()]
    agree(ours.ndcg_at_k(rankings, graded, k), metrics.ndcg_score(grades, scores, k=k))
    returned = (scores >= scores.topk(k).values[:, -1:]).numpy()
    recall = metrics.recall_score(grades.numpy() > 0, returned, average="samples")
    agree(ours.recall_at_k(rankings, [list(query) for query in graded], k), recall)
    # With one relevant document to a query, average precision is the reciprocal rank.
    answers = ids(B)
    theirs = metrics.label_ranking_average_precision_score(F.one_hot(answers, V), scores)
    agree(ours.mean_reciprocal_rank(rankings, [[WORDS[i]] for i in answers]), theirs)


def test_align_is_scipys_procrustes():
    source, target = floats(V, D), floats(V, D)
    agree(ours.align(source, target), scipy.linalg.orthogonal_procrustes(source, target)[0])


def test_the_starting_tables_pass_scipys_test_of_uniformity(rng):
    dim = rng.randint(2, 30)
    center, context = ours.init_tables(500, dim, torch.Generator().manual_seed(dim))
    law = scipy.stats.uniform(-0.5 / dim, 1 / dim)
    assert scipy.stats.kstest(center.flatten().numpy(), law.cdf).pvalue > 1e-4
    agree(context, np.zeros((500, dim)))


def test_minibatches_are_those_of_torchs_data_loader(rng):
    data, size = (torch.arange(23), floats(23, D)), rng.randint(2, 30)
    batches = ours.minibatches(data, size, torch.Generator().manual_seed(size))
    order = torch.cat([batch[0] for batch in batches]).tolist()
    assert sorted(order) == list(range(23)) != order
    loader = DataLoader(TensorDataset(*data), size, sampler=order)
    torch.testing.assert_close(batches, list(loader))


def test_an_epoch_is_scikit_learns_for_a_linear_model():
    x, y = floats(23, D).numpy(), floats(23).numpy()
    model = MLPRegressor(hidden_layer_sizes=(), solver="sgd", alpha=0, batch_size=5, shuffle=False)
    model.set_params(learning_rate_init=0.05, momentum=0.8, nesterovs_momentum=False)
    model.partial_fit(x, y)  # only to make its weights
    model.coefs_[0][:], model.intercepts_[0][:] = 0, 0
    del model._optimizer  # so that the momentum starts at zero
    weight, bias = (torch.zeros(n, 1, dtype=torch.float64, requires_grad=True) for n in (D, 1))
    optimizer = torch.optim.SGD([weight, bias], lr=0.05, momentum=0.8)
    batches = list(DataLoader(TensorDataset(torch.tensor(x), torch.tensor(y)), 5))

    def loss(weight, bias, x, y):
        return F.mse_loss((x @ weight + bias).flatten(), y) / 2

    for _ in range(3):
        agree(
            ours.train_epoch(weight, bias, batches, loss, optimizer), model.partial_fit(x, y).loss_
        )
        agree(weight, model.coefs_[0])


def test_a_saved_embedding_is_a_file_of_torchs(tmp_path):
    about = {"objective": "sgns", "normalised": False, "version": "v2"}
    table, mine, theirs = floats(V, D), str(tmp_path / "mine"), str(tmp_path / "theirs")
    ours.save_embedding(mine, table, STOI, *about.values())
    saved = torch.load(mine, weights_only=True)
    assert saved.pop("table").equal(table)
    assert saved == {"stoi": STOI, **about}
    torch.save({"table": table, **saved}, theirs)
    loaded, *rest = ours.load_embedding(theirs)
    assert loaded.equal(table)
    assert rest == [STOI, about]
