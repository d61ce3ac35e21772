"""A test rig for players: a throw-away home, a recorder and a real terminal.

`make rig` fetches what it needs. The program under test is $SEGUE, or the release build below the current folder.
"""

import contextlib
import ctypes
import fcntl
import json
import os
import pty
import select
import shutil
import signal
import struct
import subprocess
import tempfile
import termios
import time
from pathlib import Path

import pyte

SEGUE = os.environ.get("SEGUE") or str(Path(".build/release/segue").resolve())
PR_SET_CHILD_SUBREAPER = 36


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


def wait_for(condition, seconds=10, step=0.02):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if condition():
            return True
        time.sleep(step)
    return False


def per_thread(pids, name):
    """The text of each thread's file in /proc. A process or thread that ends meanwhile is passed over."""
    for pid in pids:
        threads = []
        with contextlib.suppress(OSError):
            threads = list(Path(f"/proc/{pid}/task").iterdir())
        for thread in threads:
            with contextlib.suppress(OSError):
                yield (thread / name).read_text()


def descendants(pid=None):
    found = []
    for listing in per_thread([pid or os.getpid()], "children"):
        for child in map(int, listing.split()):
            found += [child, *descendants(child)]
    return found


def cpu_seconds(pids):
    ticks = 0
    for pid in pids:
        try:
            fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
        except OSError:
            continue
        ticks += int(fields[11]) + int(fields[12])
    return ticks / os.sysconf("SC_CLK_TCK")


def wakeups_by_thread(pids, thread=""):
    counts = {}
    for text in per_thread(pids, "status"):
        fields = dict(line.split(":", 1) for line in text.splitlines())
        if fields and fields["Name"].strip().startswith(thread):
            counts[int(fields["Pid"])] = int(fields["voluntary_ctxt_switches"])
    return counts


def wakeups(pids, thread=""):
    return sum(wakeups_by_thread(pids, thread).values())


def pss_megabytes(pids):
    total = 0
    for pid in pids:
        try:
            lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        except OSError:
            continue
        total += sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
    return total / 1024


class Home:
    """A fresh user. Leaving it ends every process started inside it, daemons included."""

    def __init__(self, program=SEGUE):
        self.program = program

    def __enter__(self):
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        self.before = set(descendants())
        self.services = set()
        self.path = Path(tempfile.mkdtemp(prefix="home-"))
        self.runtime = self.path / "run"
        self.runtime.mkdir(mode=0o700)
        self.bus = None
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.path),
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
            "XDG_RUNTIME_DIR": str(self.runtime),
            "PULSE_SERVER": f"unix:{self.runtime}/pulse/native",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.path}/bus",
        }
        return self

    def __exit__(self, *_):
        for pid in set(descendants()) - self.before:
            try:
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)
            except OSError:
                pass
        shutil.rmtree(self.path, ignore_errors=True)

    def players(self):
        return sorted(set(descendants()) - self.before - self.services)

    def run(self, *command, timeout=50, typed=""):
        return subprocess.run(
            list(map(str, command)),
            env=self.env,
            capture_output=True,
            timeout=timeout,
            text=True,
            errors="replace",
            input=typed,
        )

    def start(self, *command, service=False, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        process = subprocess.Popen(
            list(map(str, command)), env=self.env, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr
        )
        if service:
            self.services.add(process.pid)
        return process

    def segue(self, *arguments, timeout=50, typed=""):
        return self.run(self.program, *arguments, timeout=timeout, typed=typed)

    def json(self, *arguments):
        result = self.segue(*arguments[:1], "--json", *arguments[1:])
        return json.loads(result.stdout) if result.stdout.strip() else None

    def start_bus(self):
        if self.bus is None:
            address = f"--address=unix:path={self.path}/bus"
            self.bus = self.start("dbus-daemon", "--session", "--nofork", address, service=True)
            wait_for((self.path / "bus").exists)

    def record(self, device="out"):
        """Starts recording what is played; the function returned stops and gives stereo samples."""
        import numpy

        path = self.path / f"heard-{time.monotonic_ns()}.raw"
        with path.open("wb") as file:
            recorder = self.start(
                "parec",
                "-d",
                f"{device}.monitor",
                "--format=s16le",
                "--rate=44100",
                "--latency-msec=50",
                service=True,
                stdout=file,
            )
        wait_for(lambda: path.stat().st_size > 0)

        def stop():
            time.sleep(0.4)
            recorder.terminate()
            recorder.wait()
            data = path.read_bytes()
            return numpy.frombuffer(data[: len(data) // 4 * 4], "<i2").reshape(-1, 2)

        return stop

    def start_mpd(self, music, output='type "null"'):
        config = self.path / "mpd.conf"
        config.write_text(
            f'music_directory "{music}"\ndb_file "{self.path}/mpd.db"\nzeroconf_enabled "no"\n'
            f'bind_to_address "{self.path}/mpd"\nmax_output_buffer_size "262144"\n'
            'decoder {\nplugin "mad"\nenabled "no"\n}\n'  # MPD scans faster through mpg123
            f'audio_output {{\n{output}\nname "out"\n}}\n'
        )
        self.env["MPD_HOST"] = f"{self.path}/mpd"
        server = self.start("mpd", "--no-daemon", config)
        wait_for(lambda: self.run("mpc", "status").returncode == 0, 30)
        return server


class Terminal:
    """A program on a pseudo-terminal, with the screen that a person would see."""

    def __init__(self, home, *command, columns=120, rows=36):
        self.screen = pyte.Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        self.fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            list(map(str, command)),
            env={**home.env, "TERM": "screen-256color"},
            stdin=child,
            stdout=child,
            stderr=child,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(child)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def drain(self, quiet, longest=5):
        """Reads until nothing has come for `quiet` seconds; gives the time of the last byte."""
        last, chunks, deadline = None, [], time.monotonic() + longest
        while time.monotonic() < deadline and select.select([self.fd], [], [], quiet)[0]:
            try:
                chunks.append(os.read(self.fd, 1 << 16))
            except OSError:
                break
            last = time.monotonic()
        self.stream.feed(b"".join(chunks))
        return last

    def type(self, keys):
        """Does not wait for the screen to stand still, which it never does during a video."""
        os.write(self.fd, keys.encode())

    def press(self, keys, quiet=0.15, patience=2):
        """Types, and gives the seconds until the screen had finished changing, or None."""
        sent = time.monotonic()
        os.write(self.fd, keys.encode())
        select.select([self.fd], [], [], patience)
        last = self.drain(quiet)
        return last and last - sent

    def shows(self, text, seconds=10):
        """Gives the time at which `text` was on the screen, or None."""
        deadline, last = time.monotonic() + seconds, time.monotonic()
        while time.monotonic() < deadline:
            last = self.drain(0.005, longest=0.5) or last
            if text in self.text:
                return last
        return None
