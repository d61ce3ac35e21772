"""Measures Segue beside its peers in one run, and prints each figure that has a target beside it.

If $SEGUE_BEFORE names an earlier build, that makes each of Segue's runs too.
"""

import argparse
import functools
import json
import os
from pathlib import Path

from measures import Figures, warm
from parts import PARTS, Run, Target
from rig import SEGUE, Home


@functools.cache
def measure(run: Run, program: str) -> Figures:
    """Parts that have a run in common share its figures."""
    if run.libraries and (run.libraries[0] / "tracks.tsv").exists():
        warm(run.libraries[0])
    with Home(program) as home:
        run.sound_server(home)
        return run.measure(home, *run.libraries)


def print_change(name: str, before: Figures, now: Figures) -> None:
    for figure, old in before.items():
        ratio = f"{now[figure] / old:.2f}" if old else "-"
        print(f"  {figure}, {name} / before: {ratio} ({now[figure]:.3f} / {old:.3f})", flush=True)


def measure_all(runs: dict[str, Run]) -> dict[str, Figures]:
    earlier = os.environ.get("SEGUE_BEFORE")
    results = {}
    for name, run in runs.items():
        results[name] = measure(run, SEGUE)
        print(name, json.dumps({figure: round(value, 3) for figure, value in results[name].items()}), flush=True)
        if earlier and name.startswith("segue"):
            print_change(name, measure(run, earlier), results[name])
    return results


def verdict(part: str, target: Target, results: dict[str, Figures]) -> str:
    value = results[target.run][target.figure]
    runs = target.run
    if target.over:
        value /= results[target.over][target.over_figure or target.figure]
        runs += f" / {target.over}"
    outcome = "met" if value <= target.limit else "MISSED"
    return f"{outcome:6} {part}: {target.figure}, {runs}: {value:.4g} (at most {target.limit:.3g})"


def main(root: Path, names: list[str], songs: int | None, only_segue: bool) -> None:
    verdicts = []
    for name in names:
        part = PARTS[name]
        count = songs or part.songs
        print(f"{name}, with {count:,} songs", flush=True)
        runs = part.runs(root, count)
        if only_segue:
            runs = {player: run for player, run in runs.items() if player.startswith("segue")}
        results = measure_all(runs)
        measured = [target for target in part.targets if target.run in results and target.over in (None, *results)]
        verdicts += [verdict(name, target, results) for target in measured]
    print(*verdicts, sep="\n")


def parse_arguments() -> argparse.Namespace:
    sizes = ", ".join(f"{name} ({part.songs:,} songs)" for name, part in PARTS.items())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, metavar="DIR", help="keeps the generated libraries between runs")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {sizes}; by default, all")
    parser.add_argument("--songs", type=int, metavar="N", help="the size of each part's largest library")
    parser.add_argument("--only-segue", action="store_true", help="leaves out the peers, and the ratios to them")
    arguments = parser.parse_intermixed_args()
    for name in arguments.parts:
        if name not in PARTS:
            parser.error(f"there is no part called {name}; choose from {', '.join(PARTS)}")
    return arguments


if __name__ == "__main__":
    arguments = parse_arguments()
    main(arguments.root.resolve(), arguments.parts or list(PARTS), arguments.songs, arguments.only_segue)
