"""Made-up music in three styles that anyone would tell apart, with every song a little different."""

import numpy
from conftest import RATE, encode


def organ(time, chance):
    root = chance.uniform(110, 220)
    return sum(numpy.sin(2 * numpy.pi * root * ratio * time) for ratio in (1, 1.25, 1.5, 2, 3)) / 5


def drums(time, chance):
    return chance.normal(0, 0.5, len(time)) * numpy.exp(-25 * (time % chance.uniform(0.2, 0.3)))


def bells(time, chance):
    beat = chance.uniform(0.6, 0.9)
    notes = chance.uniform(1500, 4000, int(time[-1] / beat) + 1)[(time / beat).astype(int)]
    return numpy.sin(2 * numpy.pi * notes * time) * numpy.exp(-4 * (time % beat))


STYLES = {style.__name__: style for style in (organ, drums, bells)}


def samples(style, seed, seconds=8, level=12000):
    chance = numpy.random.default_rng(seed)
    time = numpy.arange(int(seconds * RATE)) / RATE
    mono = STYLES[style](time, chance) + chance.normal(0, 0.002, len(time))
    return numpy.repeat(numpy.clip(mono * level, -32767, 32767)[:, None], 2, axis=1).astype("<i2")


def write_song(folder, style, number, suffix="flac", seconds=8):
    """Its artist and genre cut across the styles, so that tags would mislead."""
    tags = {"title": f"{style} {number}", "artist": f"Band {number % 4}", "genre": f"Genre {number % 2}"}
    return encode(folder / f"{style}{number}.{suffix}", samples(style, number, seconds), **tags)


def style_of(song):
    return song["title"].split()[0]
