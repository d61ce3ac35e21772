"""The player on a pseudo-terminal."""

import fcntl
import os
import struct
import subprocess
import termios
import time

from conftest import (
    album,
    fails,
    kill_player,
    many_songs,
    ok,
    pitches,
    processes,
    screen,
    see,
    status_becomes,
    titles,
    write_config,
)
from rig import SEGUE, Terminal, wait_for


def test_from_an_empty_library_to_sound(sound):
    album(sound.path / "Music", ["Harbour Lights", "Low Tide", "Night Ferry"], seconds=3, suffix="mp3")
    second = many_songs(sound.path / "second", 2000)
    terminal = screen(sound, showing="Import ~/Music")
    terminal.press("\r")
    see(terminal, "Playlists")
    see(terminal, "Night Ferry")
    stop = sound.record()
    terminal.press("/tin orch\r")
    status_becomes(sound, state="playing", title="Harbour Lights", queue_length=3)
    terminal.press("3jJ")
    assert wait_for(lambda: titles(sound, "list", "queue") == ["Harbour Lights", "Night Ferry", "Low Tide"])
    terminal.press(f"1N{second}\r")
    see(terminal, "Import everything")
    terminal.press("\r2\x1b")
    see(terminal, "179 albums")
    assert "Harbour Lights" in "\n".join(terminal.screen.display[3:-3]), "the selection moved"
    terminal.press("\t")
    see(terminal, "2,003 songs")
    terminal.press("Q")
    assert terminal.process.wait(10) == 0
    status_becomes(sound, state="stopped")
    assert pitches(stop()) == [500, 900, 700]
    terminal = screen(sound, showing="2,003 songs")
    terminal.press("?detach")
    see(terminal, "Detach and keep playing")
    terminal.press("\x1b")
    terminal.press("q")
    assert terminal.process.wait(10) == 0
    assert wait_for(lambda: not processes(sound, "--player"))


def test_the_demo_album_plays_and_is_easy_to_remove(sound):
    terminal = screen(sound, showing="demo album")
    terminal.press("j\r")
    see(terminal, "Playlists")  # The library has opened. Until then the title is also in the name of a file being read.
    see(terminal, "First Light")
    terminal.press("\r\r3")
    see(terminal, "Welcome to Segue")
    terminal.press("1d")
    see(terminal, "demo album")
    assert sound.json("list", "songs") == []


def test_marks_last_across_path_searches_and_only_they_are_imported(home):
    music = home.path / "m"
    for name in ["red", "green", "blue"]:
        album(music / name, [f"{name} song"], name=name)
    terminal = screen(home, showing="Choose a folder")
    terminal.press(f"N{home.path}/m\t")
    see(terminal, f"{music}/")
    terminal.press("\rj\r")
    see(terminal, "green/")
    terminal.press("x/red\tx\x1b")
    see(terminal, "2 marked")
    terminal.press("I")
    assert wait_for(lambda: sorted(titles(home, "list", "songs")) == ["blue song", "red song"])
    album(music / "blue/later", ["blue addition"])
    album(music / "green/later", ["green addition"])
    ok(home, "sync")
    assert sorted(titles(home, "list", "songs")) == ["blue addition", "blue song", "red song"]


def test_playlists_and_tags_are_edited_and_undone_from_keys(home):
    ok(home, "import", album(home.path / "m", ["One", "Two", "Three"])[0].parent)
    terminal = screen(home, showing="Three")
    terminal.press("\tVP")
    see(terminal, "Add to a playlist")
    terminal.press("Mix\r")
    see(terminal, "Created the playlist Mix with 3 songs. u undoes")
    terminal.press(":section playlists\r")
    see(terminal, "Recently Added")
    terminal.press("\rJJ")
    assert wait_for(lambda: titles(home, "playlist", "show", "Mix") == ["Three", "Two", "One"])
    terminal.press("e")
    see(terminal, "Edit One")
    terminal.press("\t\t\t\tabc\r")
    see(terminal, "Year must be a number")
    terminal.press("\x151999\r")
    assert wait_for(lambda: titles(home, "search", "year:1999") == ["One"])
    terminal.press("u")
    see(terminal, "Undone: Edited One")
    assert titles(home, "search", "year:1999") == []


def test_a_new_playlist_is_selected(home):
    ok(home, "import", album(home.path / "m", ["One"])[0].parent)
    terminal = screen(home, showing="One")
    terminal.press(":list playlists\rNRoad Trip\r\r")
    see(terminal, "Playlists › Road Trip")


def test_browsing_works_without_a_sound_server(home):
    song = album(home.path / "m", ["One"])[0]
    ok(home, "import", song.parent)
    assert "No sound server" in fails(home, "play", song, "--wait")
    terminal = screen(home, showing="One")
    see(terminal, "No sound server")


def test_without_a_terminal_it_names_the_commands_that_need_none(home):
    assert "import" in fails(home)


def test_a_second_terminal_takes_over_and_the_first_is_told(home):
    first = screen(home)
    screen(home)
    see(first, "another terminal")
    assert first.process.wait(10) == 0
    assert len(processes(home, "--player")) == 1


def test_a_terminal_that_stops_reading_stops_nothing_else(sound):
    ok(sound, "play", album(sound.path / "m", ["One"], seconds=30)[0])
    stuck = screen(sound, columns=250, rows=70)
    for _ in range(150):
        os.write(stuck.fd, b"\x0c")
        ok(sound, "volume", "-1")
    position = sound.json("status")["position"]
    assert wait_for(lambda: sound.json("status")["position"] > position + 1)
    screen(sound, showing="One")
    ok(sound, "quit")


