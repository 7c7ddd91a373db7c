"""The two ways in which a command fails."""


class UserError(Exception):
    """Bad input. The message names the cause and is shown without a traceback."""


class GraderFault(Exception):
    """The grader itself failed, so no score may be drawn from this attempt."""
