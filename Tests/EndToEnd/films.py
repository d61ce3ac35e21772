"""Videos whose colour tells the time."""

import subprocess

# How much red and green the blue picture gains each second.
GAIN_PER_SECOND = 4
CODECS = {
    "mp4": "-c:v libx264 -pix_fmt yuv420p -c:a aac",
    "mkv": "-c:v libx264 -pix_fmt yuv420p -c:a flac",
    "webm": "-c:v libvpx -deadline realtime -b:v 1M -qmax 4 -c:a libopus",
    "avi": "-c:v mpeg4 -q:v 2 -c:a pcm_s16le",
    "ts": "-c:v mpeg2video -q:v 2 -c:a mp2",
}


def film(path, seconds=60):
    picture = f"color=s=96x54:r=25:d={seconds},format=gbrp,geq=r='T*{GAIN_PER_SECOND}':g='T*{GAIN_PER_SECOND}':b=200"
    sources = ["-f", "lavfi", "-i", picture, "-f", "lavfi", "-i", f"sine=d={seconds}"]
    subprocess.run(["ffmpeg", "-v", "error", *sources, *CODECS[path.suffix[1:]].split(), path], check=True)
    return path


def time_in(picture):
    """Of a file that holds one of their frames."""
    command = ["ffmpeg", "-v", "error", "-i", picture, "-vf", "scale=1:1", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout[1] / GAIN_PER_SECOND
