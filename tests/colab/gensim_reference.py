"""Serve gensim's results under Python 3.13: one JSON call per input line, one result per output."""

import json
import sys

import numpy as np
from gensim.models import KeyedVectors, Word2Vec


def build_vocabulary(sentences, min_count, threshold):
    model = Word2Vec(min_count=min_count, vector_size=2, sample=threshold)
    model.build_vocab(sentences)
    return {
        "words": model.wv.index_to_key,
        "counts": model.wv.expandos["count"],
        "cumulative_noise": model.cum_table / model.cum_table[-1],
        "keep_probabilities": model.wv.expandos["sample_int"] / 2**32,
    }


def make_vectors(words, table):
    vectors = KeyedVectors(len(table[0]), dtype=np.float64)
    vectors.add_vectors(words, np.array(table))
    return vectors


def find_similar(words, table, positive, negative, count):
    ranked = make_vectors(words, table).most_similar(positive, negative, topn=count)
    return [word for word, _ in ranked]


def average_vectors(words, table, texts):
    vectors = make_vectors(words, table)
    return [vectors.get_mean_vector(text, pre_normalize=False) for text in texts]


def read_vectors(path):
    vectors = KeyedVectors.load_word2vec_format(path)
    return vectors.index_to_key, vectors.vectors


if __name__ == "__main__":
    for name, arguments in map(json.loads, sys.stdin):
        print(json.dumps(globals()[name](*arguments), default=np.ndarray.tolist), flush=True)
