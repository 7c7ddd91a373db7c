"""A learner's Markdown, made safe for formgrader, which renders HTML and TeX as it finds them."""

import re
from typing import Any

_MAX_RENDERED = 10_000
_MAX_SHOWN = 100_000
# MathJax has commands that make links, styles and new commands, so only these are rendered.
_TEX = re.compile(
    r"(?i:(var)?(alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho"
    r"|sigma|tau|upsilon|phi|chi|psi|omega))|[dt]?frac|binom|sqrt|sum|prod|int|lim|limits|partial"
    r"|nabla|log|ln|exp|sin|cos|tanh?|max|min|arg|det|dim|Pr|ell|infty|top|prime|[clvd]?dots?|times"
    r"|odot|otimes|circ|div|pm|mp|[lg]eq?|ll|gg|neq?|lt|gt|approx|sim|simeq|equiv|propto|in|notin"
    r"|subset(eq)?|cup|cap|mid|to|mapsto|implies|iff|forall|exists|therefore|perp|ast|star"
    r"|(?i:(long)?(left|right|leftright)arrow)|left|right|[bB]igg?[lr]?|[lr](angle|floor|ceil)"
    r"|[lr]?[vV]ert|q?quad|text(bf|it|rm|tt)?|math(bb|bf|cal|it|rm|sf)|boldsymbol|operatorname"
    r"|(wide)?(hat|tilde)|bar|vec|(over|under)(line|brace|set)|boxed|displaystyle|tag"
)
_ENVIRONMENT = re.compile(r"\\(begin|end)\{(align(ed)?|equation|gather|cases|[pbv]?matrix)\*?\}")
# With a space after them, these start no tag and no link, and a formula means what it did.
_OPENER = re.compile(r"<(?=\S)|\](?=[(:])")
_NOT_PLAIN = re.compile(r"&(#|\w+;)|mermaid|</|<!|://", re.IGNORECASE)  # a bare URL becomes a link
_ATTACHED = re.compile(r"!\[[^\[\]\n]{0,200}\]\(attachment:[^)\n]{0,200}\)")
_BASE64 = re.compile(r"[A-Za-z0-9+/=]+")


def inert_markdown(text: str, attachments: Any = None) -> str:
    """Prose, ordinary formulas and pasted pictures are rendered. Anything else shows as typed."""
    text = _ATTACHED.sub("", text)
    text = _OPENER.sub(r"\g<0> ", text) if _is_plain(text) else as_typed(text)
    return "\n\n".join([text, *_pictures(attachments)])


def as_typed(text: str) -> str:
    shown = text[:_MAX_SHOWN] + "\n[The rest is in submitted/.]" * (len(text) > _MAX_SHOWN)
    entities = re.sub(r"[^\w .,]", lambda found: f"&#{ord(found[0])};", shown)
    return f'<pre style="white-space: pre-wrap">{entities}</pre>'


def _is_plain(text: str) -> bool:
    if len(text) > _MAX_RENDERED or _NOT_PLAIN.search(text):
        return False
    commands = re.findall(r"\\(?=([A-Za-z]+))", _ENVIRONMENT.sub(" ", text))
    return all(map(_TEX.fullmatch, commands))


def _pictures(attachments: Any) -> list[str]:
    bundles = attachments.values() if isinstance(attachments, dict) else []
    return [
        f'<img alt="A pasted picture" src="data:{kind};base64,{data}">'
        for bundle in bundles
        for kind in ("image/png", "image/jpeg")
        if isinstance(bundle, dict) and isinstance(text := bundle.get(kind), str)
        if _BASE64.fullmatch(data := "".join(text.split()))
    ]
