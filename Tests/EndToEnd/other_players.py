"""Other players' files for the tests.

Run by itself, it has the real cmus, MPD, Rhythmbox and Strawberry write theirs, and packs them. That takes those
programs, mpc and Xvfb. Take the network away, since some of them would look for covers:

unshare --net python Tests/EndToEnd/other_players.py
"""

import plistlib
import shutil
import sqlite3
import struct
import subprocess
import tarfile
import time
from contextlib import closing
from pathlib import Path

from conftest import album, encode, noise
from rig import Home, Terminal
from sound_servers import PulseAudio

SAMPLES = Path(__file__).with_name("other_players.tar.gz")
# Where the music was when the samples were made.
THEN = Path("/tmp/segue-sample/Music")
FILES = {
    "cmus": [".config/cmus/cache", ".config/cmus/lib.pl", ".config/cmus/playlists"],
    "mpd": [".config/mpd/mpd.conf", ".config/mpd/sticker.sql", ".config/mpd/playlists"],
    "rhythmbox": [".local/share/rhythmbox/rhythmdb.xml", ".local/share/rhythmbox/playlists.xml"],
    "strawberry": [".local/share/strawberry/strawberry/strawberry.db"],
}
LANTERNS, BARLEY, SHEET = "Tin Orchard/Harbours/01.flac", "Moss/Fields #1 100%/01.mp3", "Rook/Live/disc.cue"


def write_music(music):
    album(music / "Tin Orchard/Harbours", ["Lanterns", "Salt & Café", "Tide"], seconds=2)
    album(music / Path(BARLEY).parent, ["Barley"], suffix="mp3", artist="Moss", name="Fields", seconds=2)
    encode(music / "Rook/Live/disc.flac", noise(9))
    tracks = [
        f'TRACK 0{n + 1} AUDIO\nTITLE "{title}"\nINDEX 01 00:0{3 * n}:00\n'
        for n, title in enumerate(["Dawn", "Noon", "Dusk"])
    ]
    (music / SHEET).write_text('PERFORMER "Rook"\nTITLE "Live"\nFILE "disc.flac" WAVE\n' + "".join(tracks))
    return music


def change_database(path, *statements):
    with closing(sqlite3.connect(path)) as database, database:
        for statement in statements:
            database.execute(statement)


def install(home, player, music=THEN):
    """Puts a player's files in their usual place, as if its music were in `music`. Gives the first of them."""
    with tarfile.open(SAMPLES) as packed:
        packed.extractall(home.path, [member for member in packed if player in member.name])
    main = home.path / FILES[player][0]
    old, new = bytes(THEN), bytes(music)
    for file in main.parent.rglob("*"):
        if file.name == "cache":
            file.write_bytes(moved_cache(file.read_bytes(), old, new))
        elif file.name == "strawberry.db":
            columns = [("songs", "url"), ("songs", "cue_path"), ("directories", "path")]
            change_database(file, *(f"UPDATE {t} SET {c} = replace({c}, '{THEN}', '{music}')" for t, c in columns))
        elif file.is_file() and file.suffix != ".sql":
            file.write_bytes(file.read_bytes().replace(old, new))
    return main


def moved_cache(cache, old, new):
    moved, offset = cache[:8], 8
    while offset < len(cache):
        [size] = struct.unpack_from("<I", cache, offset)
        rest = cache[offset + 4 : offset + size].replace(old, new)
        moved += bytes(-len(moved) % 8) + struct.pack("<I", len(rest) + 4) + rest
        offset += size + -size % 8
    return moved


def itunes_library(path, tracks, playlists=(), **library):
    """Debian has no iTunes, so this follows descriptions of its file. Tracks are numbered from 1."""
    numbered = {str(number): {"Track ID": number} | track for number, track in enumerate(tracks, 1)}
    lists = [about | {"Playlist Items": [{"Track ID": number} for number in ids]} for about, ids in playlists]
    contents = {"Major Version": 1, "Minor Version": 1} | library | {"Tracks": numbered, "Playlists": lists}
    path.write_bytes(plistlib.dumps(contents, sort_keys=False))
    return path


def use_cmus(home):
    terminal = Terminal(home, "cmus")
    steps = [
        [f"add -l {THEN}"],
        ["view sorted", "win-top", *["win-add-p"] * 3, "win-bottom", "win-add-p"],
        ["win-top", "win-activate"],
        ["player-stop", "quit"],
    ]
    for commands, seconds in zip(steps, [1, 1, 1, 6]):
        time.sleep(seconds)
        terminal.drain(0.2)
        home.run("cmus-remote", "-C", *commands).check_returncode()
    time.sleep(1)


