"""The generated libraries, which are kept between runs."""

import shutil
from collections.abc import Callable
from pathlib import Path

import full_songs
import large_library
import mixed_library
import soundtracks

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


def games(root: Path, name: str, packages: list[str]) -> Path:
    return kept(root / f"soundtracks-{name}", lambda draft: soundtracks.fetch(packages, draft))


def minutes(root: Path, name: str, packages: list[str]) -> Path:
    whole = games(root, name, packages)
    return kept(root / f"minutes-{name}", lambda draft: soundtracks.cut_minutes(whole, draft))
