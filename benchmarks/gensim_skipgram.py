"""Train gensim's skip-gram under Python 3.13, for benchmarks.labs. Input and output are JSON."""

import json
import sys
import time

from gensim.models import Word2Vec

if __name__ == "__main__":
    texts, words, options = json.load(sys.stdin)
    start = time.process_time()
    model = Word2Vec(texts, sg=1, workers=1, **options)
    cpu_seconds = time.process_time() - start
    json.dump([model.wv[words].tolist(), cpu_seconds], sys.stdout)
