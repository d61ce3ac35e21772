"""A library has one player, whoever calls and whatever becomes of the login."""

import shutil
import socket
import struct

from conftest import album, ok, play_a_long_song, processes, screen, status_becomes
from rig import SEGUE, wait_for


def log_out_and_in(home):
    home.server.stop()
    shutil.rmtree(home.runtime)
    home.runtime.mkdir(mode=0o700)
    home.server.start()


def test_cron_and_other_logins_reach_the_same_player(sound):
    play_a_long_song(sound)
    player = processes(sound, "--player")
    (sound.path / "elsewhere").mkdir()
    (sound.path / "link").symlink_to(sound.path)
    for change in [["-u", "XDG_RUNTIME_DIR"], [f"XDG_RUNTIME_DIR={sound.path}/elsewhere"], [f"HOME={sound.path}/link"]]:
        for command, state in [("pause", "paused"), ("play", "playing")]:
            sound.run("env", *change, SEGUE, command).check_returncode()
            status_becomes(sound, state=state)
    assert processes(sound, "--player") == player


def test_another_library_has_a_player_of_its_own(home):
    ok(home, "enqueue", album(home.path / "m", ["One"])[0])
    first = home.env
    home.env = first | {"XDG_DATA_HOME": str(home.path / ("deep/" * 30))}
    ok(home, "queue", "clear")
    assert len(processes(home, "--player")) == 2
    home.env = first
    assert home.json("status")["queue_length"] == 1


def test_a_detached_player_ends_with_the_login_and_keeps_its_place(sound):
    play_a_long_song(sound)
    ok(sound, "seek", "20")
    log_out_and_in(sound)
    assert wait_for(lambda: not processes(sound, "--player"))
    assert 20 <= sound.json("play")["position"] < 30
    assert len(processes(sound, "--player")) == 1


def test_a_screen_that_outlives_the_login_pauses_and_can_still_be_reached(sound):
    terminal = screen(sound)
    play_a_long_song(sound)
    player = processes(sound, "--player")
    log_out_and_in(sound)
    status_becomes(sound, state="paused", running=True)
    ok(sound, "play")
    status_becomes(sound, state="playing")
    assert processes(sound, "--player") == player and terminal.process.poll() is None


def test_the_first_release_and_this_one_find_each_others_player(home):
    old_address = home.runtime / "segue/socket"
    old_address.parent.mkdir()
    with socket.socket(socket.AF_UNIX) as old_player:
        old_player.bind(str(old_address))
        old_player.listen()
        old_player.settimeout(10)
        command = home.start(SEGUE, "quit")
        with old_player.accept()[0] as caller:
            assert struct.pack(">I4s", 4, b"quit") in caller.recv(100)
        assert command.wait(10) == 0
    ok(home, "queue", "clear")
    with socket.socket(socket.AF_UNIX) as old_launcher:
        assert old_launcher.connect_ex(str(old_address)) == 0
