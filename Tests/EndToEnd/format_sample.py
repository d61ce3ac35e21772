"""Has a program store a bit of everything, and packs its data, its music and what it printed about them.

SEGUE=path/to/that/program python Tests/EndToEnd/format_sample.py Tests/EndToEnd/formats/N.tar.gz
"""

import json
import shutil
import sys
import tarfile

import numpy
from conftest import album, encode, ok, processes, screen, see, titles, tone
from rig import Home, wait_for
from sound_servers import SERVERS

# The playlists that count back from today are left out, since their songs age.
REPORTS = [
    *[["list", subject] for subject in ["songs", "albums", "artists", "genres", "sources", "skipped", "queue"]],
    *[["playlist", "show", name] for name in ["Mix", "Nineties", "Favourites", "Most Played"]],
    *[["search", words] for words in ["harbor lihgts", "dvorak", "is:offline", "is:missing", "-edited year:1990.."]],
    ["status"],
]


def reports(home):
    """What each report prints, as columns and as JSON."""
    calls = [call for report in REPORTS for call in (report, [report[0], "--json", *report[1:]])]
    return {
        " ".join(call): ok(home, *call[:-1], "--", call[-1]) if len(call) > 2 else ok(home, *call) for call in calls
    }


def write_music(music):
    album(music / "chosen/harbours", ["Harbour Lights", "Tide", "Unwanted", "Lost"], seconds=0.2, suffix="mp3")
    classical = {"album": "Nine", "composer": "Dvořák", "date": 1993, "genre": "Classical", "compilation": 1}
    for disc, artist in [(1, "Ada Zed"), (2, "The Bows feat. Cy")]:
        path = music / f"chosen/nine/CD{disc}/01.flac"
        tags = {"title": f"Part {disc}", "artist": artist, "artistsort": artist[::-1], "disc": disc, "track": 1}
        encode(path, tone(300 * disc, 0.2), **tags, **classical)
    encode(music / "chosen/book.flac", numpy.zeros((21 * 60 * 8000, 1), "<i2"), 8000, title="Book")
    (music / "chosen/bad.mp3").write_text("not audio")
    album(music / "passed over", ["Never chosen"], seconds=0.2, name="Other")


def import_one_folder(home, music):
    terminal = screen(home, showing="Choose a folder")
    terminal.press(f"N{music}\r")
    see(terminal, "Enter")
    terminal.press("j\r")
    see(terminal, "chosen/")
    terminal.press("q")
    ok(home, "import", music / "chosen")
    assert "Never chosen" not in titles(home, "list", "songs")


def listen(home, music):
    lights, tide, unwanted, lost = sorted((music / "chosen/harbours").iterdir())
    ok(home, "edit", tide, "--set", "title=Edited", "--set", "artist=One; Two")
    ok(home, "favourite", "add", lights)
    ok(home, "offline", "add", lights)
    ok(home, "remove", unwanted)
    ok(home, "playlist", "create", "Mix")
    ok(home, "playlist", "add", "Mix", tide, lights, lost, tide, "http://127.0.0.1:9/station.mp3")
    ok(home, "playlist", "create", "Nineties", "--search", "year:1990..1999")
    lost.unlink()
    ok(home, "sync")

    ok(home, "play", music / "chosen/book.flac")
    ok(home, "seek", "5:00")
    ok(home, "play", "--wait", lights)
    ok(home, "queue", "clear")
    ok(home, "enqueue", music / "chosen/nine", lights, tide)
    for setting in ["shuffle on", "repeat all", "volume 40", "crossfade 3", "speed 1.25", "equalizer bass"]:
        ok(home, *setting.split())
    ok(home, "quit")


def make(archive):
    with Home() as home:
        home.server = SERVERS["pulseaudio"](home)
        music, data = home.path / "music", home.path / ".local/share/segue"
        write_music(music)
        import_one_folder(home, music)
        listen(home, music)
        assert wait_for(lambda: not processes(home, "--player"))
        # The next command backs up the library as it is now.
        shutil.rmtree(data / "backups", ignore_errors=True)
        ok(home, "volume", "40")

        sample = home.path / "sample"
        shutil.copytree(data, sample / "data", ignore=shutil.ignore_patterns(".*", "*.lock", "*.sock"), symlinks=True)
        printed = {"music": str(music), "plugged in": reports(home)}
        music.rename(sample / "music")
        ok(home, "sync")
        printed["unplugged"] = reports(home)
        (sample / "printed.json").write_text(json.dumps(printed, indent=1))

        with tarfile.open(archive, "w:gz", format=tarfile.PAX_FORMAT) as packed:
            for part in sorted(sample.iterdir()):
                packed.add(part, part.name)


if __name__ == "__main__":
    make(sys.argv[1])
