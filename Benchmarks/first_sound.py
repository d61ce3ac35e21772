"""How long it takes from asking for a song until it is heard."""

import os
import select
import time
from collections.abc import Callable
from pathlib import Path

from measures import Figures, start_recorder, until_idle
from mixed_library import synthesize
from rig import Home, Terminal

PATIENCE_SECONDS: int = 60
QUIET_SECONDS: float = 0.3
# More words begin with it than with any other.
COMMONEST_LETTER: str = "t"


def next_piece_has_sound(recording: int, deadline: float) -> bool:
    assert time.monotonic() < deadline, "the sound did not start or stop"
    assert select.select([recording], [], [], PATIENCE_SECONDS)[0], "the recorder has stalled"
    return any(os.read(recording, 1 << 16))


def seconds_to_sound(home: Home, ask: Callable[[], object]) -> float:
    """Waits for silence, calls `ask`, and stops the player once it is heard. The recorder adds up to 5 ms."""
    recorder, recording = start_recorder(home)
    deadline = time.monotonic() + PATIENCE_SECONDS
    next_piece_has_sound(recording, deadline)
    quiet_since = time.monotonic()
    while time.monotonic() - quiet_since < QUIET_SECONDS:
        if next_piece_has_sound(recording, deadline):
            quiet_since = time.monotonic()
    asked = time.monotonic()
    ask()
    while not next_piece_has_sound(recording, deadline):
        pass
    seconds = time.monotonic() - asked
    recorder.terminate()
    recorder.communicate()
    home.segue("stop").check_returncode()
    return seconds


def of_command(home: Home, song: Path) -> float:
    return seconds_to_sound(home, lambda: home.start(home.program, "play", song, service=True))


def of_search(home: Home, terminal: Terminal) -> Figures:
    """Enter on a one-letter search, the slowest of five.

    The generated songs are silent, so this adds one that is not, with a title that puts it first.
    """
    title = f"-metadata title={COMMONEST_LETTER}"
    song = synthesize("sine=440:d=30:r=44100", title, home.path / "first.mp3")
    home.segue("import", song, timeout=900).check_returncode()
    home.segue("favourite", "add", song).check_returncode()
    assert home.json("search", COMMONEST_LETTER)[0]["path"] == str(song)
    seconds = []
    for _ in range(5):
        terminal.press(f"/{COMMONEST_LETTER}")
        until_idle(home.players())
        seconds.append(seconds_to_sound(home, lambda: os.write(terminal.fd, b"\r")))
        terminal.press("\x1b", 0.3)
    return {"enter to sound ms": 1e3 * max(seconds)}
