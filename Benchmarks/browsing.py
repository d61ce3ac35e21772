"""Segue's previews, wall of covers and video."""

import os
import re
import select
import statistics
import time
from pathlib import Path

import ours
from measures import Figures, cost, key_seconds, until_idle
from rig import Home, Terminal, percentile, pss_megabytes

SECTIONS: list[str] = ["albums", "artists", "genres", "folders", "playlists"]
MOVES: int = 60
# Shorter than the wait before a cover is loaded, so that the cover is no part of a move's time.
QUIET_SECONDS: float = 0.025
FIRST_COLUMN_OF_PREVIEW: int = 48
# Segue asks this after each frame of a video.
STATUS_QUESTION: bytes = b"\x1b[5n"
STATUS_ANSWER: bytes = b"\x1b[0n"


def has_preview(terminal: Terminal) -> bool:
    rows = [line[FIRST_COLUMN_OF_PREVIEW:] for line in terminal.screen.display[3:-3]]
    return any(re.search(r"Time|nothing in it", row) for row in rows)


def moves(terminal: Terminal, section: str) -> Figures:
    terminal.press(f":section {section}\r", 1)
    # A short list is walked down and up.
    keys = "j" * MOVES if section not in ["genres", "playlists"] else "jjjkkk" * (MOVES // 6)
    milliseconds = []
    for key in keys:
        milliseconds.append(1e3 * key_seconds(terminal, key, has_preview, QUIET_SECONDS))
        terminal.drain(0.15)
    return {
        f"{section} p50 ms": statistics.median(milliseconds),
        f"{section} p95 ms": percentile(milliseconds, 0.95),
    }


def previews(home: Home, library: Path) -> Figures:
    terminal, figures = ours.basics(home, library)
    for section in SECTIONS:
        figures |= moves(terminal, section)
    return figures


def wall(home: Home, library: Path) -> Figures:
    """Memory while twenty pages of covers are looked at, and once they are there."""
    ours.first_import(home, library, library / "music")
    terminal, _ = ours.attach(home)
    until_idle(home.players())
    before = pss_megabytes(home.players())
    seconds, peak = [], before
    for key in "W" + "\x06" * 19:
        seconds.append(terminal.press(key, 0.5))
        peak = max(peak, pss_megabytes(home.players()))
    time.sleep(3)
    return {
        "page of covers s": statistics.median(seconds),
        "memory before MB": before,
        "peak MB": peak,
        "memory MB": pss_megabytes(home.players()),
    }


def watch(terminal: Terminal, seconds: float, until: bytes | None = None) -> int:
    """Reads as a quick terminal would, and counts the frames."""
    frames, deadline = 0, time.monotonic() + seconds
    while select.select([terminal.fd], [], [], max(0, deadline - time.monotonic()))[0]:
        output = os.read(terminal.fd, 1 << 20)
        frames += output.count(STATUS_QUESTION)
        os.write(terminal.fd, STATUS_ANSWER * output.count(STATUS_QUESTION))
        if (until and until in output) or time.monotonic() > deadline:
            break
    return frames


def video(home: Home) -> Figures:
    """H.264 at 1280 by 720 and 25 frames a second, filling 120 by 36 cells in blocks of true colour."""
    film = home.path / "film.mp4"
    sources = ["-f", "lavfi", "-i", "testsrc2=s=1280x720:r=25:d=90", "-f", "lavfi", "-i", "sine=d=90"]
    home.run("ffmpeg", *sources, "-preset", "veryfast", film, timeout=300).check_returncode()
    home.env["COLORTERM"] = "truecolor"
    terminal = Terminal(home, home.program, film)
    assert terminal.shows("fill screen"), terminal.text
    terminal.type("W")
    watch(terminal, 2)
    figures: Figures = {"frames/s": watch(terminal, 10) / 10}
    milliseconds = []
    for _ in range(20):
        sent = time.monotonic()
        terminal.type(":")
        watch(terminal, 2, until=b"completes")
        milliseconds.append(1e3 * (time.monotonic() - sent))
        terminal.type("\x1b")
        watch(terminal, 0.5)
    figures["slowest key ms"] = max(milliseconds)
    terminal.type("2")
    watch(terminal, 1)
    return figures | cost(home, "hidden", 10, terminal)
