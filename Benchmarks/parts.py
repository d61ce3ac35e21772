"""What each part of the benchmark runs, and the targets that its figures must meet."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import browsing
import busy
import cloud
import distant
import full_songs
import libraries
import likeness
import mixing
import moving
import ours
import peers
import served
import soundtracks
from measures import Figures
from rig import Home
from sound_servers import PipeWire, PulseAudio


class Run(NamedTuple):
    """One player's work, in a home of its own. `measure` is given that home and the libraries."""

    measure: Callable[..., Figures]
    libraries: tuple[Path, ...]
    sound_server: Callable[[Home], object] = PulseAudio


class Target(NamedTuple):
    """The most that a run's figure may be: as it stands, or divided by the figure of the run `over`."""

    run: str
    figure: str
    limit: float
    over: str | None = None
    # If it is not the same figure.
    over_figure: str | None = None


class Part(NamedTuple):
    songs: int
    # Given the benchmark's folder and a number of songs. The names of Segue's runs start with "segue".
    runs: Callable[[Path, int], dict[str, Run]]
    targets: list[Target]


def distant_runs(root: Path, songs: int) -> dict[str, Run]:
    library = libraries.mixed(root, songs)
    return {"mpd": Run(distant.mpd, (library,)), "segue": Run(distant.segue, (library,))}


def mixed_runs(root: Path, songs: int) -> dict[str, Run]:
    library = libraries.mixed(root, songs)
    return {"cmus": Run(peers.cmus_import, (library,)), "segue": Run(ours.scans, (library,))}


def afar_runs(root: Path, songs: int) -> dict[str, Run]:
    return {"segue": Run(distant.playing, (libraries.mixed(root, songs), libraries.full_length(root)))}


def rclone_runs(root: Path, songs: int) -> dict[str, Run]:
    return {"segue": Run(cloud.segue, (libraries.mixed(root, songs), libraries.full_length(root)))}


def server_runs(root: Path, songs: int) -> dict[str, Run]:
    library = libraries.mp3(root, songs)
    return {
        "mpd": Run(peers.mpd, (library,)),
        "segue": Run(served.supysonic, (library,)),
        "segue-stand-in": Run(served.stand_in, (library,)),
    }


def moving_runs(root: Path, songs: int) -> dict[str, Run]:
    return {"segue": Run(moving.segue, (libraries.mp3(root, songs),))}


def mp3_runs(root: Path, songs: int) -> dict[str, Run]:
    library = libraries.mp3(root, songs)
    return {
        "cmus": Run(peers.cmus, (library,)),
        "mpd": Run(peers.mpd, (library,)),
        "segue": Run(ours.in_full, (library,)),
    }


def pipewire_runs(root: Path, songs: int) -> dict[str, Run]:
    library = libraries.mp3(root, songs)
    return {"cmus": Run(peers.cmus_playing, (library,), PipeWire), "segue": Run(ours.playing, (library,), PipeWire)}


def browse_runs(root: Path, songs: int) -> dict[str, Run]:
    return {"segue": Run(browsing.previews, (libraries.mp3(root, songs),))}


def wall_runs(root: Path, songs: int) -> dict[str, Run]:
    return {"segue": Run(browsing.wall, (libraries.mixed(root, songs),))}


def video_runs(root: Path, songs: int) -> dict[str, Run]:
    return {"segue": Run(browsing.video, ())}


def likeness_runs(root: Path, songs: int) -> dict[str, Run]:
    runs = {}
    for name, packages in {"five": soundtracks.FIVE, "unseen": soundtracks.UNSEEN}.items():
        folder = libraries.minutes(root, name, packages)
        for method in [likeness.musly, likeness.bliss, likeness.segue]:
            runs[f"{method.__name__}-{name}"] = Run(method, (folder,))
    return runs


def analysis_runs(root: Path, songs: int) -> dict[str, Run]:
    music = libraries.games(root, "five", soundtracks.FIVE)
    return {"bliss": Run(likeness.bliss_cost, (music,)), "segue": Run(likeness.segue_cost, (music,))}


def mix_runs(root: Path, songs: int) -> dict[str, Run]:
    music = libraries.games(root, "five", soundtracks.FIVE)
    return {"segue": Run(mixing.segue, (libraries.mp3(root, songs), music))}


def busy_runs(root: Path, songs: int) -> dict[str, Run]:
    library = libraries.mp3(root, songs)
    return {"mpd": Run(busy.mpd, (library,)), "segue": Run(busy.segue, (library,))}


def growth_runs(root: Path, songs: int) -> dict[str, Run]:
    return {"segue": Run(ours.with_growth, (libraries.mp3(root, songs),))}


