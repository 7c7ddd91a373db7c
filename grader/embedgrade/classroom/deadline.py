"""When work was due, and what being late costs."""

import math
from datetime import UTC, datetime, timedelta, tzinfo
from difflib import get_close_matches
from zoneinfo import ZoneInfo, available_timezones

from embedgrade.core.errors import UserError
from embedgrade.core.settings import Late
from embedgrade.lms.values import read_time

Extension = datetime | timedelta


class Deadline:
    def __init__(self, policy: Late) -> None:
        self.policy = policy
        try:
            due = read_time(str(policy.deadline))
        except ValueError as error:
            raise UserError(f"The deadline under [late]: {error}") from error
        zone = _zone(policy.timezone) if policy.timezone else due.tzinfo
        if zone is None:
            raise UserError(
                'The deadline needs a time zone. Add one under [late]: timezone = "Europe/Berlin".'
            )
        self._zone = zone
        self.due = self.local(due)

    def local(self, time: datetime) -> datetime:
        """The time in the course's zone, which is also where a time without a zone lies."""
        return time.astimezone(self._zone) if time.tzinfo else time.replace(tzinfo=self._zone)

    def days_late(self, submitted_at: datetime, extension: Extension | None) -> int:
        """Days begun since the deadline. The minute that a deadline names is still on time."""
        if isinstance(extension, datetime):
            due = self.local(extension)
        else:
            due = self.due + (extension or timedelta())
        submitted_at = self.local(submitted_at).replace(second=0, microsecond=0)
        grace = timedelta(minutes=self.policy.grace_minutes)
        if submitted_at.astimezone(UTC) <= due.astimezone(UTC) + grace:
            return 0
        # Counted by the clock on the wall, so that a change to winter time does not add a day.
        return max(1, math.ceil((submitted_at - due - grace) / timedelta(days=1)))

    def penalty(self, days: int, maximum: float) -> float:
        return maximum * min(days * self.policy.percent_per_day, self.policy.max_percent) / 100


def _zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        close = get_close_matches(name, available_timezones(), n=1, cutoff=0.5)
        example = close[0] if close else "America/New_York"
        raise UserError(f"There is no time zone {name!r}. Use a name such as {example}.") from error
