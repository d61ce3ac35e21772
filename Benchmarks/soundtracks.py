"""Real music for the benchmark: the soundtracks of games in Debian, a folder for each."""

import hashlib
import shutil
import subprocess
import tempfile
import wave
import zipfile
from pathlib import Path

import mutagen
import numpy

FIVE: list[str] = ["wesnoth-1.16-music", "singularity-music", "drascula-music", "nexuiz-music", "planetblupi-music-ogg"]
# None of these was looked at while the method was chosen.
UNSEEN: list[str] = ["freedroidrpg-data", "warmux-data", "supertuxkart-data", "widelands-data", "berusky2-data"]

RATE: int = 22050
MINUTE_SECONDS: int = 60
# The root mean square of every minute.
LEVEL: float = 0.07


def fetch(packages: list[str], folder: Path) -> None:
    """Keeps the songs of a minute or more. Nothing is installed."""
    for package in packages:
        (folder / package).mkdir(parents=True)
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            subprocess.run(["apt-get", "-qq", "download", package], cwd=scratch, check=True)
            subprocess.run(["dpkg-deb", "--extract", next(scratch.glob("*.deb")), scratch], check=True)
            for archive in list(scratch.rglob("*.pk3")):
                zipfile.ZipFile(archive).extractall(scratch)
            for song in scratch.rglob("*.ogg"):
                if not song.is_symlink() and mutagen.File(song).info.length >= MINUTE_SECONDS:
                    shutil.copy(song, folder / package)


def cut_minutes(soundtracks: Path, folder: Path) -> None:
    """Saves each song's middle minute, unless it is silent, at one level and with no tag or telling name."""
    (folder / "minutes").mkdir(parents=True)
    answers = []
    for song in sorted(soundtracks.glob("*/*")):
        start = (mutagen.File(song).info.length - MINUTE_SECONDS) / 2
        output = f"-t {MINUTE_SECONDS} -ac 1 -ar {RATE} -f f32le -"
        command = ["ffmpeg", "-v", "error", "-ss", str(start), "-i", str(song), *output.split()]
        samples = numpy.frombuffer(subprocess.run(command, capture_output=True, check=True).stdout, "<f4")
        if not samples.any():
            continue
        levelled = numpy.clip(samples * (LEVEL / samples.std()), -1, 1)
        name = hashlib.sha256(bytes(song.relative_to(soundtracks))).hexdigest()[:12] + ".wav"
        with wave.open(str(folder / "minutes" / name), "wb") as minute:
            minute.setparams((1, 2, RATE, 0, "NONE", ""))
            minute.writeframes((levelled * 32767).astype("<i2").tobytes())
        answers.append(f"{name}\t{song.parent.name}\n")
    (folder / "answers.tsv").write_text("".join(answers))
