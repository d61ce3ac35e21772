"""How soon a mix is ready in a large library, and the room that it takes."""

import sqlite3
import statistics
from contextlib import closing
from pathlib import Path

import faults
import numpy
from measures import Figures, key_seconds, until_idle
from rig import Home, Terminal, pss_megabytes

MIXES: int = 20
# What the library notes beside a description, for a song that is a whole file.
SOUND_PRINT: str = "coalesce(soundprint, 0) & 0x3fffff"


def connect(home: Home) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(faults.library(home)))


def stored_bytes(home: Home) -> int:
    with connect(home) as database:
        return database.execute("SELECT sum(pgsize) FROM dbstat WHERE name LIKE 'sound_%'").fetchone()[0]


def invent_descriptions(home: Home) -> int:
    """Generated songs are silent, so each is given a blend of two real songs' descriptions. Gives their number."""
    chance = numpy.random.default_rng(1)
    with connect(home) as database, database:
        rows = database.execute("SELECT version, description FROM sound_analyses WHERE problem IS NULL").fetchall()
        real = numpy.array([numpy.frombuffer(description, "i1") for _, description in rows], float)

        def blend() -> bytes:
            first, second = real[chance.integers(len(real), size=2)]
            mixed = first + chance.random() * (second - first) + chance.normal(0, 2, len(first))
            return mixed.clip(-127, 127).astype("i1").tobytes()

        database.create_function("blend", 0, blend)
        # The last song is left due, so that Segue itself fits the map to them all.
        database.execute(
            f"""INSERT OR IGNORE INTO sound_analyses SELECT s.id, ?, {SOUND_PRINT}, NULL, blend()
            FROM songs s JOIN assets ON assets.id = asset_id WHERE s.id < (SELECT max(id) FROM songs) ORDER BY s.id""",
            [rows[0][0]],
        )
        return database.execute("SELECT count(*) FROM songs").fetchone()[0]


def mix_milliseconds(home: Home, basis: str) -> tuple[list[float], float, float]:
    """From the key until its message, for some songs. Also the player's memory before and after, in megabytes."""
    terminal = Terminal(home, home.program)
    assert terminal.shows("Albums"), terminal.text
    terminal.press(":section songs\r", 1)
    until_idle(home.players())
    before = pss_megabytes(home.players())
    milliseconds = []
    for _ in range(MIXES):
        terminal.press("\x06")
        milliseconds.append(1e3 * key_seconds(terminal, "M", lambda shown: f"songs, by {basis}" in shown.text, 0.001))
        # This says something else in the message's place.
        terminal.press(":volume 50\r", 0.3)
    after = pss_megabytes(home.players())
    home.segue("quit")
    return milliseconds, before, after


def segue(home: Home, library: Path, soundtracks: Path) -> Figures:
    home.segue("import", soundtracks).check_returncode()
    home.segue("analyse", timeout=600).check_returncode()
    # Or the import would be followed by an analysis, and the screen would offer one.
    home.segue("analyse", "--off").check_returncode()
    home.segue("import", library / "music", timeout=3600).check_returncode()
    home.segue("source", "remove", soundtracks).check_returncode()
    by_tags, unused, _ = mix_milliseconds(home, "tags")

    songs = invent_descriptions(home)
    assert '"analysed":1,' in home.segue("analyse", "--json", timeout=600).stdout
    by_sound, before, after = mix_milliseconds(home, "sound")
    return {
        "first mix ms": by_sound[0],
        "mix p50 ms": statistics.median(by_sound),
        "slowest mix ms": max(by_sound),
        "mix by tags p50 ms": statistics.median(by_tags),
        "bytes a song": stored_bytes(home) / songs,
        "memory without analysis MB": unused,
        "memory before a mix MB": before,
        "memory after mixes MB": after,
    }
