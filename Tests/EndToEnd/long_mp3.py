"""Hours of silent MP3, made in a moment."""

import random
import struct

from conftest import RATE


def silent_mp3_frame(kilobits):
    """1,152 samples of mono at 44,100 Hz."""
    index = [32, 40, 48, 56, 64, 80, 96].index(kilobits) + 1
    return bytes([0xFF, 0xFB, index << 4, 0xC4]).ljust(144_000 * kilobits // RATE, b"\0")


def xing_frame(frames):
    """Its table of contents spreads the bytes evenly over the song's length."""
    empty = silent_mp3_frame(64)
    size = len(empty) + sum(map(len, frames))
    contents = bytes(256 * percent // 100 for percent in range(100))
    header = b"Xing" + struct.pack(">III", 0b111, len(frames), size) + contents
    return (empty[:21] + header).ljust(len(empty), b"\0")


def write_long_mp3(path, hours, bit_rates, has_header):
    frames = random.Random(1).choices(list(map(silent_mp3_frame, bit_rates)), k=hours * 3600 * RATE // 1152)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join([xing_frame(frames), *frames] if has_header else frames))
    return path
