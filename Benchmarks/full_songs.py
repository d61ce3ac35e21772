"""Songs of a real length and size, for figures that a three-second file would flatter."""

import os
from pathlib import Path

import mixed_library

OPTIONS_OF_FORMAT: dict[str, str] = {"flac": "-sample_fmt s16", "mp3": "-b:a 256k", "m4a": "-b:a 256k -aac_coder fast"}
NAMES_OF_EACH: int = 6


def make(root: Path) -> None:
    """Four minutes of noise with a cover. Each song has several names, so that no try finds another's bytes cached."""
    cover = mixed_library.cover_picture()
    root.mkdir(parents=True)
    for suffix, options in OPTIONS_OF_FORMAT.items():
        first, *others = names(root, suffix)
        mixed_library.synthesize("anoisesrc=c=pink:d=240:r=44100:seed=1", f"-ac 2 {options}", first)
        mixed_library.add_cover(first, cover)
        for other in others:
            os.link(first, other)


def names(root: Path, suffix: str) -> list[Path]:
    return [root / f"{number}.{suffix}" for number in range(NAMES_OF_EACH)]
