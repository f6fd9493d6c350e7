"""Progress, Ctrl-C and the GIL."""

import _thread
import os
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from conftest import PHOTOS, POSTS

import geolect
from geolect import GridModel, TagTranslator

JOBS: dict[str, Callable[..., object]] = {
    "train": lambda **how: geolect.train(POSTS, atlas=False, **how),
    "mine": lambda **how: geolect.mine(PHOTOS, **how),
    "locate": lambda **how: GridModel.world().locate(["Hoboken"], **how),
    "places": lambda **how: GridModel.world().places(["Hoboken"], **how),
    "translate": lambda **how: TagTranslator.world().translate(["Москва"], "en", **how),
}


@pytest.mark.parametrize("job", JOBS)
def test_an_exception_from_progress_stops_the_work(job: str) -> None:
    calls = []

    def refuse(*report: Any) -> None:
        calls.append(report)
        raise LookupError

    with pytest.raises(LookupError):
        JOBS[job](progress=refuse)
    assert [tuple(map(type, report)) for report in calls] == [(str, int, int)]


def test_other_threads_run_and_ctrl_c_stops_training() -> None:
    whole: dict[str, int] = {}
    JOBS["train"](progress=lambda stage, done, total: whole.setdefault(stage, done))
    stages: dict[str, int] = {}
    has_started = threading.Event()

    def interrupt() -> None:
        has_started.wait()
        _thread.interrupt_main()

    def note(stage: str, done: int, total: int) -> None:
        stages[stage] = done
        has_started.set()

    # A shell starts a background job with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    other = threading.Thread(target=interrupt)
    other.start()
    # The other thread now runs only when the library lets go of the GIL.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        with pytest.raises(KeyboardInterrupt):
            JOBS["train"](progress=note)
    finally:
        sys.setswitchinterval(usual)
        other.join()
    assert len(stages) < len(whole)


@pytest.mark.skipif(sys.platform == "win32", reason="a pipe has no path there")
def test_ctrl_c_is_heard_while_the_library_is_silent() -> None:
    """The library cannot end or report, as it waits for a pipe that nothing is written to."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    reading, writing = os.pipe()
    TagTranslator.world().translate("Москва", "en")
    threading.Timer(0.5, _thread.interrupt_main).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            TagTranslator.world().translate(Path(f"/dev/fd/{reading}"), "en")
    finally:
        os.close(writing)
        os.close(reading)


def test_a_bar_is_shown_only_where_it_is_wanted(
    capsys: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("geolect._progress.DELAY_SECONDS", 0)
    JOBS["locate"]()
    assert capsys.readouterr().err == ""
    JOBS["locate"](progress=True)
    assert "locating" in capsys.readouterr().err
