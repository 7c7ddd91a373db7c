"""Twelve sample learners: the solutions, each with a few model-written answers in their place."""

import re
from pathlib import Path
from textwrap import dedent, indent

from embedgrade.course import SOLUTIONS

EXERCISES = ["lookup", "windows", "softmax", "sgns", "glove", "similarity", "contrastive"]
SHOWCASE = "sgns_loss"  # which the first learner gets wrong

_SGNS_SCORES = """
    v = center_table[centers]
    positive = (v * context_table[contexts]).sum(dim=-1)
    negative = (v.unsqueeze(1) * context_table[negatives]).sum(dim=-1)"""
_NEGATIVES_AVERAGED = {
    "sgns_loss": f"""{_SGNS_SCORES}
    return -(F.logsigmoid(positive) + F.logsigmoid(-negative).mean(dim=1)).mean()"""
}
_TWO_MISTAKES_AT_ONCE = {
    "sgns_loss": f"""{_SGNS_SCORES}
    return -(F.logsigmoid(positive) + F.logsigmoid(-negative).mean(dim=1)).sum()"""
}
_UNSTABLE = {
    "sgns_loss": f"""{_SGNS_SCORES}
    return -(positive.sigmoid().log() + (-negative).sigmoid().log().sum(dim=1)).mean()"""
}
_REPEATS_LOST = {
    "lookup_gradient": """
    gradient = torch.zeros(vocab_size, grad_output.shape[-1])
    gradient[ids] += grad_output
    return gradient"""
}
_NOT_NORMALISED = {
    "info_nce": """
    logits = anchors @ positives.T / temperature
    return F.cross_entropy(logits, torch.arange(len(anchors)))"""
}
_INPUTS_NOT_EXCLUDED = {
    "analogy": """
    if not {a, b, c} <= stoi.keys():
        return []
    unit = F.normalize(table)
    return nearest(table, stoi, unit[stoi[a]] - unit[stoi[b]] + unit[stoi[c]], top=top)"""
}
_UNCAPPED = {"glove_weight": "return (counts / x_max) ** alpha"}
_UNNAMED = {
    "skipgram_loss": """
    scores = center_table[centers] @ context_table.T
    return F.cross_entropy(scores, contexts) / len(centers)"""
}
_UNNAMED_IN_OTHER_WORDS = {
    "skipgram_loss": """
    log_p = (center_table[centers] @ context_table.T).log_softmax(dim=1)
    costs = -log_p[torch.arange(len(centers)), contexts]
    return (costs / len(costs)).mean()"""
}
_EXCEPTION = {
    "cbow_loss": """
    total = (input_table[contexts] * mask.unsqueeze(-1)).sum(dim=1)
    hidden = total / mask.sum(dim=1, keepdim=True)
    return F.crossentropy(hidden @ output_table.T, centers)"""
}
_SYNTAX_ERROR = {
    "keep_probability": "return (threshold * counts.sum() / counts).sqrt(.clamp(max=1)"
}


def _untouched(*functions: str) -> dict[str, str]:
    return dict.fromkeys(functions, "raise NotImplementedError")


_LEARNERS = [
    _NEGATIVES_AVERAGED | _REPEATS_LOST,
    {},
    _UNSTABLE | _INPUTS_NOT_EXCLUDED,
    _NEGATIVES_AVERAGED | _UNNAMED | _NOT_NORMALISED,
    _REPEATS_LOST | _EXCEPTION | _untouched("nt_xent"),
    _TWO_MISTAKES_AT_ONCE | _UNCAPPED | _INPUTS_NOT_EXCLUDED | _REPEATS_LOST,
    _UNSTABLE,
    _SYNTAX_ERROR | _NEGATIVES_AVERAGED | _untouched("sgns_gradients", "glove_loss"),
    _UNNAMED_IN_OTHER_WORDS | _REPEATS_LOST,
    _NEGATIVES_AVERAGED
    | _untouched("sgns_gradients", "info_nce", "info_nce_score_gradient", "clip_loss", "nt_xent"),
    _NOT_NORMALISED | _INPUTS_NOT_EXCLUDED,
    {},
]


def write_sample_class(folder: Path) -> None:
    """One subfolder per learner, as an instructor would have them."""
    for number, bodies in enumerate(_LEARNERS, start=1):
        home = folder / f"Sample Learner {number}"
        home.mkdir(parents=True)
        for exercise in EXERCISES:
            (home / f"{exercise}.py").write_text(_worked(exercise, bodies), "utf-8")
    # The last learner left two versions of a function behind, which earns a flag.
    (home / "glove (old).py").write_text(_worked("glove", _UNCAPPED), "utf-8")


def _worked(exercise: str, bodies: dict[str, str]) -> str:
    """An exercise's file with these function bodies, and the solution's for the rest."""

    def fill(match: re.Match[str]) -> str:
        head, function, solution = match.groups()
        body = bodies.get(function) or re.sub(r" *# Hint: .*\n", "", solution)
        return head + indent(dedent(body).strip(), "    ")

    return re.sub(
        r"^(def (\w+)\((?:(?!^def ).)*?) +### BEGIN SOLUTION\n(.*?) +### END SOLUTION",
        fill,
        (SOLUTIONS / f"{exercise}.py").read_text("utf-8"),
        flags=re.M | re.S,
    )