def use_mpd(home):
    """The stickers are named as myMPD and mpdpopm name theirs."""
    (home.path / ".config/mpd/playlists").mkdir(parents=True)
    (home.path / FILES["mpd"][0]).write_text(
        f'music_directory "{THEN}"\ndb_file "~/mpd.db"\nplaylist_directory "~/.config/mpd/playlists"\n'
        'sticker_file "~/.config/mpd/sticker.sql"\nbind_to_address "~/mpd"\nzeroconf_enabled "no"\n'
        'audio_output {\n\ttype "null"\n\tname "out"\n}\n'
    )
    home.env["MPD_HOST"] = f"{home.path}/mpd"
    server = home.start("mpd", "--no-daemon")
    time.sleep(2)
    noon = f"{SHEET}/track0002"
    stickers = [
        [LANTERNS, "playCount", "12"],
        [LANTERNS, "lastPlayed", "1600000000"],
        [LANTERNS, "like", "2"],
        [noon, "rating", "7"],
        [BARLEY, "unwoundstack.com:rating", "255"],
        [BARLEY, "mood", "calm"],
    ]
    commands = [
        ["update", "--wait"],
        ["add", BARLEY],
        ["add", noon],
        ["add", "http://127.0.0.1:9/live"],
        ["save", "Été"],
    ]
    for command in commands + [["sticker", song, "set", *sticker] for song, *sticker in stickers]:
        home.run("mpc", *command).check_returncode()
    server.terminate()
    server.wait()


def use_rhythmbox(home):
    for setting in [["locations", f"['{THEN.as_uri()}']"], ["monitor-library", "true"]]:
        home.run("gsettings", "set", "org.gnome.rhythmbox.rhythmdb", *setting)
    player = home.start("rhythmbox")
    time.sleep(10)
    home.run("rhythmbox-client", f"--play-uri={(THEN / LANTERNS).as_uri()}")
    time.sleep(3)
    home.run("rhythmbox-client", "--stop")

    def call(path, method, *arguments):
        bus = ["gdbus", "call", "--session", "-d", "org.gnome.Rhythmbox3", "-o", f"/org/gnome/Rhythmbox3/{path}"]
        home.run(*bus, "-m", f"org.gnome.Rhythmbox3.{path}.{method}", *arguments).check_returncode()

    call("RhythmDB", "SetEntryProperties", (THEN / BARLEY).as_uri(), "{'rating': <4.0>}")
    call("PlaylistManager", "CreatePlaylist", "Dusk & Dawn")
    for song in [BARLEY, LANTERNS]:
        call("PlaylistManager", "AddToPlaylist", "Dusk & Dawn", (THEN / song).as_uri())
    home.run("rhythmbox-client", "--quit")
    player.wait(20)


def use_strawberry(home):
    """Only its window can add a folder, count a play this short or rate a song, so those are done in SQL."""
    database = home.path / FILES["strawberry"][0]
    player = home.start("strawberry")
    time.sleep(6)
    player.terminate()
    player.wait()
    change_database(database, f"INSERT INTO directories (path, subdirs) VALUES ('{THEN}', 1)")
    player = home.start("strawberry")
    time.sleep(10)
    home.run("strawberry", "--create", "Dusk", THEN / LANTERNS, THEN / SHEET)
    time.sleep(3)
    mpris = ["-d", "org.mpris.MediaPlayer2.strawberry", "-o", "/org/mpris/MediaPlayer2"]
    home.run("gdbus", "call", "--session", *mpris, "-m", "org.mpris.MediaPlayer2.Quit")
    player.wait(20)
    marks = "playcount = 3, lastplayed = 1600000000, ctime = 1200000000, rating = 0.7"
    change_database(database, f"UPDATE songs SET {marks} WHERE title = 'Noon'")


def make():
    write_music(THEN)
    with Home() as home:
        home.start_bus()
        PulseAudio(home)
        display = (
            home.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE).stdout.readline().decode()
        )
        home.env |= {"DISPLAY": ":" + display.strip(), "GSETTINGS_BACKEND": "keyfile"}
        for use in [use_cmus, use_mpd, use_rhythmbox, use_strawberry]:
            use(home)
        with tarfile.open(SAMPLES, "w:gz") as packed:
            for name in sum(FILES.values(), []):
                packed.add(home.path / name, name)
    shutil.rmtree(THEN.parent)


if __name__ == "__main__":
    make()
