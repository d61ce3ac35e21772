"""The manual's recipe for a cloud drive, with rclone's own WebDAV server on loopback as the drive."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import first_sound
import full_songs
import ours
from measures import Figures, tracks, until_idle
from rig import Home, wait_for

# As in docs/streams.md.
MOUNT_OPTIONS: list[str] = ["--read-only", "--vfs-cache-mode", "full", "--buffer-size", "0", "--daemon"]
TRIES: int = 3


def serve(home: Home, folder: Path) -> None:
    """Makes the folder the remote `drive:`."""
    log = home.path / "webdav.log"
    log.touch()
    options = ["--addr", "127.0.0.1:0", "--read-only", "--copy-links", "--log-file", log]
    home.start("rclone", "serve", "webdav", folder, *options, service=True)
    address = re.compile(r"http://127\.0\.0\.1:\d+")
    assert wait_for(lambda: address.search(log.read_text())), log.read_text()
    url = address.findall(log.read_text())[0]
    home.run("rclone", "config", "create", "drive", "webdav", f"url={url}").check_returncode()


def cache(home: Home) -> Path:
    return home.path / ".cache/rclone"


def cached_kilobytes(home: Home, folder: str) -> float:
    """The cache's files are sparse, so their blocks are what has been fetched."""
    until_idle(home.players())
    files = [path for path in (cache(home) / "vfs/drive/Music" / folder).rglob("*") if path.is_file()]
    assert files, "rclone has cached nothing"
    return sum(512 * file.stat().st_blocks for file in files) / 1000


@contextmanager
def freshly_mounted(home: Home) -> Iterator[Path]:
    """Nothing is cached from an earlier mount."""
    path = home.path / "Cloud"
    path.mkdir(exist_ok=True)
    shutil.rmtree(cache(home), ignore_errors=True)
    home.start("rclone", "mount", "drive:Music", path, *MOUNT_OPTIONS, service=True).wait()
    assert path.is_mount(), "rclone did not mount the drive"
    try:
        yield path
    finally:
        home.run("fusermount", "-u", "-z", path)


def segue(home: Home, library: Path, full_length: Path) -> Figures:
    music = home.path / "drive/Music"
    music.mkdir(parents=True)
    (music / "music").symlink_to(library / "music")
    (music / "full").symlink_to(full_length)
    serve(home, music.parent)
    with freshly_mounted(home) as cloud:
        figures = ours.first_import(home, library, cloud / "music") | ours.rescan(home)
        figures["cached kB a song"] = cached_kilobytes(home, "music") / len(tracks(library))
        home.segue("import", cloud / "full", timeout=900).check_returncode()
        figures["cached kB a full-length song"] = cached_kilobytes(home, "full") / len(list(full_length.iterdir()))
    with freshly_mounted(home) as cloud:
        figures["rescan after remount s"] = ours.rescan(home)["rescan s"]
        home.segue("queue", "clear").check_returncode()
        until_idle(home.players())
        for suffix in full_songs.OPTIONS_OF_FORMAT:
            songs = full_songs.names(cloud / "full", suffix)[:TRIES]
            figures[f"{suffix} to sound s"] = max(first_sound.of_command(home, song) for song in songs)
    return figures
