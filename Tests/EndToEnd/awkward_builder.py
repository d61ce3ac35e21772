"""Writes the files of the awkward library, and notes the right answer for each."""

from __future__ import annotations

import json
import math
import os
import random
import struct
import subprocess
import sys
import tempfile
import unicodedata
import wave
import zlib
from array import array
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import mutagen
from mutagen.apev2 import APEv2

Tags = Mapping[str, Any]

FFMPEG = ["ffmpeg", "-nostdin", "-v", "error", "-y"]
CODECS = {
    "aac": "-c:a aac -f ipod",
    "flac": "-c:a flac -f flac",
    "opus": "-c:a libopus -f opus",
    "vorbis": "-c:a libvorbis -f ogg",
    "wav": "-c:a pcm_s16le -f wav",
}
VARIOUS = "Various Artists"


# Tags and pictures, written byte by byte where a tagger would tidy them up.


def nfd(text: str) -> str:
    return unicodedata.normalize("NFD", text)


def legacy(text: str, codec: str = "latin-1") -> bytes:
    """An ID3v2 text body that claims Latin-1, whatever it really holds."""
    return b"\0" + text.encode(codec)


def utf16(text: str) -> bytes:
    return b"\1\xff\xfe" + text.encode("utf-16-le")


def utf8(text: str) -> bytes:
    return b"\3" + text.encode()


def syncsafe(size: int) -> bytes:
    return bytes(size >> shift & 0x7F for shift in (21, 14, 7, 0))


def id3v2(version: int = 3, **frames: bytes) -> bytes:
    """An ID3v2.2, 2.3 or 2.4 tag from frame names and finished bodies."""
    body = b""
    for name, data in frames.items():
        size = len(data)
        header = {
            2: size.to_bytes(3, "big"),
            3: size.to_bytes(4, "big") + bytes(2),
            4: syncsafe(size) + bytes(2),
        }[version]
        body += name.encode() + header + data
    body += bytes(64)
    return b"ID3" + bytes([version, 0, 0]) + syncsafe(len(body)) + body


def id3v1(title: str, artist: str, album: str = "", track: int = 0, codec: str = "latin-1") -> bytes:
    """An ID3v1.1 tag; as in real ones, text is cut at 30 bytes."""
    texts = (text.encode(codec) for text in (title, artist, album))
    return struct.pack("3s30s30s30s33xBB", b"TAG", *texts, track, 255)


