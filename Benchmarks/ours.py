"""Segue on the benchmark's work."""

import os
import random
import select
import string
import time
from pathlib import Path

import first_sound
import numpy
from measures import Figures, cost, long_song, spread, start_recorder, timed, tracks, typing, until_idle, wanted_titles
from rig import Home, Terminal, pss_megabytes


def attach(home: Home) -> tuple[Terminal, float]:
    """The time runs until an album's songs are on the screen."""
    terminal = Terminal(home, home.program)
    shown = terminal.shows("Time")
    assert shown, terminal.text
    return terminal, shown - terminal.started


def first_import(home: Home, library: Path, music: Path) -> Figures:
    """`music` is where the library's songs are to be found."""
    seconds = timed(lambda: home.segue("import", music, timeout=1800).check_returncode())
    assert home.json("list", "sources")[0]["songs"] == len(tracks(library))
    return {"import s": seconds}


def rescan(home: Home) -> Figures:
    return {"rescan s": timed(lambda: home.segue("sync", timeout=900).check_returncode())}


def scans(home: Home, library: Path) -> Figures:
    return first_import(home, library, library / "music") | rescan(home)


def basics(home: Home, library: Path) -> tuple[Terminal, Figures]:
    figures = scans(home, library)
    starts = []
    for _ in range(5):
        home.segue("quit")
        terminal, seconds = attach(home)
        starts.append(seconds)
    figures["start s"] = sorted(starts)[2]
    until_idle(home.players())
    terminal.drain(0.5)
    figures |= typing(terminal, library, "/", "\x1b", must_show=True)
    figures["memory MB"] = pss_megabytes(home.players())
    return terminal, figures


def mistyped(text: str, rng: random.Random) -> str:
    """One letter wrong, missing, extra or swapped."""
    at = rng.choice([index for index, character in enumerate(text) if character.isalpha()])
    letter = rng.choice(string.ascii_lowercase)
    before, own, after = text[:at], text[at], text[at + 1 :]
    swapped = [before + after[0] + own + after[1:]] if after[:1].isalpha() else []
    return rng.choice([before + letter + after, before + after, before + letter + own + after, *swapped])


def accuracy(home: Home, library: Path) -> Figures:
    """Songs with the same artist and title cannot be told apart, and count as one."""

    def best_five(text: str) -> list[tuple[str, str]]:
        return [(song["artist"], song["title"]) for song in home.json("search", "--limit", 5, "--", text)]

    rng = random.Random(9)
    sample = rng.sample(tracks(library), 500)
    first = 0
    near = 0
    for _, title, artist, _ in sample:
        query = f"{artist} {title}".lower()
        first += (artist, title) in best_five(query)[:1]
        near += (artist, title) in best_five(mistyped(query, rng))
    return {"first %": 100 * first / len(sample), "typo in first five %": 100 * near / len(sample)}


def reaction(home: Home, terminal: Terminal) -> Figures:
    """From a key until the recorder has the change, the slowest of five. The recorder adds up to 5 ms."""
    silence = home.path / "silence.flac"
    sound = "aevalsrc=if(lt(t\\,50)\\,0.3\\,0):d=120"
    home.run("ffmpeg", "-f", "lavfi", "-i", sound, home.path / "step.mp3").check_returncode()
    home.run("ffmpeg", "-f", "lavfi", "-i", "anullsrc=r=44100:cl=mono:d=60", silence).check_returncode()
    figures: Figures = {}
    for name, key in [("pause", b" "), ("seek", b"F"), ("next", b">")] * 5:
        home.segue("play", home.path / "step.mp3", silence)
        recorder, stream = start_recorder(home)
        started = time.monotonic()
        while time.monotonic() - started < 0.6 or select.select([stream], [], [], 0)[0]:
            os.read(stream, 1 << 16)
        started = time.monotonic()
        os.write(terminal.fd, key)
        while any(os.read(stream, 1 << 16)[-40:]):
            pass
        figures[f"{name} ms"] = max(figures.get(f"{name} ms", 0), 1e3 * (time.monotonic() - started))
        recorder.terminate()
        terminal.drain(0.01)
    return figures


def under_load(home: Home, terminal: Terminal, library: Path, second: Path) -> Figures:
    """Typing during an import, and then playing during one with both cores busy as well."""
    home.segue("play", long_song(home, "wav"))
    stop = home.record()
    importer = home.start(home.program, "import", second / "music", service=True)
    milliseconds = []
    for title in wanted_titles(library):
        terminal.press("/", 0.02)
        milliseconds += [1e3 * (terminal.press(letter, 0.03) or 0) for letter in title.lower()]
        terminal.press("\x1b", 0.03)
    assert importer.poll() is None, "the import ended too soon to be measured"
    spinners = [home.start("sh", "-c", "while :; do :; done", service=True) for _ in range(2)]
    cost(home, "", 10, terminal)
    for process in [*spinners, importer]:
        process.kill()
    silent = numpy.convolve(stop()[:, 0] == 0, numpy.ones(20), "valid") == 20
    return {
        "key p95 in import ms": spread(milliseconds)["key p95 ms"],
        "dropouts": float(numpy.count_nonzero(numpy.diff(silent.astype(int)) == 1)),
    }


def growth(home: Home, terminal: Terminal, library: Path) -> Figures:
    """Memory after a second round of 1,000 song changes, 1,000 searches and 100 attaches, over that after the first."""
    names = [title for _, title, *_ in tracks(library)]
    sizes = []
    home.segue("play", library / "music")
    for round_ in range(2):
        for title in names[round_ * 1000 :][:1000]:
            terminal.press(f"/{title[:5]}", 0.003)
            terminal.press("\t>h", 0.003)
        for _ in range(100):
            old = terminal
            terminal, _ = attach(home)
            old.process.wait()
            os.close(old.fd)
        sizes.append(pss_megabytes(home.players()))
    return {"memory growth": sizes[1] / sizes[0]}


def listening(home: Home, terminal: Terminal) -> Figures:
    figures = cost(home, "idle", 5, terminal)
    home.segue("play", long_song(home)).check_returncode()
    figures |= cost(home, "playing", 20, terminal)
    assert home.json("status")["position"] > 18
    for command, state in [("pause", "paused"), ("stop", "stopped")]:
        home.segue(command)
        terminal.drain(1)
        figures |= cost(home, state, 5, terminal)
    return figures | reaction(home, terminal)


def playing(home: Home, library: Path) -> Figures:
    home.segue("import", library / "music").check_returncode()
    terminal, _ = attach(home)
    until_idle(home.players())
    return listening(home, terminal)


def in_full(home: Home, library: Path) -> Figures:
    terminal, figures = basics(home, library)
    return figures | listening(home, terminal) | accuracy(home, library)


def with_search(home: Home, library: Path) -> Figures:
    terminal, figures = basics(home, library)
    return figures | first_sound.of_search(home, terminal)


def with_load(home: Home, library: Path, second: Path) -> Figures:
    terminal, _ = basics(home, library)
    return under_load(home, terminal, library, second)


def with_growth(home: Home, library: Path) -> Figures:
    terminal, _ = basics(home, library)
    return growth(home, terminal, library)
