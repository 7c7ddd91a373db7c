"""The Python 3.13 environment that .ci/colab-environment creates."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

PYTHON = Path(__file__).parents[2] / ".venv-colab/bin/python"


def require_colab_python():
    if not PYTHON.exists():
        pytest.skip(
            "needs Python 3.13 with gensim and Colab's libraries: run .ci/colab-environment"
        )
    return PYTHON


def create_colab_venv(directory):
    """Return the bin/ of an environment that inherits Colab's libraries, and can add others."""
    options = ["--system-site-packages", "--without-pip"]
    subprocess.run([require_colab_python(), "-m", "venv", *options, directory], check=True)
    return directory / "bin"


@contextmanager
def start_gensim():
    """Yield `call(name, *arguments)`, which runs a function of gensim_reference.py."""
    command = [require_colab_python(), "-P", Path(__file__).with_name("gensim_reference.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:

        def call(name, *arguments):
            print(json.dumps([name, arguments]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield call
