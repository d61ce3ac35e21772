"""Adding a server, beside only fetching its list of songs."""

import http.client
import statistics
import urllib.parse
from pathlib import Path

from measures import Figures, timed, tracks, typing, until_idle
from rig import Home, Terminal, pss_megabytes
from subsonic_servers import PASSWORD, USER, StandIn, Supysonic, add_server

PAGE: int = 500


def fetch_list(url: str) -> None:
    """Asks for the pages that Segue asks for, over one connection, and throws them away."""
    connection = http.client.HTTPConnection(urllib.parse.urlsplit(url).netloc)
    login = {"u": USER, "p": PASSWORD, "c": "bench", "v": "1.12.0"}
    offset = 0
    while True:
        page = {"query": "", "artistCount": 0, "albumCount": 0, "songCount": PAGE, "songOffset": offset}
        connection.request("GET", "/rest/search3.view?" + urllib.parse.urlencode(login | page))
        if b"<song " not in connection.getresponse().read():
            return
        offset += PAGE


def adding(home: Home, url: str, songs: int) -> tuple[Terminal, Figures]:
    """The player is open meanwhile."""
    terminal = Terminal(home, home.program)
    assert terminal.shows("Welcome")
    fetches = [timed(lambda: fetch_list(url)) for _ in range(3)]
    seconds = timed(lambda: add_server(home, url).check_returncode())
    assert home.json("list", "sources")[0]["songs"] == songs
    figures = {"fetch s": statistics.median(fetches), "add s": seconds}
    figures["sync s"] = timed(lambda: home.segue("sync", timeout=900).check_returncode())
    until_idle(home.players())
    terminal.drain(0.5)
    return terminal, figures


def peak_megabytes(home: Home) -> float:
    """The most that any of the player's processes has held."""
    lines = [line for pid in home.players() for line in Path(f"/proc/{pid}/status").read_text().splitlines()]
    return max(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


def supysonic(home: Home, library: Path) -> Figures:
    terminal, figures = adding(home, Supysonic(home, library / "music").url, len(tracks(library)))
    terminal.press("2")
    figures |= typing(terminal, library, "/", "\x1b", must_show=True)
    return figures | {"memory MB": pss_megabytes(home.players()), "peak MB": peak_megabytes(home)}


def stand_in(home: Home, library: Path) -> Figures:
    server = StandIn(len(tracks(library)))
    try:
        return adding(home, server.url, len(server.songs))[1]
    finally:
        server.stop()
