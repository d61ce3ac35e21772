"""Many commands at the same time."""

import fcntl
import os
import signal
import subprocess

import mutagen
import pytest
from conftest import album, encode, many_songs, noise, ok, open_files, screen, see, status_becomes, titles
from faults import drafts, library, writer_held
from rig import SEGUE, wait_for


def all_at_once(home, commands):
    started = [home.start(SEGUE, *command, stderr=subprocess.PIPE) for command in commands]
    ended = [(process.communicate()[1], process.returncode) for process in started]
    assert [(message, status) for message, status in ended if status != 0] == []


@pytest.mark.parametrize("with_player", [False, True])
def test_commands_at_once_lose_nothing(home, with_player):
    [song] = album(home.path / "m", ["One"])
    ok(home, "import", song.parent)
    ok(home, "playlist", "create", "Mix")
    if with_player:
        ok(home, "queue", "clear")
    modes = [["volume", 30], ["repeat", "all"], ["speed", 1.5], ["shuffle", "on"]]
    writes = [["edit", song, "--set", field, "--write"] for field in ["genre=Ska", "year=1999", "album=New"]]
    all_at_once(home, [["playlist", "add", "Mix", song]] * 30 + modes + writes + [["offline", "add", song]] * 3)

    ok(home, "quit")
    assert len(home.json("playlist", "show", "Mix")) == 30
    status = home.json("status")
    assert [status[key] for key in ["volume", "repeat", "speed", "shuffle"]] == [30, "all", 1.5, True]
    [stored], tags = home.json("list", "songs"), mutagen.File(song)
    assert (stored["genre"], stored["year"], stored["album"]) == ("Ska", 1999, "New")
    assert tags["genre"] + tags["date"] + tags["album"] == ["Ska", "1999", "New"]


def test_a_file_that_is_tagged_while_it_is_being_copied_is_copied_again(home):
    song = encode(home.path / "m/long.flac", noise(120, 1))
    ok(home, "import", song.parent)
    copies = library(home).parent / "offline"

    def stopped_half_way():
        ok(home, "offline", "clear")
        command = home.start(SEGUE, "offline", "add", song)
        while command.poll() is None and not drafts(copies):
            pass
        command.send_signal(signal.SIGSTOP)
        if command.returncode is None:
            os.waitid(os.P_PID, command.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
        if any(draft.stat().st_size < song.stat().st_size for draft in drafts(copies)):
            return command
        command.send_signal(signal.SIGCONT)
        command.wait()
        return None

    command = next(filter(None, (stopped_half_way() for _ in range(100))))
    ok(home, "edit", song, "--set", "genre=Ska", "--write")
    command.send_signal(signal.SIGCONT)
    assert command.wait() == 0
    [stored] = home.json("search", "is:offline")
    assert (copies / str(stored["id"])).read_bytes() == song.read_bytes()


def test_first_starts_at_once_share_one_library(home):
    all_at_once(home, [["playlist", "create", f"List {number}"] for number in range(8)])
    assert ok(home, "list", "playlists").count("List ") == 8


def test_a_command_that_runs_in_place_leaves_a_later_players_position_alone(sound):
    song = album(sound.path / "m", ["Long"], seconds=60)[0]
    music = many_songs(sound.path / "big", 50)
    ok(sound, "import", music)
    ok(sound, "play", song)
    ok(sound, "pause")
    ok(sound, "seek", 10)
    ok(sound, "quit")

    # The command waits for its source's lock, having read the old position.
    next(music.rglob("*.mp3")).unlink()
    with (library(sound).parent / ".scan-1").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        command = sound.start(SEGUE, "sync")
        assert wait_for(lambda: lock.name in open_files(command.pid))
        ok(sound, "seek", 40)
        ok(sound, "quit")
    assert command.wait() == 0
    assert sound.json("status")["position"] == pytest.approx(40, abs=0.5)


def test_the_open_playlist_is_the_one_edited_after_a_rename_from_a_shell(home):
    songs = album(home.path / "m", ["One", "Two", "Three"])
    ok(home, "import", songs[0].parent)
    ok(home, "playlist", "create", "Alpha")
    ok(home, "playlist", "add", "Alpha", *songs[:2])
    terminal = screen(home, showing="Three")
    terminal.press(":list playlists\r")
    see(terminal, "Alpha")
    terminal.press("\r")
    see(terminal, "Two")

    ok(home, "playlist", "rename", "Alpha", "Beta")
    ok(home, "playlist", "create", "Alpha")
    ok(home, "playlist", "add", "Alpha", songs[2])
    see(terminal, "Beta")
    terminal.press("d")
    see(terminal, "Removed 1 song from Beta")
    assert (titles(home, "playlist", "show", "Beta"), titles(home, "playlist", "show", "Alpha")) == (["Two"], ["Three"])


def test_the_controls_and_the_queue_answer_while_the_writer_is_busy(sound):
    songs = album(sound.path / "m", ["One", "Two", "Three"], seconds=30)
    ok(sound, "import", songs[0].parent)
    sound.start_bus()
    ok(sound, "play", *songs)
    assert wait_for(lambda: sound.run("playerctl", "status").returncode == 0)
    with writer_held(sound):
        edit = sound.start(SEGUE, "edit", songs[0].parent, "--set", "genre=Ska")
        ok(sound, "pause")
        ok(sound, "enqueue", songs[0])
        ok(sound, "queue", "remove", 2)
        sound.run("playerctl", "next").check_returncode()
        status_becomes(sound, state="paused", title="Three")
        assert edit.poll() is None
    assert edit.wait() == 0
