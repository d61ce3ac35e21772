"""Ways to make things go wrong: kills, full disks, mounts that hang and a library that is kept busy."""

import errno
import os
import signal
import sqlite3
import time
from contextlib import closing, contextmanager, suppress

import pytest
from rig import SEGUE, wait_for

# How many kills each test makes.
KILLS = int(os.environ.get("SEGUE_KILLS", 3))


def library(home):
    return home.path / ".local/share/segue/library.sqlite"


def assert_consistent(home):
    finding = next(entry for entry in home.json("doctor") if entry["check"] == "database")
    assert finding["status"] == "ok", finding


def drafts(folder):
    """The files that Segue is writing there, or was when it was killed."""
    return list(folder.glob(".segue-*"))


def kill_all(home, commands=()):
    """Ends every process of Segue's at once. `commands` are those whose exit status is wanted."""
    awaited = {command.pid: command for command in commands}
    while pids := home.players():
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        for pid in pids:
            if pid in awaited:
                awaited[pid].wait()
            else:
                with suppress(ChildProcessError):
                    os.waitpid(pid, 0)


@contextmanager
def writer_held(home):
    """Keeps the library's writer, as a long edit in another process does."""
    with closing(sqlite3.connect(library(home), isolation_level=None, timeout=30)) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def small_disk(home, mount, size):
    mount.mkdir(parents=True, exist_ok=True)
    if home.run("mount", "-t", "tmpfs", "-o", f"size={size}", "tmpfs", mount).returncode:
        pytest.skip("this user may not mount a tmpfs")
    try:
        yield mount
    finally:
        home.run("umount", "-l", mount)


@contextmanager
def read_only_data(home):
    """Gives a way to run commands while the data folder cannot be written."""

    def run(*arguments):
        # Permissions do not bind root until it gives up the right to override them.
        drop = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []
        return home.run(*drop, SEGUE, *arguments)

    for path in [*library(home).parent.iterdir(), library(home).parent]:
        path.chmod(0o555)
    try:
        yield run
    finally:
        library(home).parent.chmod(0o755)


def fill(disk, leaving=0):
    filler = disk / f"filler-{time.monotonic_ns()}"
    room = os.statvfs(disk)
    try:
        filler.write_bytes(bytes(max(0, room.f_bavail * room.f_frsize - leaving)))
    except OSError as error:
        # A running player may have taken some of the room meanwhile, and then the disk is full all the same.
        if error.errno != errno.ENOSPC:
            raise
    return filler


class Mount:
    """A folder, shown at another path through FUSE."""

    def __init__(self, home, folder, path):
        self.home, self.folder, self.path = home, folder, path

    def __enter__(self):
        self.path.mkdir(parents=True, exist_ok=True)
        options = ["-f", "-o", "attr_timeout=0,entry_timeout=0"]
        self.server = self.home.start("bindfs", *options, self.folder, self.path, service=True)
        wait_for(lambda: self.server.poll() is not None or self.path.is_mount())
        if not self.path.is_mount():
            pytest.skip("this machine allows no FUSE mounts")
        return self

    def __exit__(self, *_):
        self.wake()
        self.server.terminate()
        self.server.wait()

    def hang(self):
        self.server.send_signal(signal.SIGSTOP)

    def wake(self):
        self.server.send_signal(signal.SIGCONT)
