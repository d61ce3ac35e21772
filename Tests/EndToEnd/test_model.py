"""The real program under random commands at once, moved files, unplugged drives and kills, held to `model.py`.

SEGUE_MODEL_KILLS sets how many kills must catch a command at work, and SEGUE_SEED the choices. The moments at which
things happen cannot be seeded, so a failure prints the last steps.
"""

import itertools
import os
import random
import shutil
import subprocess
import tempfile
import time
from collections import namedtuple
from contextlib import suppress
from functools import partial

from conftest import encode, kill_and_wait, noise, ok, processes
from faults import assert_consistent, kill_all, library
from model import Model, Song
from rig import SEGUE
from tagging import retag, tag

KILLS = int(os.environ.get("SEGUE_MODEL_KILLS", 25))
SEED = int(os.environ.get("SEGUE_SEED", 1))
SUFFIXES = ["mp3", "flac", "wv", "wav", "aiff", "m4a", "ogg", "opus"] * 2
COMMANDS_AT_ONCE = 6
# The only reasons for which a command may fail. The last is for a drive whose return no scan has seen yet.
EXCUSES = ["The player ended unexpectedly", "Segue is quitting", "will be copied later"]

# `note` tells the model whether the command was confirmed.
Command = namedtuple("Command", "words note", defaults=[lambda confirmed: None])


class Drives:
    """Two sources. A folder of the first is a link to a third drive, so it can be away by itself."""

    def __init__(self, home, chance):
        self.chance = chance
        self.sources = [home.path / "first", home.path / "second"]
        self.folders = [self.sources[0] / "own", self.sources[0] / "linked", self.sources[1] / "own"]
        self.plugs = [self.sources[0], self.sources[1], home.path / "third"]
        self.unplugged = None
        self.names = itertools.count()
        for folder in [self.folders[0], self.folders[2], self.plugs[2]]:
            folder.mkdir(parents=True)
        self.folders[1].symlink_to(self.plugs[2])

    def new_path(self, suffix, folder=None):
        # The mount point of a drive that is away is empty, if it is there at all.
        folder = folder or self.chance.choice([folder for folder in self.folders if any(folder.glob("*"))])
        return folder / f"{next(self.names)}{suffix}"

    def plug_or_unplug(self):
        if self.unplugged:
            self.unplugged.with_suffix(".away").replace(self.unplugged)
            self.unplugged = None
        else:
            self.unplugged = self.chance.choice(self.plugs)
            self.unplugged.rename(self.unplugged.with_suffix(".away"))
            if self.chance.random() < 0.5:
                self.unplugged.mkdir()


