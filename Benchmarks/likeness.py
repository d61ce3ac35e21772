"""How well Segue, Musly and bliss find songs that sound alike, and what analysis costs."""

import resource
import statistics
import time
import wave
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy
from measures import Figures
from rig import Home, cpu_seconds

NEIGHBOURS: int = 5


def score(folder: Path, nearest_to: Callable[[Path], list[Path]]) -> Figures:
    """The share of a song's nearest that are from its own soundtrack. Each soundtrack counts the same."""
    soundtrack_of = dict(line.split("\t") for line in (folder / "answers.tsv").read_text().splitlines())
    shares = defaultdict(list)
    for name, own in soundtrack_of.items():
        nearest = nearest_to(folder / "minutes" / name)
        shares[own].append(sum(soundtrack_of[path.name] == own for path in nearest) / NEIGHBOURS)
    return {
        "score": statistics.mean(map(statistics.mean, shares.values())),
        "chance": statistics.mean((len(songs) - 1) / (len(soundtrack_of) - 1) for songs in shares.values()),
        "songs": len(soundtrack_of),
    }


def score_distances(folder: Path, paths: list[Path], distances: list[list[float]]) -> Figures:
    def nearest_to(path: Path) -> list[Path]:
        ranked = [paths[index] for index in numpy.argsort(distances[paths.index(path)])]
        return [other for other in ranked if other != path][:NEIGHBOURS]

    return score(folder, nearest_to)


def segue(home: Home, folder: Path) -> Figures:
    home.segue("import", folder / "minutes").check_returncode()
    home.segue("analyse", timeout=600).check_returncode()
    return score(
        folder, lambda path: [Path(song["path"]) for song in home.json("similar", path, "--limit", NEIGHBOURS)]
    )


def musly(home: Home, folder: Path) -> Figures:
    import pymusly

    jukebox = pymusly.MuslyJukebox()
    paths = sorted((folder / "minutes").iterdir())
    tracks = []
    for path in paths:
        with wave.open(str(path)) as minute:
            samples = numpy.frombuffer(minute.readframes(minute.getnframes()), "<i2") / 32768
        tracks.append(jukebox.track_from_audiodata(samples.tolist()))
    jukebox.set_style(tracks)
    numbered = list(zip(jukebox.add_tracks(tracks), tracks))
    return score_distances(folder, paths, [jukebox.compute_similarity(one, numbered) for one in numbered])


def bliss(home: Home, folder: Path) -> Figures:
    import bliss_audio

    paths = sorted((folder / "minutes").iterdir())
    points = numpy.array([bliss_audio.Song(str(path)).analysis for path in paths])
    return score_distances(folder, paths, [numpy.linalg.norm(points - point, axis=1).tolist() for point in points])


def bliss_cost(home: Home, soundtracks: Path) -> Figures:
    import bliss_audio

    songs = list(soundtracks.glob("*/*"))
    started = time.process_time()
    for song in songs:
        bliss_audio.Song(str(song))
    return {"cpu ms a song": 1e3 * (time.process_time() - started) / len(songs)}


def segue_cost(home: Home, soundtracks: Path) -> Figures:
    def used() -> float:
        """A helper that has outlived its command is not yet among the children that have ended."""
        ended = resource.getrusage(resource.RUSAGE_CHILDREN)
        return ended.ru_utime + ended.ru_stime + cpu_seconds(home.players())

    def milliseconds_a_song(*options: str) -> float:
        before = used()
        home.segue("analyse", *options, timeout=3600).check_returncode()
        return 1e3 * (used() - before) / len(list(soundtracks.glob("*/*")))

    home.segue("import", soundtracks).check_returncode()
    return {"cpu ms a song": milliseconds_a_song(), "loudness cpu ms a song": milliseconds_a_song("--loudness")}