def test_closing_the_terminal_quits_unless_the_config_keeps_playing(home):
    terminal = screen(home)
    os.close(terminal.fd)
    assert wait_for(lambda: not processes(home, "--player"))
    write_config(home, "keep_playing = on")
    terminal = screen(home)
    os.close(terminal.fd)
    terminal.process.wait(10)
    assert home.json("status")["running"]


def test_the_terminal_is_restored_when_the_player_is_killed(home):
    terminal = screen(home)
    assert not termios.tcgetattr(terminal.fd)[3] & termios.ECHO
    kill_player(home)
    see(terminal, "ended unexpectedly")
    assert termios.tcgetattr(terminal.fd)[3] & termios.ECHO
    screen(home)


def test_ctrl_z_suspends_and_fg_resumes(home):
    terminal = Terminal(home, "bash", "--norc", "-i")
    terminal.press(f"{SEGUE}\r")
    see(terminal, "Welcome")
    terminal.press("\x1a")
    see(terminal, "Stopped")
    terminal.press("fg\r")
    terminal.press("2")
    see(terminal, "The library is empty")


def test_it_follows_a_resize(home):
    terminal = screen(home, columns=80, rows=24)
    terminal.screen.resize(40, 150)
    fcntl.ioctl(terminal.fd, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 150, 0, 0))
    assert wait_for(lambda: terminal.shows("vol 100%") and "vol 100%" in terminal.screen.display[39][120:])


def test_without_utf8_or_colour_only_plain_ascii_is_sent(home, awkward):
    ok(home, "import", awkward / "music")
    home.env |= {"LANG": "C", "NO_COLOR": "1"}
    terminal = screen(home, showing="Ete a Pied")
    terminal.press("\t")
    see(terminal, "Cafe des Brumes")
    assert terminal.text.isascii()
    assert {cell.fg for line in terminal.screen.buffer.values() for cell in line.values()} == {"default"}


def test_a_pasted_megabyte_is_refused_at_its_stated_length(home):
    terminal = screen(home)
    terminal.press("2/")
    paste = b"\x1b[200~" + b"q" * 1_000_000 + b"\x1b[201~"
    while paste:
        paste = paste[os.write(terminal.fd, paste[:4096]) :]
    see(terminal, "at most 500 characters")


def test_the_mouse_switches_tabs_and_plays(sound):
    ok(sound, "import", album(sound.path / "m", ["One", "Two"], seconds=5)[0].parent)
    terminal = screen(sound, showing="Two")
    row = next(number for number, line in enumerate(terminal.screen.display, 1) if "Two" in line)
    terminal.press(f"\x1b[<0;70;{row}M\x1b[<0;70;{row}m" * 2)
    status_becomes(sound, state="playing", title="Two")
    terminal.press("\x1b[<0;10;36M\x1b[<0;10;36m")
    see(terminal, "Queue")


def test_a_terminals_answers_and_unknown_sequences_are_never_keys(home):
    ok(home, "import", album(home.path / "m", ["One"])[0].parent)
    terminal = screen(home, showing="One")
    before = home.json("status")
    terminal.press("\x1b]11;rgba:ffff/ffff/ffff/aaaa\x07\x1bP>|rxvt q\x1b\\\x1b_Gi=1;ask\x1b\\\x1b[1;5q\x1bOa\x1bq")
    # One that arrives in two parts, as over a slow link.
    os.write(terminal.fd, b"\x1b]10;rgb:aa")
    time.sleep(0.2)
    terminal.press("aa/ssss/rrrr\x1b\\3")
    see(terminal, "The queue is empty")
    assert home.json("status") == before


def test_the_keypad_and_alt_keys_work(home):
    write_config(home, "[keys]\nalt-v = volume 20\nAlt+Up = volume 70")
    terminal = screen(home)
    terminal.press("\x1bOs")
    see(terminal, "The queue is empty")
    terminal.press("\x1bOq")
    see(terminal, "Choose a folder")
    for keys, volume in [
        ("\x1bv", 20),
        ("\x1b[1;3A", 70),
        ("\x1bOm", 65),
        (":volume nine\x1b\x7f\x1bOt\x1bOr\x1bOM", 42),
    ]:
        terminal.press(keys)
        status_becomes(home, volume=volume)


def test_a_config_mistake_is_named_and_the_rest_still_holds(home):
    write_config(home, "\ufeffTHEEM = dusk\r\n[Keys]\r\n  y = Tab Playing \r\n")
    terminal = screen(home, showing='line 1: There is no setting "THEEM"')
    see(terminal, '"theme"?')
    terminal.press("y")
    see(terminal, "The queue is empty")


def test_a_long_path_keeps_its_end_in_any_script(home):
    for number, name in enumerate(["long folder " * 8, "図書館" * 9]):
        ok(home, "import", album(home.path / name / f"end{number}", [f"Song {number}"])[0].parent)
    terminal = screen(home, showing="2 albums")
    terminal.press("1")
    see(terminal, "/end0")
    see(terminal, "/end1")


def test_quitting_on_a_busy_core_is_never_taken_for_a_crash(home):
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    busy = subprocess.Popen(["sh", "-c", "while :; do :; done"])
    try:
        for _ in range(25):
            terminal = screen(home)
            os.write(terminal.fd, b"q")
            assert terminal.process.wait(10) == 0
            assert wait_for(lambda: not processes(home, "--player"))
    finally:
        busy.kill()
        busy.wait()
        os.sched_setaffinity(0, cores)
