"""Fixtures and helpers for tests that drive the real program."""

import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import numpy
import pytest
from rig import SEGUE, Home, Terminal, descendants, wait_for
from sound_servers import SERVERS
from web import Server

RATE = 44100
CODECS = {
    "mp3": "-c:a libmp3lame -q:a 2",
    "flac": "-c:a flac",
    "alac.m4a": "-c:a alac",
    "m4a": "-c:a aac -b:a 256k",
    "ogg": "-c:a libvorbis -q:a 8",
    "opus": "-c:a libopus -b:a 192k",
    "wav": "-c:a pcm_s16le",
    "aiff": "-c:a pcm_s16be",
    "wv": "-c:a wavpack",
    "mka": "-c:a flac",
    "oga": "-c:a flac",
    "spx": "-c:a libspeex",
    "wma": "-c:a wmav2",
}


@pytest.fixture
def home():
    with Home() as fresh:
        yield fresh


@pytest.fixture(params=SERVERS)
def sound(home, request):
    """A home with a sound server. Each test that takes it runs once on either."""
    home.server = SERVERS[request.param](home)
    return home


@pytest.fixture
def web():
    server = Server()
    yield server
    server.stop()


def only_on(server):
    return pytest.mark.parametrize("sound", [server], indirect=True)


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    root = tmp_path_factory.mktemp("awkward")
    subprocess.run([sys.executable, Path(__file__).with_name("awkward_library.py"), root], check=True)
    return root


def many_songs(root, count):
    script = Path(__file__).parents[2] / "Benchmarks/large_library.py"
    subprocess.run([sys.executable, script, root, str(count)], check=True)
    return root / "music"


def tone(hertz, seconds, rate=RATE, channels=2, level=8000):
    mono = numpy.round(level * numpy.sin(2 * numpy.pi * hertz * numpy.arange(int(seconds * rate)) / rate))
    return numpy.repeat(mono[:, None], channels, axis=1).astype("<i2")


def noise(seconds, seed=1):
    """No sample is zero, so where it starts and ends in a recording is plain."""
    samples = numpy.random.default_rng(seed).integers(-8000, 8000, (int(seconds * RATE), 2))
    return (samples | 1).astype("<i2")


def encode(path, samples, rate=RATE, options="", **tags):
    path.parent.mkdir(parents=True, exist_ok=True)
    # Given a WAV, ffmpeg would decode samples that are really surround data.
    source = f"-f s16le -ar {rate} -ac {samples.shape[1]} -i -"
    codec = next(CODECS[suffix] for suffix in CODECS if path.name.endswith(suffix))
    metadata = [word for key, value in tags.items() for word in ("-metadata", f"{key}={value}")]
    command = ["ffmpeg", "-v", "error", "-y", *source.split(), *codec.split(), *options.split(), *metadata, path]
    subprocess.run(command, input=samples.tobytes(), check=True)
    return path


def album(folder, titles, seconds=1, suffix="flac", artist="Tin Orchard", name="Harbours"):
    """Song N is a tone of 300 + 200 N hertz."""
    return [
        encode(
            folder / f"{n:02}.{suffix}", tone(300 + 200 * n, seconds), title=title, artist=artist, album=name, track=n
        )
        for n, title in enumerate(titles, 1)
    ]


def audible(samples):
    loud = numpy.flatnonzero(numpy.abs(samples.astype(int)).max(axis=1))
    assert len(loud), "the recording is silent"
    return samples[loud[0] : loud[-1] + 1]


def heard(home, *files):
    stop = home.record()
    ok(home, "play", "--wait", *files)
    return audible(stop())


def rms(samples):
    return numpy.sqrt(numpy.mean(samples.astype(float) ** 2))


def pitch(samples):
    spectrum = numpy.abs(numpy.fft.rfft(samples[:, 0] * numpy.hanning(len(samples))))
    return numpy.argmax(spectrum) * RATE / len(samples)


def pitches(samples):
    """The tones heard, in order, to the nearest 100 hertz."""
    size = RATE // 10
    pieces = [samples[start : start + size] for start in range(0, len(samples) - size, size)]
    heard = [round(pitch(piece), -2) for piece in pieces if numpy.abs(piece).mean() > 200]
    steady = [now for now, then in zip(heard, heard[1:]) if now == then]
    return [now for index, now in enumerate(steady) if index == 0 or steady[index - 1] != now]


def phase_drift(samples):
    """By how many samples a two-second tone of 441 hertz has shifted between its start and its end.

    One sample too many or too few at a join shifts its phase from there on.
    """
    wave = numpy.exp(2j * numpy.pi * 441 * numpy.arange(len(samples)) / RATE) * samples[:, 0]
    return numpy.angle(wave[70_000:80_000].sum() / wave[5_000:15_000].sum()) / (2 * numpy.pi) * 100


def ok(home, *arguments):
    result = home.segue(*arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


def fails(home, *arguments, status=1):
    result = home.segue(*arguments)
    assert result.returncode == status, (result.returncode, result.stdout, result.stderr)
    return result.stderr


def play_a_long_song(home):
    ok(home, "play", album(home.path / "m", ["One"], seconds=60)[0])


def titles(home, *arguments):
    return [song["title"] for song in home.json(*arguments)]


def status_becomes(home, **wanted):
    def matches():
        status = home.json("status")
        status["title"] = (status["song"] or {}).get("title")
        return all(status[key] == value for key, value in wanted.items())

    assert wait_for(matches, 15), home.json("status")


def screen(home, *arguments, showing="1 Sync", **size):
    terminal = Terminal(home, SEGUE, *arguments, **size)
    see(terminal, showing)
    return terminal


def see(terminal, text):
    assert terminal.shows(text), f"{text!r} is not on the screen:\n{terminal.text}"


def processes(home, argument):
    found = []
    for pid in set(descendants()) - home.before:
        try:
            if os.fsencode(argument) in Path(f"/proc/{pid}/cmdline").read_bytes().split(b"\0"):
                found.append(pid)
        except OSError:
            pass
    return found


def open_files(pid):
    return {os.path.realpath(link) for link in Path(f"/proc/{pid}/fd").iterdir()}


def bytes_read_by_player(home):
    """From files, pipes and sockets, since it started."""
    [pid] = processes(home, "--player")
    counts = dict(line.split(": ") for line in Path(f"/proc/{pid}/io").read_text().splitlines())
    return int(counts["rchar"])


def kill_player(home, ending=signal.SIGKILL):
    [pid] = processes(home, "--player")
    kill_and_wait(pid, ending)


def kill_and_wait(pid, ending=signal.SIGKILL):
    """Returns once it has closed its files too, which is a moment after its name has gone."""
    process = os.pidfd_open(pid)
    signal.pidfd_send_signal(process, ending)
    assert select.select([process], [], [], 10)[0]
    os.close(process)


def write_config(home, text):
    path = home.path / ".config/segue/config"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
