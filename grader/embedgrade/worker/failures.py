"""Describe an exception from a learner's code as plain data."""

import traceback
from collections.abc import Callable, Container
from contextlib import suppress

from embedgrade.core.protocol import Failure

_MAX_MESSAGE_LENGTH = 500


def describe_failure(error: BaseException, files: Container[str]) -> Failure:
    """`files` are those whose lines the result may point to. Out-of-memory errors are raised.

    Any other exception here would end the worker, and count as the learner's crash. Each step can
    raise: it runs the exception's own methods, and Python's suggestions list directories.
    """
    message = _call_or_default(lambda: _format_with_suggestion(error), "")
    message = message or _call_or_default(lambda: _truncate_message(str(error)), "")
    if issubclass(type(error), MemoryError) or "DefaultCPUAllocator" in message:
        raise MemoryError from None
    file, line = _call_or_default(lambda: _find_last_frame(error, files), ("", 0))
    return Failure(list_exception_types(error), message, file, line)


def list_exception_types(error: BaseException) -> list[str]:
    return _call_or_default(lambda: [str(base.__name__) for base in type(error).__mro__], ["Error"])


def _call_or_default[T](function: Callable[[], T], default: T) -> T:
    with suppress(BaseException):
        return function()
    return default


def _format_with_suggestion(error: BaseException) -> str:
    summary = traceback.TracebackException(type(error), error, None, compact=True)
    return _truncate_message(str(summary))


def _truncate_message(message: str) -> str:
    return message.strip()[:_MAX_MESSAGE_LENGTH].encode(errors="replace").decode()


def _find_last_frame(error: BaseException, files: Container[str]) -> tuple[str, int]:
    frames = traceback.walk_tb(error.__traceback__)
    locations = [(frame.f_code.co_filename, line or 0) for frame, line in frames]
    return next((location for location in reversed(locations) if location[0] in files), ("", 0))
