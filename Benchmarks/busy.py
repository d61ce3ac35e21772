"""How soon the controls answer while a player is busy with something else."""

import os
import shutil
import time
from collections.abc import Callable
from pathlib import Path

from faults import Mount
from measures import Figures, long_song, timed, until_idle
from ours import attach
from rig import Home, Terminal, wait_for

FLACS: int = 300
QUEUE_LENGTH: int = 900
MOST_ROUNDS: int = 100


def slowest(controls: dict[str, Callable[[], float]], is_busy: Callable[[], bool]) -> Figures:
    """Uses each control in turn while the work lasts, and gives its slowest answer."""
    figures: Figures = dict.fromkeys(controls, 0)
    rounds = 0
    while rounds < MOST_ROUNDS and is_busy():
        for name, use in controls.items():
            figures[name] = max(figures[name], 1e3 * use())
        rounds += 1
        time.sleep(0.05)
    assert rounds >= 3, "the work ended too soon to be measured"
    return figures


def command(home: Home, *words: object) -> Callable[[], float]:
    return lambda: timed(lambda: home.run(*words).check_returncode())


def answer(terminal: Terminal, key: bytes, text: str) -> float:
    terminal.drain(0.005)
    assert text not in terminal.text, terminal.text
    started = time.monotonic()
    os.write(terminal.fd, key)
    shown = terminal.shows(text)
    assert shown, terminal.text
    return shown - started


def controls_of_segue(home: Home, terminal: Terminal) -> dict[str, Callable[[], float]]:
    """The media key resumes what Space has paused."""
    lengths = iter(range(QUEUE_LENGTH - 1, 0, -1))

    def media_key() -> float:
        started = time.monotonic()
        home.run("playerctl", "play").check_returncode()
        while "‖" in terminal.text:
            terminal.drain(0.002)
        return time.monotonic() - started

    return {
        "pause": lambda: answer(terminal, b" ", "‖"),
        "media key": media_key,
        "queue key": lambda: answer(terminal, b"d", f"of {next(lengths)}"),
        "queue command": command(home, home.program, "queue", "move", 2, 3),
    }


def segue(home: Home, library: Path) -> Figures:
    flacs = home.path / "flacs"
    flacs.mkdir()
    original = long_song(home, "flac")
    for number in range(FLACS):
        shutil.copy(original, flacs / f"{number}.flac")
    home.start_bus()
    home.segue("import", library / "music", flacs, timeout=900).check_returncode()
    home.segue("play", *[long_song(home)] * QUEUE_LENGTH).check_returncode()
    terminal, _ = attach(home)
    terminal.press("3G")
    home.segue("pause")
    until_idle(home.players())
    home.segue("play")
    controls = controls_of_segue(home, terminal)

    def during(load: str, *words: object) -> Figures:
        work = home.start(home.program, *words, service=True)
        figures = slowest(controls, lambda: work.poll() is None)
        home.segue("cancel")
        work.wait()
        return {f"{name} in {load} ms": milliseconds for name, milliseconds in figures.items()}

    figures = during("write", "edit", flacs, "--set", "genre=Ska", "--write")
    figures |= during("edit", "edit", library / "music", "--set", "genre=Ska")
    with Mount(home, shutil.copytree(flacs, home.path / "server", copy_function=os.link), home.path / "far") as mount:
        home.segue("import", mount.path).check_returncode()
        mount.hang()
        figures |= during("hang", "offline", "add", mount.path)
    return figures | {"slowest ms": max(figures.values())}


def mpd(home: Home, library: Path) -> Figures:
    """It edits no tags, so its first import is the load."""
    home.start_mpd(library / "music")
    song = long_song(home)
    for _ in range(3):
        home.run("mpc", "add", song).check_returncode()
    home.run("mpc", "play").check_returncode()
    assert wait_for(lambda: "playing" in home.run("mpc", "status").stdout)
    controls = {"pause": command(home, "mpc", "toggle"), "queue command": command(home, "mpc", "move", 2, 3)}
    figures = slowest(controls, lambda: "Updating" in home.run("mpc", "status").stdout)
    return {"slowest ms": max(figures.values())}
