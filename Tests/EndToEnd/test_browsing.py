"""Folders, sources and colours on a real screen, and the commands that scripts name songs with."""

import hashlib
import os
import select

import mutagen
from awkward_builder import noise_png
from conftest import album, encode, fails, ok, screen, see, status_becomes, titles, tone, write_config
from rig import SEGUE, Terminal, wait_for


def raw_output(terminal, until):
    output = b""
    while until not in output:
        assert select.select([terminal.fd], [], [], 10)[0], output[-2000:]
        output += os.read(terminal.fd, 1 << 16)
    return output


def test_folders_are_browsed_and_played_as_they_lie_on_disk(sound):
    music = sound.path / "m"
    album(music / "Live/Night 10", ["Encore"], seconds=9, name="Ten")
    album(music / "Live/Night 2", ["Opener", "Closer"], seconds=9, name="Two")
    album(music / "Studio", ["Demo"], name="Studio")
    album(music / "Removed", ["Gone"], name="Gone")
    ok(sound, "import", music)
    ok(sound, "remove", music / "Removed")
    assert ok(sound, "list", "folders").splitlines()[1] == f"{music}/Live/Night 2\t2 songs"

    terminal = screen(sound)
    terminal.press(":section folders\r")
    see(terminal, "Night 10")
    assert "Removed" not in terminal.text
    terminal.press("l")
    see(terminal, "Opener")
    terminal.press("hp")
    status_becomes(sound, state="playing", title="Opener")
    assert titles(sound, "list", "queue") == ["Opener", "Closer", "Encore"]


def test_sync_shows_a_sources_counts_formats_and_problems_and_asks_before_removing_it(home):
    music = home.path / "m"
    album(music / "a", ["One", "Two"], suffix="mp3")
    album(music / "b", ["Three"], artist="Moss", name="Wires")
    (music / "page.mp3").write_text("<html>")
    ok(home, "import", music)
    size = sum(path.stat().st_size for path in music.rglob("*.*"))
    terminal = screen(home)
    terminal.press("1")
    for text in ["3 songs · 2 albums · 2 artists", f"{size / 1000:.1f}".removesuffix(".0") + " kB", "MP3", "FLAC"]:
        see(terminal, text)
    see(terminal, "1 × It is a web page")
    terminal.press("d")
    see(terminal, "Remove ~/m?")
    assert len(titles(home, "list", "songs")) == 3
    terminal.press("y")
    assert wait_for(lambda: titles(home, "list", "songs") == [])


def test_a_theme_is_in_true_colour_only_where_the_terminal_has_it(home):
    write_config(home, "theme = mine\n[theme mine]\naccent = #123456")

    def has_accent(terminal):
        terminal.drain(0.2)
        return any(cell.fg == "123456" for line in terminal.screen.buffer.values() for cell in line.values())

    terminal = screen(home, showing="Welcome")
    assert not has_accent(terminal)
    terminal.press("\x1bP1$r0;38:2::11:22:33m\x1b\\")
    assert has_accent(terminal)
    home.env["COLORTERM"] = "truecolor"
    assert has_accent(screen(home, showing="Welcome"))


def test_an_xterm_as_it_comes_has_more_than_eight_colours(home):
    raw_output(Terminal(home, "env", "TERM=xterm", SEGUE), until=b"\x1b[38;5;")


def test_sources_of_one_name_are_told_apart_among_the_folders(home):
    for drive in ["disk", "nas"]:
        ok(home, "import", album(home.path / drive / "Music", ["One"])[0].parent)
    terminal = screen(home, showing="Library")
    terminal.press(":section folders\r")
    assert terminal.shows("Music in ~/disk") and terminal.shows("Music in ~/nas"), terminal.text


def test_pictures_follow_the_terminals_answer_and_not_its_inherited_variables(home):
    song = album(home.path / "m", ["One"])[0]
    (song.parent / "cover.png").write_bytes(noise_png(32))
    ok(home, "import", song.parent)
    terminal = Terminal(home, "env", "TERM=xterm-256color", "KITTY_WINDOW_ID=1", SEGUE)
    in_blocks = raw_output(terminal, until=b"\x1b[0m\x1b8")
    assert b"a=q" in in_blocks and b"a=T" not in in_blocks
    os.write(terminal.fd, b"\x1b_Gi=1;OK\x1b\\")
    raw_output(terminal, until=b"\x1b_Ga=T")


