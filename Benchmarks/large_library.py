"""Builds a large music folder for scale tests: large_library.py DIR COUNT [SEED].

DIR/music holds COUNT half-second silent MP3s with ID3v2.4 tags, as Artist/Album/NN Title.mp3.
DIR/tracks.tsv lists each one's path, title, artist and album. Words and artists follow a
long-tailed distribution, as in real collections, so short prefixes match much of the library.
The same arguments always give the same files. Needs only the standard library.
"""

import itertools
import random
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

COMMON = """the of love you in a my me to and i night it on no time is song your for live all
blue one world day heart man be don't little life dream light down girl home up black go baby rain
fire good sun way last moon we dance back away new never with this summer old sweet long river
star road eyes soul part sky city gone dark sea lost wind gold red morning again blues remix
symphony allegro major minor""".split()
ONSETS = "b bl br c ch cl cr d dr f fl fr g gl gr h j k l m n p pl pr r s sh sl sp st t th tr v w z"
VOWELS = "a a e e i i o o u ai ea ou y"
CODAS = "_ _ _ _ n r l s t m nd ng ck st"
ACCENTS = str.maketrans("aeou", "áéöü")
OTHER_SCRIPTS = [
    (0.04, "абвгдежзиклмнопрстуя", 4, 8),
    (0.03, "".join(map(chr, range(0x4E00, 0x4E00 + 900))), 2, 6),
    (0.01, "".join(map(chr, range(0xAC00, 0xD7A3, 28))), 2, 4),
]
GENRES = ["Rock", "Pop", "Jazz", "Classical", "Electronic", "Folk", "Hip-Hop", "Metal", "Soul"]
SILENCE = (b"\xff\xfb\x10\xc4" + bytes(100)) * 20  # MPEG-1 layer III, 32 kbit/s, mono


def invent_word(rng: random.Random) -> str:
    for share, letters, shortest, longest in OTHER_SCRIPTS:
        if rng.random() < share:
            return "".join(rng.choices(letters, k=rng.randint(shortest, longest)))
    parts = [ONSETS.split(), VOWELS.split(), CODAS.split()] * rng.choice([1, 2, 2, 2, 3])
    word = "".join(map(rng.choice, parts)).replace("_", "")
    return word.translate(ACCENTS) if rng.random() < 0.04 else word


def phrase_maker(rng: random.Random, count: int) -> Callable[[int, int], str]:
    words = COMMON + [invent_word(rng) for _ in range(int(90 * count**0.55))]
    weights = list(itertools.accumulate(1 / (rank + 3) for rank in range(len(words))))

    def phrase(fewest: int, most: int) -> str:
        chosen = rng.choices(words, cum_weights=weights, k=rng.randint(fewest, most))
        return " ".join(word.capitalize() for word in chosen)

    return phrase


def tracks(rng: random.Random, count: int) -> Iterator[dict[str, str]]:
    phrase = phrase_maker(rng, count)
    seen: set[tuple[str, str]] = set()
    while True:
        name = " ".join(invent_word(rng).capitalize() for _ in range(rng.randint(1, 2)))
        artist = f"The {name}" if rng.random() < 0.15 else name
        genre = rng.choice(GENRES)
        for _ in range(min(30, int(rng.paretovariate(1.3)))):
            album, year, length = phrase(1, 4), rng.randint(1955, 2025), rng.randint(6, 16)
            if (artist, album) in seen:
                continue
            seen.add((artist, album))
            for number in range(1, length + 1):
                yield {
                    "TIT2": phrase(1, 5),
                    "TPE1": artist,
                    "TPE2": artist,
                    "TALB": album,
                    "TRCK": f"{number}/{length}",
                    "TDRC": str(year),
                    "TCON": genre,
                }


def id3(frames: dict[str, str]) -> bytes:
    def size(data: bytes) -> bytes:
        return bytes(len(data) >> shift & 0x7F for shift in (21, 14, 7, 0))

    texts = {name: b"\x03" + text.encode() for name, text in frames.items()}
    body = b"".join(name.encode() + size(text) + b"\0\0" + text for name, text in texts.items())
    return b"ID3\x04\0\0" + size(body) + body


def path_of(tags: dict[str, str], suffix: str) -> Path:
    number = int(tags["TRCK"].split("/")[0])
    return Path(tags["TPE1"], tags["TALB"], f"{number:02} {tags['TIT2']}.{suffix}")


def listing_line(path: Path, tags: dict[str, str]) -> str:
    return "\t".join([str(path), tags["TIT2"], tags["TPE1"], tags["TALB"]])


def main(root: Path, count: int, seed: int) -> None:
    root.mkdir(parents=True, exist_ok=True)
    with (root / "tracks.tsv").open("w", encoding="utf-8") as listing:
        for tags in itertools.islice(tracks(random.Random(seed), count), count):
            path = path_of(tags, "mp3")
            (root / "music" / path.parent).mkdir(parents=True, exist_ok=True)
            (root / "music" / path).write_bytes(id3(tags) + SILENCE)
            print(listing_line(path, tags), file=listing)


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 1)
