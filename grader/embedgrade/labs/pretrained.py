"""Pretrained text encoders, by name or from a folder."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from embedgrade.core.errors import UserError

MAX_TOKENS = 192


@dataclass(frozen=True)
class Encoder:
    tokenizer: Any
    model: Any

    def tokens(self, texts: list[str]) -> Any:
        return self.tokenizer(
            texts, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
        )

    @torch.no_grad()
    def layers(self, tokens: Any) -> tuple[Tensor, ...]:
        """The (B, T, D) states before the first layer, and after each."""
        return tuple(self.model.base_model(**tokens, output_hidden_states=True).hidden_states)


def load_encoder(name: str, masked: bool) -> Encoder:
    """With `masked`, the model keeps the head that predicts hidden tokens."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    kind: Any = transformers.AutoModelForMaskedLM if masked else transformers.AutoModel
    try:
        model = kind.from_pretrained(name, dtype=torch.float32, trust_remote_code=False).eval()
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise UserError(
            f"Cannot load the model {name}: {reason}\nThe first run downloads it, and needs the "
            "internet. --plain-model and --tuned-model also take a folder."
        ) from None
    return Encoder(tokenizer, model)
