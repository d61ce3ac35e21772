"""Measures Segue beside cmus and MPD in one run: bench.py DIR [RUN...].

DIR keeps the generated libraries between runs. The runs are cmus, mpd, segue, cmus-pipewire, segue-pipewire,
mpd-busy, segue-busy, 10k and 1m; by default, all. If $SEGUE_BEFORE names an earlier build, it makes each of Segue's runs too.
"""

import json
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

import busy
import large_library
import ours
import peers
from measures import Figures, warm
from rig import SEGUE, Home
from sound_servers import PipeWire, PulseAudio

PEER_RUNS: set[str] = {"cmus", "mpd", "cmus-pipewire", "mpd-busy"}

# A run and its figure, the run and figure that it is divided by, and the most that the ratio may be.
TARGETS: list[tuple[str, str, str, str, float]] = [
    ("segue", "import s", "cmus", "import s", 0.6),
    ("segue", "rescan s", "mpd", "rescan s", 1),
    ("segue", "start s", "cmus", "start s", 0.15),
    ("segue", "start s", "mpd", "start s", 0.15),
    ("segue", "key p95 ms", "cmus", "key p95 ms", 1 / 30),
    ("segue", "key p95 in import ms", "cmus", "key p95 ms", 2 / 30),
    ("segue", "memory MB", "mpd", "memory MB", 0.5),
    ("segue", "playing cpu %", "cmus", "playing cpu %", 1),
    ("segue", "playing wake-ups/s", "cmus", "playing wake-ups/s", 0.2),
    ("segue-pipewire", "playing wake-ups/s", "cmus-pipewire", "playing wake-ups/s", 0.2),
    ("segue-busy", "slowest ms", "mpd-busy", "slowest ms", 5),
    *[
        (larger, figure, smaller, figure, limit)
        for larger, smaller in [("segue", "10k"), ("1m", "segue")]
        for figure, limit in [("import s", 12), ("start s", 2), ("memory MB", 3), ("key p95 ms", 5)]
    ],
]


def library(root: Path, count: int) -> Path:
    folder, draft = root / str(count), root / "unfinished"
    if not folder.exists():
        shutil.rmtree(draft, ignore_errors=True)
        large_library.main(draft, count, 1)
        draft.rename(folder)
    return folder


def print_change(run: str, before: Figures, now: Figures) -> None:
    for figure, old in before.items():
        ratio = f"{now[figure] / old:.2f}" if old else "-"
        print(f"  {figure}, {run} / before: {ratio} ({now[figure]:.3f} / {old:.3f})", flush=True)


def print_targets(results: dict[str, Figures]) -> None:
    for run, figure, other, others_figure, limit in TARGETS:
        if run in results and other in results:
            ratio = results[run][figure] / results[other][others_figure]
            verdict = "met   " if ratio <= limit else "MISSED"
            print(f"{verdict} {figure}, {run} / {other}: {ratio:.3f} (at most {limit:.3g})")


def main(root: Path, names: list[str]) -> None:
    runs: dict[str, tuple[int, Callable[[Home, Path], Figures]]] = {
        "cmus": (100_000, peers.cmus),
        "mpd": (100_000, peers.mpd),
        "segue": (100_000, lambda home, songs: ours.in_full(home, songs, library(root, 1_000_000))),
        "cmus-pipewire": (10_000, peers.cmus_playing),
        "segue-pipewire": (10_000, ours.playing),
        "mpd-busy": (100_000, busy.mpd),
        "segue-busy": (100_000, busy.segue),
        "10k": (10_000, ours.with_growth),
        "1m": (1_000_000, lambda home, songs: ours.basics(home, songs)[1]),
    }

    def run(name: str, program: str) -> Figures:
        count, measure = runs[name]
        warm(library(root, count))
        with Home(program) as home:
            (PipeWire if name.endswith("-pipewire") else PulseAudio)(home)
            return measure(home, library(root, count))

    earlier = os.environ.get("SEGUE_BEFORE")
    results: dict[str, Figures] = {}
    for name in names or runs:
        results[name] = run(name, SEGUE)
        print(name, json.dumps({key: round(value, 3) for key, value in results[name].items()}), flush=True)
        if earlier and name not in PEER_RUNS:
            print_change(name, run(name, earlier), results[name])
    print_targets(results)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