def noise_png(side: int) -> bytes:
    """A valid picture that takes three bytes a pixel."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        crc = zlib.crc32(kind + data)
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", crc)

    noise = random.Random(side)
    rows = b"".join(b"\0" + noise.randbytes(side * 3) for _ in range(side))
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(rows, 0))
        + chunk(b"IEND", b"")
    )


def apple_double() -> bytes:
    """The side file that macOS leaves next to each file on a foreign drive."""
    header = struct.pack(">II16sH", 0x00051607, 0x00020000, b"Mac OS X".ljust(16), 2)
    entries = struct.pack(">6I", 9, 50, 3760, 2, 3810, 286)
    return (header + entries).ljust(4096, b"\0")


class Library:
    """Makes the files and collects the right answers."""

    def __init__(self, root: Path, scratch: Path) -> None:
        self.root = root
        self.music = root / "music"
        self.scratch = scratch
        self.pitch = 200
        self.expected: dict[str, list[Any]] = {
            key: [] for key in ("tracks", "ignored", "unreadable", "albums", "searches", "playlists")
        }

    # Audio. Each call gets its own pitch, so no two files sound the same.

    def tone(self, seconds: int = 1, rate: int = 44100, channels: int = 2, uneven: bool = False) -> Path:
        """A WAV tone; an uneven one is silent, then noisy, to vary the bit rate."""
        self.pitch += 11
        step = math.tau * self.pitch / rate
        mono = [round(6000 * math.sin(step * n)) for n in range(rate)] * seconds
        if uneven:
            noise = random.Random(self.pitch)
            mono = [0 if n < rate else value + int(noise.uniform(-3000, 3000)) for n, value in enumerate(mono)]
        samples = array("h", [value for value in mono for _ in range(channels)])
        path = self.scratch / "tone.wav"
        with wave.open(str(path), "wb") as out:
            out.setparams((channels, 2, rate, 0, "NONE", ""))
            out.writeframes(samples.tobytes())
        return path

    def mp3(self, options: str = "-b 128", ape: Tags | None = None, **tone: Any) -> bytes:
        """An MP3 without ID3 tags."""
        path = self.scratch / "audio.mp3"
        subprocess.run(["lame", "--quiet", *options.split(), self.tone(**tone), path], check=True)
        if ape:
            tag = APEv2()
            tag.update(ape)
            tag.save(path)
        return path.read_bytes()

    def encode(self, codec: str, tags: Tags | None = None, options: Sequence[str] = (), **tone: Any) -> bytes:
        """Audio in one of CODECS, with tags under the container's own keys."""
        path = self.scratch / f"audio.{codec}"
        subprocess.run(
            [
                *FFMPEG,
                "-i",
                self.tone(**tone),
                *CODECS[codec].split(),
                *options,
                "-fflags",
                "+bitexact",
                "-flags:a",
                "+bitexact",
                path,
            ],
            check=True,
        )
        if tags:
            audio = mutagen.File(path)
            if audio.tags is None:
                audio.add_tags()
            audio.tags.clear()
            audio.update(tags)
            audio.save()
        return path.read_bytes()

    def decoded_seconds(self, data: bytes) -> float:
        """The length of a stream that has no header to state it."""
        pcm = subprocess.run(
            [*FFMPEG, "-i", "-", "-ac", "1", "-ar", "8000", "-f", "u8", "-"],
            input=data,
            stdout=subprocess.PIPE,
            check=True,
        ).stdout
        return round(len(pcm) / 8000, 2)

    # Files and their answers.

    def place(self, name: str | bytes) -> Path:
        path = self.music / os.fsdecode(name.encode() if isinstance(name, str) else name)
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def track(self, case: str, name: str | bytes, why: str, data: bytes, **expect: Any) -> None:
        """Add a track in the folder named after its case."""
        if isinstance(name, bytes):
            raw = case.encode() + b"/" + name
            where = {"path_hex": raw.hex()}
        else:
            raw = f"{case}/{name}".encode()
            where = {"path": raw.decode()}
        self.place(raw).write_bytes(data)
        self.expected["tracks"].append({"case": case, **where, "why": why, "expect": expect})

    def legacy_album(
        self, case: str, why: str, artist: str, album: str, titles: Sequence[str], codec: str, version: int
    ) -> None:
        """Add a folder of MP3s whose ID3v1 or ID3v2.3 tags use a local code page."""
        for number, title in enumerate(titles, 1):
            if version == 1:
                assert all(len(text.encode(codec)) <= 30 for text in (title, artist, album))
                data = self.mp3() + id3v1(title, artist, album, number, codec)
            else:
                data = (
                    id3v2(
                        TIT2=legacy(title, codec),
                        TPE1=legacy(artist, codec),
                        TALB=legacy(album, codec),
                        TRCK=legacy(str(number)),
                    )
                    + self.mp3()
                )
            self.track(case, f"{number:02}.mp3", why, data, title=title, artist=artist, album=album)

    def other(self, verdict: str, name: str, data: bytes) -> None:
        """Add a file that is to be "ignored" or reported as "unreadable"."""
        self.place(name).write_bytes(data)
        self.expected[verdict].append(name)

    def link(self, verdict: str, name: str, target: str) -> None:
        self.place(name).symlink_to(target)
        self.expected[verdict].append(name)

    def album(self, album: str, album_artist: str, tracks: int) -> None:
        self.expected["albums"].append({"album": album, "album_artist": album_artist, "tracks": tracks})

    def search(self, query: str, top_title: str, why: str) -> None:
        self.expected["searches"].append({"query": query, "top_title": top_title, "why": why})

    def playlist(
        self, name: str, lines: Sequence[str], titles: Sequence[str], codec: str = "utf-8", newline: str = "\n"
    ) -> None:
        path = self.root / "playlists" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes("".join(line + newline for line in lines).encode(codec))
        self.expected["playlists"].append({"path": name, "titles": list(titles)})


def build(parts: Sequence[Callable[[Library], None]]) -> None:
    """Run each part against the directory named on the command line."""
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(f"usage: {Path(sys.argv[0]).name} DIR")
    root = Path(sys.argv[1]).resolve()
    for name in ("music", "playlists", "expected.json"):
        if (root / name).exists():
            sys.exit(f"{root / name} already exists; choose another directory")
    with tempfile.TemporaryDirectory() as scratch:
        library = Library(root, Path(scratch))
        for part in parts:
            part(library)
    text = json.dumps(library.expected, ensure_ascii=False, indent=1)
    (root / "expected.json").write_text(text + "\n", encoding="utf-8")
    print(", ".join(f"{len(items)} {key}" for key, items in library.expected.items()))
