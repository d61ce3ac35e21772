"""Loudness that Segue measures for songs without ReplayGain tags."""

import re
import subprocess

import numpy
import pytest
from conftest import RATE, encode, heard, ok, only_on, rms, tone
from styles import samples


def loudness_by_ffmpeg(*paths):
    """Of the files heard one after another, in LUFS."""
    inputs = [word for path in paths for word in ("-i", path)]
    graph = f"concat=n={len(paths)}:v=0:a=1,ebur128=metadata=1,ametadata=print:key=lavfi.r128.I"
    command = ["ffmpeg", *inputs, "-filter_complex", graph, "-f", "null", "-"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return float(re.findall(r"lavfi.r128.I=(\S+)", printed)[-1])


def measured(home):
    ok(home, "import", home.path / "m")
    ok(home, "analyse", "--loudness")
    return {song["path"]: song for song in home.json("list", "songs")}


def test_songs_of_any_format_rate_and_layout_measure_as_ffmpeg_says(home):
    surround = numpy.hstack([samples(style, 1) for style in ("organ", "drums", "bells")])
    kinds = {
        "a.mp3": (samples("drums", 1), ""),
        "b.opus": (samples("organ", 2, level=2000), ""),
        "c.m4a": (samples("bells", 3), ""),
        "mono.ogg": (samples("drums", 4), "-ac 1"),
        "fine.flac": (samples("organ", 5), "-ar 96000"),
        "six.flac": (surround, ""),
    }
    paths = [encode(home.path / "m" / name, pcm, options=options) for name, (pcm, options) in kinds.items()]
    before = [path.read_bytes() for path in paths]
    songs = measured(home)
    for path in paths:
        assert songs[str(path)]["loudness"] == pytest.approx(loudness_by_ffmpeg(path), abs=0.1), path
    assert [path.read_bytes() for path in paths] == before


def test_an_album_is_measured_as_one_and_again_when_it_grows(home):
    def track(number, style, level):
        pcm = samples(style, number, seconds=20, level=level)
        return encode(home.path / f"m/{number}.flac", pcm, album="One", artist="A", track=number)

    paths = [track(1, "organ", 3000), track(2, "drums", 12000)]
    for _ in range(2):
        expected = pytest.approx(loudness_by_ffmpeg(*paths), abs=0.1)
        assert [song["album_loudness"] for song in measured(home).values()] == [expected] * len(paths)
        paths.append(track(len(paths) + 1, "bells", 20000))


def test_tags_are_believed_and_silence_has_no_loudness(home):
    tagged = encode(home.path / "m/a.flac", tone(1000, 2), REPLAYGAIN_TRACK_GAIN="-3 dB")
    silent = encode(home.path / "m/b.flac", numpy.zeros((2 * RATE, 2), "<i2"))
    songs = measured(home)
    assert (songs[str(tagged)]["loudness"], songs[str(silent)]["loudness"]) == (-15, None)
    assert home.json("analyse", "--loudness")["measured"] == 0


@only_on("pulseaudio")
def test_replaygain_brings_measured_songs_to_one_level(sound):
    paths = [encode(sound.path / f"m/{level}.flac", tone(1000, 1, level=level)) for level in (1500, 20000)]
    measured(sound)
    ok(sound, "replaygain", "track")
    # A stereo tone of 1 kHz at -18 LUFS has its peaks 18 dB below full scale.
    expected = 32768 * 10 ** (-18 / 20) / 2**0.5
    assert [rms(heard(sound, path)) for path in paths] == pytest.approx([expected] * 2, rel=0.02)
