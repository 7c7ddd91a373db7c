"""Share a lab's time among its stages, so that a slow answer gets less work and still ends."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic


class Pace:
    """Each stage has a share of `seconds`, and may also use what earlier stages left over."""

    def __init__(self, seconds: float, show: Callable[[str, float], None]) -> None:
        self._seconds, self._show = seconds, show
        self._due = monotonic()
        self.cuts: list[str] = []
        """What was left undone, in words for the page."""

    def steps[T](
        self, title: str, share: float, items: Iterable[T], total: int | None = None
    ) -> Iterator[T]:
        """The items until time is up, and always the first. `total` is their number."""
        items = items if total else list(items)
        total = total or len(items)  # type: ignore[arg-type]
        start, allowed = self._begin(title, share)
        for done, item in enumerate(items):
            spent = monotonic() - start
            if done and spent + spent / done > allowed:
                part = f"{min(done / total, 0.99):.0%}" if 100 * done >= total else "under 1%"
                self.cuts.append(f"{title}: stopped after {part} of the work.")
                break
            self._show(title, min(0.99, max(done / total, done and spent / allowed)))
            yield item
        self._show(title, 1)

    def largest[T](
        self, title: str, share: float, sizes: Sequence[int], unit: str, work: Callable[[int], T]
    ) -> T:
        """For work that cannot be stopped midway: the result at the largest size that fits."""
        start, allowed = self._begin(title, share)
        sizes = sorted(set(sizes))
        for size, following in zip(sizes, [*sizes[1:], 0], strict=True):
            before = monotonic()
            result = work(size)
            now = monotonic()
            # The cost may well grow faster than the size.
            if following and now - start + (now - before) * (following / size) ** 1.3 > allowed:
                self.cuts.append(f"{title}: used {size:,} {unit}, not {sizes[-1]:,}.")
                break
            self._show(title, min(0.99, size / sizes[-1]))
        self._show(title, 1)
        return result

    @contextmanager
    def untimed(self, title: str) -> Iterator[None]:
        """A stage in which none of the learner's code runs."""
        self._show(title, 0)
        yield
        self._show(title, 1)

    def _begin(self, title: str, share: float) -> tuple[float, float]:
        self._show(title, 0)
        now, own = monotonic(), share * self._seconds
        self._due = max(self._due, now) + own
        return now, self._due - now
