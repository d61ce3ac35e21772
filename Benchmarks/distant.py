"""Importing and playing through a mount on which every request takes a while."""

import time
from pathlib import Path

import first_sound
import full_songs
import ours
import peers
from distant_mount import DistantMount
from measures import Figures, tracks
from rig import Home, wait_for

IMPORT_DELAY_MS: int = 20
PLAYING_DELAY_MS: int = 80
TRIES: int = 3


def traffic(mount: DistantMount, library: Path) -> Figures:
    record = mount.take_record()
    songs = len(tracks(library))
    return {
        "kB a song": record.bytes_read() / 1000 / songs,
        "requests a song": len(record.of("open", "read")) / songs,
        "most in flight": record.most_in_flight(),
    }


def mpd(home: Home, library: Path) -> Figures:
    with DistantMount(home, library / "music", home.path / "far", IMPORT_DELAY_MS) as mount:
        _, figures = peers.mpd_import(home, library, mount.path)
        return figures | traffic(mount, library) | peers.mpd_rescan(home)


def segue(home: Home, library: Path) -> Figures:
    with DistantMount(home, library / "music", home.path / "far", IMPORT_DELAY_MS) as mount:
        figures = ours.first_import(home, library, mount.path)
        return figures | traffic(mount, library) | ours.rescan(home)


def until_unused(mount: DistantMount) -> None:
    time.sleep(0.5)
    while mount.take_record():
        time.sleep(0.5)


def playing(home: Home, library: Path, full_length: Path) -> Figures:
    """The time to the first sound of an imported song, with the player running. Each is the slowest of its tries."""
    served = home.path / "served"
    served.mkdir()
    # The mount shows a link as the folder that it leads to.
    (served / "music").symlink_to(library / "music")
    (served / "full").symlink_to(full_length)
    figures: Figures = {}
    with DistantMount(home, served, home.path / "far", PLAYING_DELAY_MS) as mount:
        unplayed = {suffix: full_songs.names(mount.path / "full", suffix) for suffix in full_songs.OPTIONS_OF_FORMAT}
        home.segue("import", mount.path / "full", timeout=900).check_returncode()
        home.segue("queue", "clear").check_returncode()
        for suffix, songs in unplayed.items():
            seconds = []
            for song in songs[:TRIES]:
                until_unused(mount)
                seconds.append(first_sound.of_command(home, song))
            figures[f"{suffix} to sound s"] = max(seconds)

        importer = home.start(home.program, "import", mount.path / "music", service=True)
        assert wait_for(lambda: mount.take_record().about("music").of("read"), 900, 0.2)
        for suffix, songs in unplayed.items():
            seconds = [first_sound.of_command(home, song) for song in songs[-TRIES:]]
            figures[f"{suffix} to sound in import s"] = max(seconds)
        assert importer.poll() is None, "the import ended too soon to be measured"
    return figures