def test_the_pause_key_of_cmus_pauses(sound):
    write_config(sound, "keymap = cmus")
    ok(sound, "play", *album(sound.path / "m", ["One", "Two"], seconds=30))
    terminal = screen(sound, showing="4 Now Playing")
    terminal.press("4bc")
    status_becomes(sound, state="paused", title="Two", queue_length=2)


def test_a_play_that_fails_leaves_the_queue_and_the_music(sound, web):
    songs = album(sound.path / "m", ["One", "Two", "Damaged", "Deleted"], seconds=60)
    ok(sound, "import", sound.path / "m")
    ok(sound, "play", *songs[:2])
    ok(sound, "next")
    ok(sound, "seek", "20")
    songs[2].write_bytes(b"no sound")
    songs[3].unlink()
    for failing in [["--id", 3], ["--id", 4], [songs[2]], [f"{web.base}/nothing.mp3"]]:
        fails(sound, "play", *failing)
        status_becomes(sound, state="playing", title="Two", queue_length=2)
        assert 20 <= sound.json("status")["position"] < 50


def test_tags_are_taken_from_names_after_a_dry_run_and_undone(home):
    names = ["Rook/Tide/02 - Salt.flac", "Rook/Tide/10 - Foam - Live.flac", "Rook/Tide/notes.flac"]
    files = [encode(home.path / "m" / name, tone(400, 0.2), title="Wrong") for name in names]
    ok(home, "import", home.path / "m")
    screen(home)
    pattern = "{artist}/{album}/{track} - {title}"
    sums = [hashlib.md5(file.read_bytes()).digest() for file in files]

    lines = ok(home, "retag", pattern, home.path / "m", "--dry-run").splitlines()
    assert lines[1:] == [f"{files[1]}\ttitle=Foam - Live\tartist=Rook\talbum=Tide\ttrack=10", str(files[2])]
    assert set(titles(home, "list", "songs")) == {"Wrong"}

    assert "does not fit the names of 1 song" in home.segue("retag", pattern, home.path / "m").stderr
    assert titles(home, "search", "artist:rook sort:album") == ["Salt", "Foam - Live"]
    assert [hashlib.md5(file.read_bytes()).digest() for file in files] == sums
    ok(home, "undo")
    assert set(titles(home, "list", "songs")) == {"Wrong"}
    assert "No file's name fits" in fails(home, "retag", "{year} [{title}]", home.path / "m")


def test_songs_are_numbered_in_the_order_named_and_only_numbers_are_written(home):
    files = album(home.path / "m", ["One", "Two", "Three"])
    ok(home, "import", home.path / "m")
    ok(home, "edit", files[0], "--set", "title=Unwritten")
    ok(home, "number", files[2], files[0], "--from", 7, "--write")
    tags = [mutagen.File(file) for file in files]
    assert [(tag["title"][0], tag["tracknumber"][0]) for tag in tags] == [("One", "8"), ("Two", "2"), ("Three", "7")]
    assert "leaves out 2 songs" in home.segue("number", *files, "--from", 9999).stderr


def test_lyrics_snapshots_and_the_screen_take_a_search_an_id_or_the_playing_song(sound):
    song = album(sound.path / "m", ["Low Tide"], seconds=30)[0]
    song.with_suffix(".lrc").write_text("[00:01]Salt wind")
    (song.parent / "cover.png").write_bytes(noise_png(8))
    ok(sound, "import", song.parent)
    assert "Nothing is playing" in fails(sound, "lyrics")
    screen(sound, "--search", "low tide", showing="Salt wind")
    for number, naming in enumerate([["--search", "tide"], ["--id", 1], []]):
        assert ok(sound, "lyrics", *naming) == "0:01\tSalt wind\n"
        ok(sound, "snapshot", *naming, sound.path / f"{number}.png")
        assert (sound.path / f"{number}.png").read_bytes().startswith(b"\x89PNG")
