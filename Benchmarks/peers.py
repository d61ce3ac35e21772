"""Debian's cmus and MPD on the benchmark's work."""

import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measures import Figures, cost, long_song, spread, timed, tracks, typing, until_idle, wanted_titles
from rig import Home, Terminal, pss_megabytes, wait_for


def start_cmus(home: Home) -> tuple[Terminal, float]:
    config = home.path / ".config/cmus"
    config.mkdir(parents=True, exist_ok=True)
    (config / "rc").write_text("set mpris=false\nset output_plugin=pulse\n")
    terminal = Terminal(home, "cmus")
    shown = terminal.shows("Artist / Album", 60)
    assert shown, terminal.text
    return terminal, shown - terminal.started


def cmus_import(home: Home, library: Path) -> Figures:
    """The first figure includes up to 0.7 s of waiting for the screen to be still, and the second does not."""
    terminal, _ = start_cmus(home)
    started = time.monotonic()
    with ThreadPoolExecutor() as watcher:
        work_ended = watcher.submit(until_idle, [terminal.process.pid])
        terminal.press(f":add -l {library}/music\r", 0.7)
        figures = {"import s": until_idle([terminal.process.pid]) - started}
        figures["import work s"] = work_ended.result() - started
    terminal.press(":quit\r", 1)
    terminal.process.wait()
    assert len((home.path / ".config/cmus/lib.pl").read_text().splitlines()) == len(tracks(library))
    return figures


def cmus(home: Home, library: Path) -> Figures:
    figures = cmus_import(home, library)
    terminal, figures["start s"] = start_cmus(home)
    until_idle([terminal.process.pid])
    terminal.drain(0.5)
    figures |= typing(terminal, library, "L", "\x15\r", must_show=False)  # it shows one artist
    figures["memory MB"] = pss_megabytes(home.players())
    return figures | cost_of_playing(home, terminal)


def cost_of_playing(home: Home, terminal: Terminal) -> Figures:
    terminal.press(f":player-play {long_song(home)}\r")
    figures = cost(home, "playing", 20, terminal)
    assert "00:2" in terminal.text, terminal.text
    return figures


def cmus_playing(home: Home, library: Path) -> Figures:
    terminal, _ = start_cmus(home)
    terminal.press(f":add -l {library}/music\r", 0.7)
    until_idle([terminal.process.pid])
    return cost_of_playing(home, terminal)


def mpd_import(home: Home, library: Path, music: Path) -> tuple[subprocess.Popen, Figures]:
    """`music` is where the library's songs are to be found."""
    started = time.monotonic()
    server = home.start_mpd(music)
    wait_for(lambda: "Updating" not in home.run("mpc", "status").stdout, 900, 0.1)
    figures = {"import s": time.monotonic() - started}
    assert len(home.run("mpc", "listall").stdout.splitlines()) == len(tracks(library))
    return server, figures


def mpd_rescan(home: Home) -> Figures:
    return {"rescan s": timed(lambda: home.run("mpc", "update", "--wait", timeout=900).check_returncode())}


def mpd(home: Home, library: Path) -> Figures:
    """The server alone: a client would add to its key times and its memory."""
    server, figures = mpd_import(home, library, library / "music")
    figures |= mpd_rescan(home)
    server.terminate()
    server.wait()
    figures["start s"] = timed(lambda: home.start_mpd(library / "music"))
    milliseconds = []
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(home.env["MPD_HOST"])
        replies = connection.makefile("rb")
        replies.readline()
        for title in wanted_titles(library):
            for length in range(1, len(title) + 1):
                started = time.monotonic()
                connection.sendall(f'search any "{title[:length].lower()}" window 0:50\n'.encode())
                while (line := replies.readline()) != b"OK\n":
                    assert not line.startswith(b"ACK"), line
                milliseconds.append(1e3 * (time.monotonic() - started))
    return figures | spread(milliseconds) | {"memory MB": pss_megabytes(home.players())}
