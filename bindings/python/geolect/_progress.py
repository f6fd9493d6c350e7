"""Shows the progress of long work."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

Report = Callable[[str, int, int], object]
Progress = bool | Report | None

# Work that ends sooner shows no bar.
DELAY_SECONDS = 0.5


@contextmanager
def reporting(progress: Progress) -> Iterator[Report]:
    """Gives the function that the library reports to."""
    if callable(progress):
        yield progress
    elif progress or (progress is None and _is_watched()):
        bar = _Bar()
        try:
            yield bar.show
        finally:
            bar.close()
    else:
        yield lambda stage, done, total: None


def _is_watched() -> bool:
    # A program with windows, such as QGIS, may have no standard error, or a stand-in for one.
    return "ipykernel" in sys.modules or bool(getattr(sys.stderr, "isatty", bool)())


class _Bar:
    def __init__(self) -> None:
        self._started = time.monotonic()
        self._stage = ("", 0)
        self._shown: Any = None

    def show(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() - self._started < DELAY_SECONDS:
            return
        if (stage, total) != self._stage:
            from tqdm import tqdm

            self.close()
            self._stage = (stage, total)
            self._shown = tqdm(desc=stage, total=total or None, initial=done, unit="", leave=False)
        self._shown.update(done - self._shown.n)

    def close(self) -> None:
        if self._shown is not None:
            self._shown.close()
