"""Builds a music folder in five formats: mixed_library.py DIR COUNT [SEED].

The songs and the layout are those of large_library.py, but each song is a three-second tone. An album has one format,
and the disc number and MusicBrainz identifiers that a tagger adds. Half of the albums have a cover in every file.
Needs ffmpeg and mutagen.
"""

import base64
import itertools
import random
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import large_library
import mutagen
import mutagen.flac
import mutagen.id3
import mutagen.mp4

PERCENT_OF_ALBUMS: dict[str, int] = {"flac": 40, "mp3": 30, "m4a": 20, "ogg": 5, "opus": 5}
FIELD_OF_FRAME: dict[str, str] = {
    "TIT2": "title",
    "TPE1": "artist",
    "TPE2": "albumartist",
    "TALB": "album",
    "TRCK": "tracknumber",
    "TDRC": "date",
    "TCON": "genre",
}


def synthesize(source: str, options: str, path: Path) -> Path:
    command = ["ffmpeg", "-nostdin", "-v", "error", "-f", "lavfi", "-i", source, *options.split(), str(path)]
    subprocess.run(command, check=True)
    return path


def cover_picture() -> bytes:
    """A JPEG of 600 pixels a side."""
    with tempfile.TemporaryDirectory() as scratch:
        return synthesize("mandelbrot=s=600x600", "-frames:v 1 -q:v 2", Path(scratch, "cover.jpg")).read_bytes()


def picture_block(jpeg: bytes) -> mutagen.flac.Picture:
    block = mutagen.flac.Picture()
    block.type = mutagen.id3.PictureType.COVER_FRONT
    block.mime = "image/jpeg"
    block.data = jpeg
    return block


def add_cover(path: Path, jpeg: bytes) -> None:
    file = mutagen.File(path)
    match path.suffix:
        case ".flac":
            file.add_picture(picture_block(jpeg))
        case ".mp3":
            file.tags.add(mutagen.id3.APIC(type=mutagen.id3.PictureType.COVER_FRONT, mime="image/jpeg", data=jpeg))
        case ".m4a":
            file["covr"] = [mutagen.mp4.MP4Cover(jpeg)]
        case _:
            file["metadata_block_picture"] = base64.b64encode(picture_block(jpeg).write()).decode()
    file.save()


def untagged_songs() -> dict[str, list[bytes]]:
    """For each format, a file without a cover and one with."""
    cover = cover_picture()
    songs = {}
    with tempfile.TemporaryDirectory() as scratch:
        for suffix in PERCENT_OF_ALBUMS:
            path = synthesize("sine=440:d=3:r=44100", "-ac 2", Path(scratch, f"song.{suffix}"))
            bare = path.read_bytes()
            add_cover(path, cover)
            songs[suffix] = [bare, path.read_bytes()]
    return songs


def identifier(rng: random.Random) -> str:
    return str(uuid.UUID(int=rng.getrandbits(128)))


def write_song(path: Path, untagged: bytes, fields: dict[str, str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(untagged)
    file = mutagen.File(path, easy=True)
    file.update(fields)
    file.save()


def main(root: Path, count: int, seed: int) -> None:
    rng = random.Random(seed)
    untagged = untagged_songs()
    songs = itertools.islice(large_library.tracks(random.Random(seed), count), count)
    root.mkdir(parents=True, exist_ok=True)
    with (root / "tracks.tsv").open("w", encoding="utf-8") as listing:
        for _, album in itertools.groupby(songs, lambda tags: (tags["TPE1"], tags["TALB"])):
            [suffix] = rng.choices(list(PERCENT_OF_ALBUMS), weights=list(PERCENT_OF_ALBUMS.values()))
            has_cover = rng.random() < 0.5
            release = identifier(rng)
            for tags in album:
                fields = {FIELD_OF_FRAME[frame]: text for frame, text in tags.items()}
                fields["discnumber"] = "1/1"
                fields["musicbrainz_albumid"] = release
                fields["musicbrainz_trackid"] = identifier(rng)
                path = large_library.path_of(tags, suffix)
                write_song(root / "music" / path, untagged[suffix][has_cover], fields)
                print(large_library.listing_line(path, tags), file=listing)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 1)
