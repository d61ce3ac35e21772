"""A folder shown through FUSE as if it lay across a network, with a record of what was asked of it.

Each listing, open and read takes a set time, and any number of them can wait at once. A file's size and dates cost
nothing, since a real server sends them with the listing. The kernel forgets a file's contents whenever it is opened.

`DistantMount` runs this file as the server: distant_mount.py FOLDER PATH MILLISECONDS.
"""

import json
import os
import subprocess
import sys
import threading
import time
from typing import NamedTuple

import fuse
import pytest
from rig import wait_for

ATTRIBUTES = ["st_mode", "st_nlink", "st_uid", "st_gid", "st_size", "st_atime", "st_mtime", "st_ctime"]
ATTRIBUTES_KEPT_SECONDS = 60


class Request(NamedTuple):
    """`kind` is "listing", "open" or "read", `name` the path within the mount, and `started` a `time.monotonic()`."""

    kind: str
    name: str
    started: float
    ended: float
    offset: int
    size: int


class Record(list):
    """Requests that have been answered."""

    def of(self, *kinds):
        return Record(request for request in self if request.kind in kinds)

    def about(self, name):
        """Those for one file, or for all that lies in one folder."""
        return Record(request for request in self if f"{request.name}/".startswith(f"{name}/"))

    def bytes_read(self, start=0, end=sys.maxsize):
        """Counts those between two offsets. A byte that was read twice counts twice."""
        overlaps = (min(end, read.offset + read.size) - max(start, read.offset) for read in self.of("read"))
        return sum(overlap for overlap in overlaps if overlap > 0)

    def most_in_flight(self):
        starts = [(request.started, 1) for request in self]
        ends = [(request.ended, -1) for request in self]
        in_flight = 0
        most = 0
        for _, change in sorted(starts + ends):
            in_flight += change
            most = max(most, in_flight)
        return most


class DistantMount:
    """Shows `folder` at `path`, read-only, for the length of a `with` block inside a Home."""

    def __init__(self, home, folder, path, milliseconds):
        self.home = home
        self.path = path
        self.command = [sys.executable, __file__, folder, path, str(milliseconds)]

    def __enter__(self):
        self.path.mkdir(parents=True, exist_ok=True)
        self.server = subprocess.Popen(self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.home.services.add(self.server.pid)
        wait_for(lambda: self.server.poll() is not None or self.path.is_mount())
        if not self.path.is_mount():
            pytest.skip("this machine allows no FUSE mounts")
        return self

    def __exit__(self, *_):
        self.home.run("fusermount", "-u", "-z", self.path)
        self.server.kill()
        self.server.communicate()

    def take_record(self):
        """Gives the requests that have been answered since the last call."""
        print(file=self.server.stdin, flush=True)
        return Record(Request(*fields) for fields in json.loads(self.server.stdout.readline()))


class Server(fuse.Operations):
    def __init__(self, folder, delay):
        self.folder = folder
        self.delay = delay
        self.answered = []

    def answer_late(self, kind, path, offset=0, size=0):
        started = time.monotonic()
        time.sleep(self.delay)
        self.answered.append((kind, path[1:], started, time.monotonic(), offset, size))

    def report(self):
        """Prints the new requests for each line of input. Until then, a request costs only an append."""
        for _ in sys.stdin:
            count = len(self.answered)
            print(json.dumps(self.answered[:count]), flush=True)
            del self.answered[:count]

    def getattr(self, path, handle=None):
        status = os.stat(self.folder + path)
        return {attribute: getattr(status, attribute) for attribute in ATTRIBUTES}

    def readdir(self, path, handle):
        self.answer_late("listing", path)
        return [".", ".."] + os.listdir(self.folder + path)

    def open(self, path, flags):
        self.answer_late("open", path)
        return os.open(self.folder + path, os.O_RDONLY)

    def read(self, path, size, offset, handle):
        data = os.pread(handle, size, offset)
        self.answer_late("read", path, offset, len(data))
        return data

    def release(self, path, handle):
        os.close(handle)


def serve(folder, path, milliseconds):
    server = Server(os.path.abspath(folder), float(milliseconds) / 1000)
    threading.Thread(target=server.report, daemon=True).start()
    fuse.FUSE(
        server,
        path,
        foreground=True,
        ro=True,
        attr_timeout=ATTRIBUTES_KEPT_SECONDS,
        entry_timeout=ATTRIBUTES_KEPT_SECONDS,
    )


if __name__ == "__main__":
    serve(*sys.argv[1:])
