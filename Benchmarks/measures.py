"""Ways of measuring that all three players share."""

import random
import select
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from rig import Home, Terminal, cpu_seconds, percentile, wakeups_by_thread

Figures = dict[str, float]


def tracks(library: Path) -> list[list[str]]:
    """The path, title, artist and album of each song."""
    return [line.split("\t") for line in (library / "tracks.tsv").read_text().splitlines()]


def wanted_titles(library: Path) -> list[str]:
    plain = [title for _, title, *_ in tracks(library) if title.isascii() and 10 <= len(title) <= 16]
    return random.Random(5).sample(plain, 6)


def warm(library: Path) -> None:
    """Reads every file, so that no player pays for the disk and the next finds it cached."""
    for path, *_ in tracks(library):
        (library / "music" / path).read_bytes()


def timed(work: Callable[[], object]) -> float:
    started = time.monotonic()
    work()
    return time.monotonic() - started


def until_idle(pids: list[int]) -> float:
    """Gives the time at which the processes last used the processor."""
    used, since = -1.0, time.monotonic()
    while time.monotonic() - since < 0.5:
        if (now := cpu_seconds(pids)) != used:
            used, since = now, time.monotonic()
        time.sleep(0.02)
    return since


def key_seconds(terminal: Terminal, key: str, is_done: Callable[[Terminal], bool], quiet_seconds: float) -> float:
    """From a key until the last byte of the screen that shows its result."""
    sent = time.monotonic()
    terminal.type(key)
    while True:
        assert select.select([terminal.fd], [], [], 10)[0], terminal.text
        last = terminal.drain(quiet_seconds)
        if is_done(terminal):
            return last - sent


def start_recorder(home: Home) -> tuple[subprocess.Popen, int]:
    """Gives it and the descriptor from which what is played can be read, up to 5 ms late."""
    recorder = home.start("parec", "-d", "out.monitor", "--latency-msec=5", service=True, stdout=subprocess.PIPE)
    return recorder, recorder.stdout.fileno()


def spread(milliseconds: list[float]) -> Figures:
    return {"key p50 ms": statistics.median(milliseconds), "key p95 ms": percentile(milliseconds, 0.95)}


def typing(terminal: Terminal, library: Path, opening: str, closing: str, must_show: bool) -> Figures:
    """The time from each typed letter until the screen has finished changing."""
    milliseconds = []
    for title in wanted_titles(library):
        terminal.press(opening, 0.2)
        times = [terminal.press(letter, 0.2) for letter in title.lower()]
        milliseconds += [1e3 * seconds for seconds in times if seconds]
        assert not must_show or title in terminal.text, f"{title} not shown:\n{terminal.text}"
        terminal.press(closing, 0.3)
    return spread(milliseconds)


def cost(home: Home, state: str, seconds: float, terminal: Terminal | None = None) -> Figures:
    pids, started = home.players(), time.monotonic()
    cpu = cpu_seconds(pids)
    before = wakeups_by_thread(pids)
    while time.monotonic() - started < seconds:
        if terminal:
            terminal.drain(0.05)
        else:
            time.sleep(0.05)
    elapsed = time.monotonic() - started
    # A thread that has ended takes its count with it, which must not hide those of the others.
    woken = sum(count - before.get(thread, 0) for thread, count in wakeups_by_thread(pids).items())
    return {
        f"{state} cpu %": 100 * (cpu_seconds(pids) - cpu) / elapsed,
        f"{state} wake-ups/s": woken / elapsed,
    }


def long_song(home: Home, suffix: str = "mp3") -> Path:
    path = home.path / f"long.{suffix}"
    home.run(
        "ffmpeg", "-y", "-f", "lavfi", "-i", "anoisesrc=c=pink:d=60:r=44100:seed=1", "-ac", "2", "-b:a", "256k", path
    ).check_returncode()
    return path