def scale_runs(root: Path, songs: int) -> dict[str, Run]:
    return {
        "segue-tenth": Run(ours.with_search, (libraries.mp3(root, songs // 10),)),
        "segue": Run(ours.with_search, (libraries.mp3(root, songs),)),
    }


def loaded_runs(root: Path, songs: int) -> dict[str, Run]:
    """`songs` are imported into a library of a tenth as many."""
    library = libraries.mp3(root, songs // 10)
    return {
        "cmus": Run(peers.cmus, (library,)),
        "segue": Run(ours.with_load, (library, libraries.mp3(root, songs))),
    }


DISTANT_TARGETS: list[Target] = [
    Target("segue", "import s", 0.1, over="mpd"),
    Target("segue", "kB a song", 60),
    Target("segue", "rescan s", 0.33, over="mpd"),
]
AFAR_TARGETS: list[Target] = [
    Target("segue", f"{suffix} {figure}", 0.5)
    for figure in ["to sound s", "to sound in import s"]
    for suffix in full_songs.OPTIONS_OF_FORMAT
]
PLAYING_TARGETS: list[Target] = [
    Target("segue", "playing cpu %", 1, over="cmus"),
    Target("segue", "playing wake-ups/s", 0.2, over="cmus"),
    *[Target("segue", f"{state} wake-ups/s", 0) for state in ["idle", "paused", "stopped"]],
]
MP3_TARGETS: list[Target] = [
    Target("segue", "import s", 0.6, over="cmus"),
    Target("segue", "rescan s", 1, over="mpd"),
    Target("segue", "start s", 0.15, over="cmus"),
    Target("segue", "start s", 0.15, over="mpd"),
    Target("segue", "key p50 ms", 1, over="cmus"),
    Target("segue", "key p95 ms", 1 / 60, over="cmus"),
    Target("segue", "memory MB", 0.5, over="mpd"),
    *PLAYING_TARGETS,
]
MOVING_TARGETS: list[Target] = [
    Target("segue", figure, 1, over="segue", over_figure="import s") for figure in ["move s", "move by tails s"]
]

SERVER_TARGETS: list[Target] = [
    *[Target(run, "add s", 1.5, over=run, over_figure="fetch s") for run in ["segue", "segue-stand-in"]],
    Target("segue", "memory MB", 0.5, over="mpd"),
]
BROWSE_TARGETS: list[Target] = [
    Target("segue", f"{section} {figure}", 1, over="segue", over_figure=f"key {figure}")
    for section in browsing.SECTIONS
    for figure in ["p50 ms", "p95 ms"]
]
LIKENESS_TARGETS: list[Target] = [
    Target(f"musly-{name}", "score", 1, over=f"segue-{name}") for name in ["five", "unseen"]
]
MIX_TARGETS: list[Target] = [
    Target("segue", "mix p50 ms", 50),
    Target("segue", "first mix ms", 50),
    Target("segue", "bytes a song", 256),
]
SCALE_TARGETS: list[Target] = [
    Target("segue", "import s", 12, over="segue-tenth"),
    Target("segue", "start s", 2, over="segue-tenth"),
    Target("segue", "memory MB", 3, over="segue-tenth"),
    Target("segue", "key p95 ms", 5, over="segue-tenth"),
    Target("segue", "enter to sound ms", 200),
]
LOADED_TARGETS: list[Target] = [
    Target("segue", "key p95 in import ms", 2 / 30, over="cmus", over_figure="key p95 ms"),
    Target("segue", "dropouts", 0),
]

PARTS: dict[str, Part] = {
    "distant": Part(500, distant_runs, DISTANT_TARGETS),
    "mixed": Part(20_000, mixed_runs, [Target("segue", "import s", 0.4, over="cmus")]),
    "afar": Part(5_000, afar_runs, AFAR_TARGETS),
    "rclone": Part(500, rclone_runs, []),
    "server": Part(20_000, server_runs, SERVER_TARGETS),
    "moving": Part(100_000, moving_runs, MOVING_TARGETS),
    "mp3": Part(100_000, mp3_runs, MP3_TARGETS),
    "pipewire": Part(10_000, pipewire_runs, PLAYING_TARGETS),
    "browse": Part(100_000, browse_runs, BROWSE_TARGETS),
    "wall": Part(20_000, wall_runs, []),
    "video": Part(1, video_runs, []),
    "likeness": Part(96, likeness_runs, LIKENESS_TARGETS),
    "analysis": Part(96, analysis_runs, [Target("segue", "cpu ms a song", 0.1, over="bliss")]),
    "mixes": Part(100_000, mix_runs, MIX_TARGETS),
    "busy": Part(100_000, busy_runs, [Target("segue", "slowest ms", 5, over="mpd")]),
    "growth": Part(10_000, growth_runs, []),
    "scale": Part(100_000, scale_runs, SCALE_TARGETS),
    "loaded": Part(1_000_000, loaded_runs, LOADED_TARGETS),
    "million-mixes": Part(1_000_000, mix_runs, [Target("segue", "mix p50 ms", 500)]),
    "million": Part(1_000_000, scale_runs, SCALE_TARGETS),
}
