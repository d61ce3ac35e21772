"""Mounts that stop answering."""

import pytest
from conftest import album, encode, noise, ok, only_on, screen, see, status_becomes, titles, write_config
from faults import Mount
from rig import SEGUE, wait_for


@pytest.fixture
def mount(home):
    """The sources "far", which is this mount, and "near", with one song each."""
    album(home.path / "server", ["Remote"], seconds=5)
    album(home.path / "near", ["Local"], seconds=60, name="Other")
    with Mount(home, home.path / "server", home.path / "far") as mounted:
        ok(home, "import", mounted.path, home.path / "near")
        yield mounted


def states(home):
    return [source["state"] for source in home.json("list", "sources")]


def test_a_mount_that_hangs_goes_offline_and_its_song_is_skipped(sound, mount):
    local, remote = sound.path / "near/01.flac", mount.path / "01.flac"
    ok(sound, "play", local, remote)
    mount.hang()
    ok(sound, "next")
    ok(sound, "enqueue", remote, local)
    assert titles(sound, "search", "remote") == ["Remote"]
    assert titles(sound, "list", "queue") == ["Local", "Remote", "Remote", "Local"]
    assert wait_for(lambda: sound.json("status")["song"]["title"] == "Local", 40, 0.3)
    assert states(sound) == ["offline", "online"]
    mount.wake()
    assert wait_for(lambda: states(sound) == ["online", "online"], 20, 0.3)


def test_a_folder_on_a_mount_that_hangs_is_queued_as_the_library_has_it(home, mount):
    write_config(home, "watch = off\n")
    mount.hang()
    assert "the songs that the library has" in home.segue("enqueue", mount.path).stderr
    assert titles(home, "list", "queue") == ["Remote"]


@only_on("pulseaudio")
def test_a_song_is_heard_to_its_end_when_the_one_to_fade_into_hangs(sound, mount):
    song = encode(sound.path / "short.flac", noise(8), title="Short")
    ok(sound, "crossfade", 4)
    mount.hang()
    stop = sound.record()
    ok(sound, "play", song, mount.path / "01.flac")
    status_becomes(sound, title="Remote")
    assert stop().any(axis=1).sum() == 8 * 44100


def test_a_source_that_is_slow_to_wake_is_online_once_its_scan_succeeds(home, mount):
    write_config(home, "watch = off\n")
    ok(home, "queue", "clear")
    mount.hang()
    assert "not responding" in home.segue("sync").stderr
    assert states(home) == ["offline", "online"]
    mount.wake()
    assert wait_for(lambda: states(home) == ["online", "online"])


@pytest.mark.parametrize("work", [["offline", "add"], ["edit", "--set", "genre=Ska", "--write"]], ids=["copy", "write"])
def test_a_stuck_job_holds_up_no_other_source_and_cancel_frees_it(home, mount, work):
    write_config(home, "watch = off\n")
    terminal = screen(home)
    terminal.press("1")
    ok(home, "offline", "add", home.path / "near")
    mount.hang()
    stuck = home.start(SEGUE, *work, mount.path)
    see(terminal, "01.flac")

    album(home.path / "near", ["Local", "New"], name="Other")
    assert home.json("sync", home.path / "near")["added"] == 1
    ok(home, "offline", "add", home.path / "near")
    assert stuck.poll() is None

    ok(home, "cancel")
    assert stuck.wait(20) == 1
    ok(home, "edit", home.path / "near", "--set", "genre=Dub", "--write")
    mount.wake()
    ok(home, *work, mount.path)