class Run:
    def __init__(self, home):
        self.home = home
        self.chance = random.Random(SEED)
        self.drives = Drives(home, self.chance)
        self.steps = []
        self.kills = 0
        # How long commands take, which is the time within which a kill must come.
        self.seconds = 0.1

        last_sounds = {}
        for number, suffix in enumerate(SUFFIXES):
            path = encode(self.drives.new_path(f".{suffix}", self.drives.folders[number % 3]), noise(0.5, number))
            # An M4A ends with its index.
            last_sounds[path] = path.read_bytes().split(b"moov")[0][-250:-200]
            retag(path, title=f"Song {number}")
        ok(home, "import", *self.drives.sources)
        rows = {home.path / row["path"]: row for row in home.json("list", "songs")}
        songs = [Song(rows[path]["id"], path, rows[path]["title"], sound) for path, sound in last_sounds.items()]
        self.model = Model(songs, playlists=["A", "B"])
        for name in self.model.playlists:
            ok(home, "playlist", "create", name)

    def command(self, songs):
        model, chance = self.model, self.chance
        song, wanted = chance.choice(songs), chance.random() < 0.6
        verb = "add" if wanted else "remove"
        name = chance.choice(list(model.playlists))
        year, genre, volume = chance.randint(1950, 2020), f"Genre {chance.randrange(1000)}", chance.randrange(101)
        repeat = chance.choice(["off", "all", "one"])
        choices = [
            Command(["playlist", "add", name, song.path], partial(model.playlists[name].append, song.id)),
            Command(["enqueue", song.path], partial(model.queue.append, song.id)),
            Command(["favourite", verb, song.path], partial(song.favourite.set, wanted)),
            Command(["offline", "add", song.path], partial(song.wants_copy.set, True)),
            Command(["edit", song.path, "--set", f"year={year}"], partial(song.year.set, year)),
            Command(["edit", song.path, "--set", f"genre={genre}", "--write"], partial(song.genre.set, genre)),
            Command(["volume", volume], partial(model.volume.set, volume)),
            Command(["repeat", repeat], partial(model.repeat.set, repeat)),
            Command(["sync"]),
        ]
        for words, sequence in [
            (["queue", "remove"], model.queue),
            (["playlist", "remove", name], model.playlists[name]),
        ]:
            # It stays long enough that no removal finds it empty.
            if len(sequence.entries) >= COMMANDS_AT_ONCE:
                choices.append(Command([*words, 1], sequence.remove_first))
        return chance.choice(choices)

    def change_file(self, song):
        """Does to a song's file what other programs do."""
        old, new = song.path, self.drives.new_path(song.path.suffix)
        change = self.chance.choice(["move", "retag", "retag and move", "move by copying"])
        self.steps.append(f"{change} song {song.id}: {old} {new}")
        if "retag" in change:
            song.title = f"Title {self.chance.randrange(10**9)}"
            retag(old, title=song.title, comment="Words " * self.chance.choice([1, 12_000]))
        if change == "move by copying":
            shutil.copy2(old, new)
            self.home.segue("sync")
            old.unlink()
        elif "move" in change:
            old.rename(new)
        song.path = old if change == "retag" else new

    def play_round(self):
        present = [song for song in self.model.songs if song.path.exists()]
        self.chance.shuffle(present)
        changed, commanded = present[0], present[1:4]
        commands = [self.command(commanded) for _ in range(self.chance.randint(2, COMMANDS_AT_ONCE))]
        # A drive that is left without songs looks unplugged.
        may_move = sum(song.path.parent == changed.path.parent for song in present) > 3
        changes_file = may_move and self.chance.random() < 0.4

        started = time.monotonic()
        running = [self.start(command) for command in commands]
        if changes_file:
            self.change_file(changed)
        victims = self.chance.choice(["all", "all", "all", "player", "none"])
        self.kill(victims, [process for process, _ in running])
        for command, (process, errors) in zip(commands, running):
            self.conclude(command, process, errors)
        if victims == "none" and not changes_file:
            self.seconds = time.monotonic() - started

    def start(self, command):
        errors = tempfile.TemporaryFile("w+")
        words = [SEGUE, *map(str, command.words)]
        return subprocess.Popen(words, env=self.home.env, stdout=subprocess.DEVNULL, stderr=errors), errors

    def kill(self, victims, commands):
        time.sleep(self.chance.uniform(0, self.seconds))
        self.steps.append(f"kill {victims}")
        if victims == "all":
            kill_all(self.home, commands)
            self.kills += any(command.wait() < 0 for command in commands)
        elif victims == "player":
            for pid in processes(self.home, "--player"):
                # One that found the lock taken leaves by itself.
                with suppress(ProcessLookupError):
                    kill_and_wait(pid)

    def conclude(self, command, process, errors):
        status = process.wait(120)
        with errors:
            errors.seek(0)
            said = errors.read()
        self.steps.append(f"{' '.join(map(str, command.words))}: {status} {said.strip()}")
        assert status in (0, -9) or any(excuse in said for excuse in EXCUSES)
        command.note(status == 0)

    def check(self):
        home, model = self.home, self.model
        ok(home, "sync")
        rows = {row["id"]: row for row in home.json("list", "songs")}
        assert sorted(rows) == sorted(song.id for song in model.songs)
        for song in model.songs:
            self.check_song(song, rows[song.id])
        assert [source["missing"] for source in home.json("list", "sources")] == [0, 0]

        for name, playlist in model.playlists.items():
            playlist.settle([row["id"] for row in home.json("playlist", "show", name)])
        model.queue.settle([row["id"] for row in home.json("list", "queue")])
        status = home.json("status")
        model.volume.settle(status["volume"])
        model.repeat.settle(status["repeat"])

    def check_song(self, song, row):
        assert (row["path"], row["title"]) == (str(song.path), song.title)
        assert row["available"] == (song.path.exists() or row["offline"])
        song.favourite.settle(row["favourite"])
        song.year.settle(row["year"])
        song.genre.settle(row["genre"])
        if song.path.exists():
            assert tag(song.path, "genre") == row["genre"]
        if song.wants_copy.possible == [True]:
            assert row["offline"]
        if row["offline"]:
            # It may be of the file as it was before the last retagging, but it is whole.
            copy = (library(self.home).parent / "offline" / str(song.id)).read_bytes()
            assert song.last_sound in copy

    def run(self):
        for number in itertools.count():
            self.play_round()
            self.check()
            if self.chance.random() < 0.15:
                self.drives.plug_or_unplug()
                self.steps.append(f"unplugged: {self.drives.unplugged}")
            if self.chance.random() < 0.2:
                ok(self.home, "quit")
            if number % 10 == 0 or self.kills >= KILLS:
                assert_consistent(self.home)
            if self.kills >= KILLS:
                return


def test_the_library_holds_what_was_confirmed_through_commands_at_once_moves_and_kills(home):
    run = Run(home)
    try:
        run.run()
    finally:
        print(f"After {run.kills} kills:", *run.steps[-40:], sep="\n")
