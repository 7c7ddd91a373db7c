import signal

import pytest

from tests.colab.environment import start_gensim

# A shell starts background jobs with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def call_gensim():
    with start_gensim() as call:
        yield call
