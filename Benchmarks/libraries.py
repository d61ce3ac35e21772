"""The generated libraries, which are kept between runs."""

import shutil
from collections.abc import Callable
from pathlib import Path

import full_songs
import large_library
import mixed_library

SEED: int = 1


def kept(folder: Path, make: Callable[[Path], None]) -> Path:
    if not folder.exists():
        draft = folder.with_name("unfinished")
        shutil.rmtree(draft, ignore_errors=True)
        make(draft)
        draft.rename(folder)
    return folder


def mp3(root: Path, count: int) -> Path:
    return kept(root / str(count), lambda draft: large_library.main(draft, count, SEED))


def mixed(root: Path, count: int) -> Path:
    return kept(root / f"mixed-{count}", lambda draft: mixed_library.main(draft, count, SEED))


def full_length(root: Path) -> Path:
    return kept(root / "full-length", full_songs.make)
