"""SegueKit, through the example that is built as an outside package."""

from pathlib import Path

import numpy
import pytest
from awkward_builder import noise_png
from conftest import RATE, audible, encode, noise, tone

JUKEBOX = Path(__file__).parents[2] / ".build/example/debug/jukebox"


def test_it_plays_exactly_and_tells_what_happens(sound):
    stop = sound.record()
    events = sound.run(JUKEBOX, encode(sound.path / "a.flac", noise(1))).stdout.splitlines()
    assert numpy.array_equal(audible(stop()), noise(1))
    assert {"duration(1.0)", "playing"} < set(events) and events[-1] == "finished"
    assert events[-2].startswith("progress(")


def test_it_seeks_changes_rate_and_takes_a_snapshot(sound):
    (sound.path / "cover.png").write_bytes(noise_png(8))
    stop = sound.record()
    output = sound.run(JUKEBOX, encode(sound.path / "a.flac", tone(500, 10)), 8, 2, sound.path / "out.png").stdout
    assert output.startswith("at 8.0") and (sound.path / "out.png").read_bytes().startswith(b"\x89PNG")
    assert len(audible(stop())) / RATE == pytest.approx(1, abs=0.4)


def test_errors_are_typed(sound):
    (sound.path / "page.mp3").write_text("<html>")
    assert "notFound" in sound.run(JUKEBOX, sound.path / "nothing.mp3").stdout
    assert "unsupported" in sound.run(JUKEBOX, sound.path / "page.mp3").stdout
