"""Mistakes that any function can have. They are recognised by pattern, not by implementation."""

from embedgrade.core.suite import Mistake

PATTERNS = [
    Mistake(
        "unstable",
        "It works on ordinary numbers, but breaks down on extreme ones.",
        "In float32, exp overflows above 88 and a sigmoid or softmax rounds to exactly 0, so a log "
        "taken afterwards is infinite. An epsilon or a clamp hides that, but changes the value and "
        "switches the gradient off just where the model is most wrong.",
        ways=0,
        exceptions=("ArithmeticError",),
    ),
    Mistake(
        "squeeze",
        "It breaks when one of the sizes is 1.",
        "The usual cause is squeeze() with no axis: it removes every axis of size 1, so a batch of "
        "one loses its batch axis too. The last batch of an epoch is often that small.",
        ways=0,
        symptoms=("raised", "shape", "value"),
        alone=True,
    ),
    Mistake(
        "detached",
        "The value does not pass its gradient back to every argument.",
        "detach(), .data, .item(), NumPy, no_grad and wrapping values in a new tensor all cut "
        "autograd's graph. The number looks right, but what lies behind the cut never learns.",
        ways=0,
    ),
    Mistake(
        "input-mutated",
        "It changes one of its arguments.",
        "An in-place operation such as /=, clamp_ or an indexed assignment writes into the "
        "caller's object, so every later use of it gets different data.",
        ways=0,
    ),
    Mistake(
        "autograd-used",
        "It asks autograd for the gradient.",
        "The point of this function is to derive the gradient yourself, and to see what backward() "
        "does for you. Use autograd only outside it, to test your formula.",
        ways=0,
    ),
    Mistake(
        "rng-ignored",
        "Its randomness does not come from the generator that it is given.",
        "Draws from a global generator cannot be repeated by passing the same seed, and one "
        "that is made or reseeded inside the function gives the same draws on every call.",
        ways=0,
    ),
    Mistake(
        "stale-cache",
        "It reuses something that it worked out in an earlier call.",
        "Training changes a table in place, so the same object holds new numbers at every step. "
        "What was kept under the object's identity, its shape or only some arguments goes stale.",
        ways=0,
        symptoms=("value", "length", "impossible"),
        alone=True,
    ),
]
