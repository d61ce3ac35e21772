"""Backups, their rotation, and the way back from a damaged library."""

import fcntl
import os
import sqlite3
import time
from contextlib import closing

import pytest
from conftest import album, fails, ok, open_files, screen, see, titles
from faults import assert_consistent, library
from rig import SEGUE, Terminal, wait_for

DAY = 86400


@pytest.fixture
def owner(home):
    """A home with one song and one playlist, both in today's backup."""
    ok(home, "playlist", "create", "Precious")
    ok(home, "import", album(home.path / "m", ["One"])[0].parent)
    return home


def backups(home, pattern="*.sqlite"):
    """The oldest first."""
    return sorted((library(home).parent / "backups").glob(pattern), key=lambda path: path.stat().st_mtime)


def pass_days(home, days=1):
    for backup in backups(home)[:: 1 if days > 0 else -1]:
        then = backup.stat().st_mtime - days * DAY
        kind = backup.name.split("-")[0]
        os.utime(
            backup.rename(backup.with_name(time.strftime(f"{kind}-%F.sqlite", time.localtime(then)))), (then, then)
        )


def work_next_day(home, playlist):
    pass_days(home)
    ok(home, "playlist", "create", playlist)


def playlists(home):
    return {row["name"] for row in home.json("list", "playlists") if not row["built_in"]}


def ruin(home, content=b"garbage" * 1000):
    for leftover in library(home).parent.glob("library.sqlite-*"):
        leftover.unlink()
    library(home).write_bytes(content)


def spoil_index(path):
    """Damage deep inside: the file opens, and an index lacks its entry."""
    with closing(sqlite3.connect(path)) as database:
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'assets_by_location'")
        [(size,)] = database.execute("PRAGMA page_size")
    stamp = path.stat()
    with path.open("r+b") as file:
        file.seek((page - 1) * size + 3)
        file.write(bytes(2))
    os.utime(path, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))


@pytest.mark.parametrize("content", [b"garbage" * 1000, b"", b"S", bytes(50_000)], ids=len)
def test_a_damaged_or_emptied_library_is_set_aside_and_its_backup_offered(owner, content):
    ruin(owner, content)
    assert "segue restore" in fails(owner, "list", "songs")
    assert [path.read_bytes() for path in library(owner).parent.glob("*.damaged-*[0-9]")] == [content]
    assert "It has 1 song and 1 playlist" in ok(owner, "restore")
    assert titles(owner, "list", "songs") == ["One"]
    assert_consistent(owner)


def test_the_screen_offers_to_restore(owner):
    ruin(owner, b"")
    terminal = Terminal(owner, SEGUE)
    see(terminal, "Restore it now?")
    terminal.press("\r")
    see(terminal, "Tin Orchard")


def test_three_daily_backups_are_kept(owner):
    ok(owner, "playlist", "create", "Same day")
    assert len(backups(owner)) == 1
    for day in range(5):
        work_next_day(owner, f"Day {day}")
    assert [b"Day 3" in backup.read_bytes() for backup in backups(owner)] == [False, True, True]


def test_backups_from_a_clock_that_was_ahead_hold_up_no_new_one(owner):
    for day in range(3):
        work_next_day(owner, f"Day {day}")
    pass_days(owner, -400)
    ok(owner, "playlist", "create", "Today")
    ruin(owner)
    ok(owner, "restore")
    assert "Today" in playlists(owner)


def test_doctor_finds_damage_that_lies_too_deep_for_a_start_to_see(owner):
    spoil_index(library(owner))
    assert playlists(owner) == {"Precious"}
    assert "segue restore" in owner.segue("doctor").stdout


def test_a_damaged_library_pushes_no_good_backup_out(owner):
    spoil_index(library(owner))
    for day in range(4):
        pass_days(owner)
        warning = owner.segue("playlist", "create", f"Day {day}").stderr
        assert "No backup was made" in warning and "is damaged" in warning
    ok(owner, "restore")
    assert playlists(owner) == {"Precious"}
    assert_consistent(owner)


@pytest.mark.parametrize("loss", [ruin, lambda home: library(home).unlink()], ids=["damaged", "deleted"])
def test_a_new_library_pushes_out_no_backup_of_the_one_that_was_lost(owner, loss):
    loss(owner)
    owner.segue("list", "songs")
    ok(owner, "import", owner.path / "m")
    for day in range(4):
        work_next_day(owner, f"Day {day}")

    [kept] = backups(owner, "kept-*")
    assert f"segue restore {kept}" in ok(owner, "restore")
    assert "Day 3" in playlists(owner)
    ok(owner, "restore", kept)
    assert playlists(owner) == {"Precious"}


def test_restore_passes_over_a_damaged_backup_and_says_what_the_good_one_lacks(owner):
    ok(owner, "favourite", "add", owner.path / "m")
    work_next_day(owner, "Later")
    spoil_index(backups(owner)[-1])
    said = ok(owner, "restore")
    assert f"Passed over {backups(owner)[-1]}: It is damaged" in said
    assert 'of the last 24 h 0 min: 1 favourite, the playlist "Later".' in said
    assert playlists(owner) == {"Precious"}


def test_restore_says_what_is_lacking_though_a_command_has_made_a_new_library_meanwhile(owner):
    ok(owner, "playlist", "create", "Later")
    library(owner).rename(library(owner).with_suffix(time.strftime(".sqlite.damaged-%F-%H%M%S")))
    assert titles(owner, "list", "songs") == []
    assert 'the playlist "Later"' in ok(owner, "restore")


def test_with_no_good_backup_the_library_is_left_as_it_is(owner):
    [backup] = backups(owner)
    backup.write_bytes(b"")
    assert "There is no good backup" in fails(owner, "restore")
    assert "It holds no library" in fails(owner, "restore", backup)
    assert playlists(owner) == {"Precious"}


def test_restore_waits_for_no_command_to_be_using_the_library(owner):
    with (library(owner).parent / ".scan-1").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        command = owner.start(SEGUE, "sync")
        assert wait_for(lambda: lock.name in open_files(command.pid))
        assert "Another segue command is using the library" in fails(owner, "restore")


def test_a_restored_library_copies_again_what_has_been_dropped_since(owner):
    ok(owner, "offline", "add", owner.path / "m")
    work_next_day(owner, "Later")
    ok(owner, "offline", "clear")
    ok(owner, "restore")
    ok(owner, "queue", "clear")
    assert wait_for((library(owner).parent / "offline/1").exists)


@pytest.mark.parametrize("user", ["command", "brief player", "brief screen"])
def test_a_large_library_is_backed_up_without_a_lasting_player(owner, user):
    with closing(sqlite3.connect(library(owner))) as database, database:
        database.execute("INSERT INTO sound_analyses VALUES (1, 1, 0, NULL, zeroblob(40000000))")
    pass_days(owner)
    if user == "command":
        ok(owner, "playlist", "create", "Mix")
    elif user == "brief player":
        ok(owner, "queue", "clear")
        ok(owner, "quit")
    else:
        terminal = screen(owner)
        terminal.press("q")
        assert terminal.process.wait() == 0
    assert backups(owner)[-1].stat().st_size > 40_000_000


def test_a_player_backs_up_in_the_background(owner):
    pass_days(owner)
    ok(owner, "queue", "clear")
    assert wait_for(lambda: len(backups(owner)) == 2, 40, 0.2)
