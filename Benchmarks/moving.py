"""Moving in from another player, beside importing the same songs."""

from datetime import datetime, timedelta
from pathlib import Path

from measures import Figures, timed, tracks
from other_players import itunes_library
from rig import Home

PLAYLISTS: int = 100


def write_library(path: Path, library: Path, music: Path) -> Path:
    """iTunes has the wordiest format. Every song is rated, has been played and is in one playlist."""
    songs = [
        {
            "Name": title,
            "Artist": artist,
            "Album Artist": artist,
            "Album": album,
            "Kind": "MPEG audio file",
            "Size": 4000,
            "Total Time": 500,
            "Bit Rate": 128,
            "Sample Rate": 44100,
            "Date Modified": datetime(2005, 1, 1),
            "Date Added": datetime(2005, 1, 1) + timedelta(hours=number),
            "Play Count": 1 + number % 50,
            "Play Date UTC": datetime(2020, 1, 1) + timedelta(minutes=number),
            "Rating": 20 + number % 5 * 20,
            "Persistent ID": f"{number:016X}",
            "Track Type": "File",
            "Location": (music / file).as_uri(),
        }
        for number, (file, title, artist, album, *_) in enumerate(tracks(library))
    ]
    lists = [({"Name": f"List {first}"}, range(first, len(songs) + 1, PLAYLISTS)) for first in range(1, PLAYLISTS + 1)]
    return itunes_library(path, songs, lists)


def segue(home: Home, library: Path) -> Figures:
    def seconds(*command: object) -> float:
        return timed(lambda: home.segue(*command, timeout=900).check_returncode())

    figures = {"import s": seconds("import", library / "music")}
    for name, music in {"move s": library / "music", "move by tails s": Path("/old/Music")}.items():
        figures[name] = seconds("migrate", "itunes", write_library(home.path / "Library.xml", library, music))
        assert not home.json("search", "plays:0")
        home.segue("undo").check_returncode()
    return figures
