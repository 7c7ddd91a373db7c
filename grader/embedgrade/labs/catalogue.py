"""Which labs there are, and what each needs. Nothing here imports torch."""

from dataclasses import dataclass
from pathlib import Path

from embedgrade.core.course import unknown

SECONDS = 90
DIM = 50
EPOCHS = 3
PLAIN_MODEL = "distilbert/distilbert-base-uncased"
TUNED_MODEL = "sentence-transformers/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class Options:
    corpus: Path | None = None
    analogies: Path | None = None
    words: str = ""
    dim: int = DIM
    epochs: int = EPOCHS
    queries: Path | None = None
    split: str = ""
    plain_model: str = PLAIN_MODEL
    tuned_model: str = TUNED_MODEL
    seconds: float = SECONDS
    seed: int = 0

    @property
    def changed(self) -> dict[str, object]:
        usual = vars(Options())
        return {name: value for name, value in vars(self).items() if value != usual[name]}


@dataclass(frozen=True)
class Lab:
    name: str
    title: str
    summary: str
    functions: str  # the learner's, separated by spaces
    options: str = ""  # those that it takes besides `seconds` and `seed`

    @property
    def needs(self) -> list[str]:
        return self.functions.split()


_SKIPGRAM = (
    "build_vocab context_pairs noise_distribution sample_negatives keep_probability sgns_loss "
    "init_tables minibatches train_epoch"
)
_METRICS = "recall_at_k mean_reciprocal_rank ndcg_at_k"

LABS = [
    Lab(
        "contrastive",
        "Contrastive learning",
        "Temperature, collapse without negatives, and false negatives.",
        "build_vocab cosine_similarity info_nce info_nce_score_gradient",
        "corpus",
    ),
    Lab(
        "swiss-roll",
        "The swiss roll",
        "An autoencoder against PCA, on a sheet that is rolled up.",
        "principal_components pca_encode pca_decode encode decode reconstruction_loss",
    ),
    Lab(
        "word-vectors",
        "Word vectors",
        "SGNS, GloVe and PCA of counts on one text: losses, neighbours and analogies.",
        f"{_SKIPGRAM} cooccurrence glove_loss cosine_similarity nearest analogy log_center "
        "principal_components pca_encode save_embedding load_embedding",
        "corpus analogies words dim epochs",
    ),
    Lab(
        "search",
        "Search",
        "Averaged vectors against BM25 on held-out queries, and two spaces aligned.",
        f"{_SKIPGRAM} nearest principal_components pca_encode average_vectors {_METRICS} align",
        "corpus queries split dim epochs",
    ),
    Lab(
        "context",
        "Words in context",
        'Pretrained models: "bank" in context, and what contrastive tuning does for search.',
        f"cosine_similarity nearest masked_token_loss mean_pool {_METRICS}",
        "corpus queries split plain_model tuned_model",
    ),
]


def find_lab(name: str) -> Lab:
    for lab in LABS:
        if lab.name == name.lower().replace("_", "-"):
            return lab
    raise unknown("lab", name, [lab.name for lab in LABS])
