"""Has a program store a bit of everything, and packs its data, its music and what it printed about them.

SEGUE=path/to/that/program python Tests/EndToEnd/format_sample.py Tests/EndToEnd/formats/N.tar.gz
"""

import json
import shutil
import sys
import tarfile

import numpy
from conftest import album, encode, ok, processes, screen, see, titles, tone
from listenbrainz import TOKEN, ListenBrainz
from other_players import itunes_library
from rig import Home, wait_for
from sound_servers import SERVERS
from subsonic_servers import StandIn, add_server

# No test listens on this loopback address, so a sample's servers stay away.
HOST = "127.0.0.2"

# The playlists that count back from today are left out, since their songs age.
REPORTS = [
    *[["list", subject] for subject in ["songs", "albums", "artists", "genres", "sources", "skipped", "queue"]],
    *[["playlist", "show", name] for name in ["Mix", "Nineties", "Favourites", "Most Played"]],
    *[["search", words] for words in ["harbor lihgts", "dvorak", "is:offline", "is:missing", "-edited year:1990.."]],
    ["status"],
    *[["list", subject] for subject in ["composers", "stations", "history"]],
    ["playlist", "show", "Road"],
    ["scrobble", "status"],
]


def reports(home, only=None):
    """What each report prints, as columns and as JSON. An older sample has `only` some of them."""
    home.env["TZ"] = "UTC"
    calls = [call for report in REPORTS for call in (report, [report[0], "--json", *report[1:]])]

    def run(call):
        return ok(home, *call[:-1], "--", call[-1]) if call[0] == "search" else ok(home, *call)

    return {" ".join(call): run(call) for call in calls if only is None or " ".join(call) in only}


def write_music(music):
    album(music / "chosen/harbours", ["Harbour Lights", "Tide", "Unwanted", "Lost"], seconds=0.2, suffix="mp3")
    classical = {"album": "Nine", "composer": "Dvořák", "date": 1993, "genre": "Classical", "compilation": 1}
    for disc, artist in [(1, "Ada Zed"), (2, "The Bows feat. Cy")]:
        path = music / f"chosen/nine/CD{disc}/01.flac"
        tags = {"title": f"Part {disc}", "artist": artist, "artistsort": artist[::-1], "disc": disc, "track": 1}
        encode(path, tone(300 * disc, 0.2), **tags, **classical)
    encode(music / "chosen/book.flac", numpy.zeros((21 * 60 * 8000, 1), "<i2"), 8000, title="Book")
    encode(music / "chosen/live/disc.flac", tone(400, 2))
    tracks = 'TRACK 01 AUDIO\nTITLE "Dawn"\nINDEX 01 00:00:00\nTRACK 02 AUDIO\nTITLE "Dusk"\nINDEX 01 00:01:00\n'
    (music / "chosen/live/disc.cue").write_text(f'PERFORMER "Rook"\nTITLE "Live"\nFILE "disc.flac" WAVE\n{tracks}')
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


def bring_more(home, music):
    """Leaves a server that is away, and an account whose listens must wait."""
    played = {"Location": (music / "chosen/nine/CD1/01.flac").as_uri(), "Play Count": 7, "Rating": 80, "Loved": True}
    ok(home, "migrate", "itunes", itunes_library(home.path / "Library.xml", [played], [({"Name": "Road"}, [1])]))
    ok(home, "rate", "3.5", "--search", "dusk")
    ok(home, "station", "add", "Harbour FM", f"http://{HOST}:9/live")
    ok(home, "analyse", "--loudness")

    server, service = StandIn(host=HOST), ListenBrainz(HOST)
    add_server(home, server.url).check_returncode()
    home.segue("scrobble", "login", "--url", service.url, typed=TOKEN).check_returncode()
    server.stop()
    service.stop()
    ok(home, "favourite", "add", "--search", "song 2")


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
        bring_more(home, music)
        listen(home, music)
        assert wait_for(lambda: not processes(home, "--player"))
        # The next command backs up the library as it is now.
        shutil.rmtree(data / "backups", ignore_errors=True)
        ok(home, "favourite", "add", "--search", "harbour lights")

        sample = home.path / "sample"
        passing = shutil.ignore_patterns(".*", "*.lock", "*.sock", "reserve")
        shutil.copytree(data, sample / "data", ignore=passing, symlinks=True)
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
