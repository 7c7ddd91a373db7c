"""Run a command line: errors become messages, and the exit is quick."""

import io
import os
import sys

import typer

from embedgrade.core.errors import GraderFault, UserError


def make_app() -> typer.Typer:
    return typer.Typer(
        help="Graded PyTorch exercises on embeddings, with an autograder that names the mistake.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )


def run(app: typer.Typer) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # σ has no place in some terminals' encodings
    try:
        app(prog_name="embedgrade")
    except (UserError, GraderFault, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        status = 2
    except SystemExit as end:
        if isinstance(end.code, str):
            raise
        status = end.code or 0
    if "torch" in sys.modules:  # which would take a third of a second to unload
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)
