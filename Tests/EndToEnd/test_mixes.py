"""Analysis, mixes and autoplay."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import numpy
import pytest
from conftest import RATE, album, audible, encode, fails, kill_player, noise, ok, only_on, screen, see, status_becomes
from distant_mount import DistantMount
from faults import library
from rig import wait_for
from styles import STYLES, samples, style_of, write_song

EACH_STYLE = 8


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("styles")
    for style in STYLES:
        for number in range(EACH_STYLE):
            write_song(folder, style, number, ["flac", "mp3", "ogg", "m4a"][number % 4])
    return folder


@pytest.fixture
def music(home, originals):
    folder = shutil.copytree(originals, home.path / "m")
    ok(home, "import", folder)
    return folder


@pytest.fixture
def analysed(home, music):
    assert home.json("analyse")["analysed"] == 3 * EACH_STYLE
    return music


def query(home, sql):
    with closing(sqlite3.connect(library(home))) as database:
        return database.execute(sql).fetchall()


def described(home):
    return query(home, "SELECT total(songs) FROM sound_points")[0][0]


def fill(folder, original, count):
    folder.mkdir()
    for number in range(count):
        shutil.copy(original, folder / f"{number}{original.suffix}")
    return folder


def test_the_nearest_songs_are_of_the_same_style_in_any_format(home, analysed):
    for path in analysed.iterdir():
        nearest = home.json("similar", path, "--limit", "5")
        assert [style_of(song) for song in nearest] == [path.stem[:-1]] * 5
        assert str(path) not in [song["path"] for song in nearest]


def test_a_quieter_copy_at_another_rate_is_the_nearest_of_all(home, analysed):
    copy = home.path / "m/copy.flac"
    encode(copy, samples("bells", 4, level=3000), options="-ar 96000 -ac 1")
    ok(home, "import", copy)
    assert home.json("similar", copy, "--limit", "1")[0]["title"] == "bells 4"


def test_each_track_of_a_cue_sheet_is_described_by_its_own_sound(home, analysed):
    encode(analysed / "disc.flac", numpy.concatenate([samples("drums", 50), samples("organ", 51)]))
    tracks = "".join(f'TRACK 0{n + 1} AUDIO\nTITLE "Part {n}"\nINDEX 01 00:0{8 * n}:00\n' for n in range(2))
    (analysed / "disc.cue").write_text(f'FILE "disc.flac" WAVE\n{tracks}')
    ok(home, "sync")
    nearest = [home.json("similar", "--search", f'title:"Part {n}"')[0] for n in range(2)]
    assert [style_of(song) for song in nearest] == ["drums", "organ"]


def test_only_a_new_sound_is_analysed_again(home, analysed):
    before = query(home, "SELECT * FROM sound_analyses")
    (analysed / "organ0.flac").rename(analysed / "moved.flac")
    ok(home, "edit", analysed / "drums1.mp3", "--set", "title=Renamed", "--write")
    ok(home, "sync")
    assert home.json("analyse")["analysed"] == 0
    assert query(home, "SELECT * FROM sound_analyses") == before

    encode(analysed / "bells0.flac", samples("drums", 70), title="bells 0", artist="Band 0")
    ok(home, "sync")
    assert style_of(home.json("similar", analysed / "bells0.flac")[1]) == "drums"


def test_a_damaged_file_is_named_once_and_odd_ones_are_no_trouble(home, music):
    broken = encode(music / "broken.flac", noise(5))
    encode(music / "silent.flac", numpy.zeros((RATE * 5, 2), "<i2"))
    encode(music / "click.wav", noise(0.01))
    cut = write_song(music, "organ", 99, "mp3", seconds=60)
    ok(home, "sync")
    os.truncate(cut, 20_000)
    broken.write_bytes(b"fLaC" + bytes(5000))

    result = home.segue("analyse")
    assert result.returncode == 0
    assert "Cannot analyse" in result.stderr and "broken.flac" in result.stderr
    assert "27 songs, passed over 1" in result.stdout
    assert "broken.flac" not in home.segue("analyse").stderr
    assert "could not be analysed" in home.segue("similar", broken).stderr
    outside = home.segue("mix", write_song(home.path, "organ", 1))
    assert "only the library's songs" in outside.stdout and not outside.stderr


def test_analysis_goes_on_after_a_kill_and_keeps_up_with_new_songs(home, originals):
    folder = fill(home.path / "m", originals / "drums2.ogg", 200)
    ok(home, "import", folder)
    ok(home, "queue", "clear")
    home.start(home.program, "analyse")
    assert wait_for(lambda: described(home) > 0, 30)
    kill_player(home)
    assert described(home) < 200

    ok(home, "queue", "clear")
    assert wait_for(lambda: described(home) == 200, 60)
    write_song(folder, "organ", 1)
    assert wait_for(lambda: described(home) == 201, 30)

    ok(home, "analyse", "--off")
    write_song(folder, "organ", 2)
    ok(home, "sync")
    assert home.json("analyse")["analysed"] == 1


def test_a_distant_source_is_read_only_with_leave_and_only_in_part(home, originals):
    (home.path / "server").mkdir()
    song = home.path / "server/long.mp3"
    noisy = "-f lavfi -i anoisesrc=d=600 -ac 2 -q:a 5 -compression_level 9"
    subprocess.run(["ffmpeg", "-v", "error", *noisy.split(), song], check=True)
    with DistantMount(home, home.path / "server", home.path / "far", 1) as mount:
        ok(home, "import", mount.path, originals / "organ0.flac")
        mount.take_record()
        result = home.segue("analyse")
        assert "far is on a network" in result.stderr and "segue analyse --distant" in result.stderr
        assert "Analysed 1 song, left 1 distant song unread" in result.stdout
        assert not mount.take_record().of("open", "read")

        assert home.json("analyse", "--distant")["analysed"] == 1
        assert 0 < mount.take_record().bytes_read() < song.stat().st_size / 3
        # Leave for excerpts is no leave to read whole files.
        assert home.json("analyse", "--loudness")["waiting"] == 1


def test_a_mix_follows_the_sound_says_why_and_is_undone(home, analysed):
    ok(home, "enqueue", analysed / "organ0.flac", analysed / "drums0.flac")
    before = home.json("list", "queue")
    answer = home.json("mix", "--limit", "5")
    queue = home.json("list", "queue")
    assert answer["by"] == "sound"
    assert queue[1:6] == answer["songs"]
    assert [style_of(song) for song in queue] == ["organ"] * 6 + ["drums"]
    assert all(song["why"].startswith("Sounds like organ") for song in answer["songs"])
    assert all(song["artist"] != after["artist"] for song, after in zip(queue[:5], queue[1:6]))
    ok(home, "undo")
    assert home.json("list", "queue") == before


def test_a_mix_leads_from_one_song_to_another(home, analysed):
    songs = home.json("mix", analysed / "organ0.flac", "--to", analysed / "bells0.flac")["songs"]
    assert [songs[0]["title"], songs[-1]["title"]] == ["organ 0", "bells 0"]
    styles = [style_of(song) for song in songs if style_of(song) != "drums"]
    assert styles == sorted(styles, reverse=True) and len(songs) > 4
    assert "are the same" in fails(home, "mix", analysed / "organ0.flac", "--to", analysed / "organ0.flac")


def test_before_analysis_a_mix_goes_by_tags_and_says_so(home, music):
    result = home.segue("mix", music / "organ0.flac", "--limit", "6")
    assert "by tags" in result.stdout and "segue analyse" in result.stderr
    assert {song["genre"] for song in home.json("list", "queue")} == {"Genre 0"}
    assert described(home) == 0


def test_a_mix_with_nothing_to_go_on_says_why(home):
    assert "Nothing is playing" in fails(home, "mix")
    [only] = album(home.path / "m", ["One"])
    ok(home, "import", only)
    assert "no other song" in fails(home, "mix", only)
    assert "from 1 to 200" in fails(home, "mix", only, "--limit", "201", status=2)
    assert "from 1 to 10000" in fails(home, "similar", only, "--limit", "10001", status=2)


@only_on("pulseaudio")
def test_a_mix_leaves_out_what_was_just_heard(sound, analysed):
    ok(sound, "play", analysed / "organ1.mp3", analysed / "organ0.flac")
    assert wait_for(lambda: sound.json("status")["position"] > 0.5)
    ok(sound, "next")
    assert wait_for(lambda: sound.json("list", "history"))
    titles = [song["title"] for song in sound.json("mix")["songs"]]
    assert "organ 2" in titles and not {"organ 0", "organ 1"} & set(titles)


def test_autoplay_goes_on_without_a_gap_and_outlasts_a_restart(sound):
    songs = {f"Song {n}": noise(0.8, seed=n) for n in range(8)}
    paths = [encode(sound.path / f"m/{title}.flac", pcm, title=title) for title, pcm in songs.items()]
    ok(sound, "import", sound.path / "m")
    ok(sound, "autoplay", "on")
    stop = sound.record()
    ok(sound, "play", paths[0])
    assert wait_for(lambda: sound.json("status")["queue_position"] > 4, 15)
    recording = audible(stop())
    ok(sound, "quit")

    queue = sound.json("list", "queue")
    expected = numpy.concatenate([songs[song["title"]] for song in queue[:3]])
    assert numpy.array_equal(recording[: len(expected)], expected)
    assert [song["autoplay"] for song in queue[:3]] == [False, True, True]
    assert len({song["title"] for song in queue[:6]}) == 6
    assert sound.json("status")["autoplay"] is True


def test_albums_are_shuffled_whole_and_drawn_at_random(sound):
    for name in "ABCD":
        album(sound.path / f"m/{name}", [f"{name}{n}" for n in (1, 2, 3)], seconds=20, name=name)
    ok(sound, "import", sound.path / "m")
    ok(sound, "shuffle", "albums")
    ok(sound, "play", "--search", "tin sort:random")
    status = sound.json("status")
    assert (status["shuffle"], status["shuffle_mode"]) == (True, "albums")
    queue = sound.json("list", "queue")
    assert [song["track"] for song in queue] == [1, 2, 3] * 4
    assert [song["album"] for song in queue[::3]] == [song["album"] for song in queue[2::3]]

    assert "by Tin Orchard" in ok(sound, "random-album")
    drawn = sound.json("list", "queue")
    assert [song["track"] for song in drawn] == [1, 2, 3] and drawn[0]["album"] != queue[0]["album"]


@only_on("pulseaudio")
def test_a_newcomer_gets_a_mix_from_one_key_and_analysis_from_one_yes(sound, music):
    terminal = screen(sound, showing="M mix")
    terminal.press(":section songs\r")
    see(terminal, "bells 0")
    terminal.press("M")
    see(terminal, "Analyse your 24 songs?")
    assert "by tags" in terminal.text
    status_becomes(sound, state="playing", title="bells 0")
    terminal.press("y")
    see(terminal, "Analysed 24 songs")

    terminal.press("u")
    terminal.press("M")
    see(terminal, "by sound")
    terminal.press("3")
    see(terminal, "Sounds like bells 0")
