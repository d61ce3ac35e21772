"""MPRIS, scripts, the socket and the command line's conventions."""

import json
import socket
import stat
import struct
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from awkward_builder import noise_png
from conftest import album, fails, ok, processes, status_becomes
from faults import assert_consistent
from rig import SEGUE, wait_for

ROOT = Path(__file__).parents[2]
SOCKET = ".local/share/segue/socket"
MPRIS = "org.mpris.MediaPlayer2"
PLAYER = f"{MPRIS}.Player"
PROPERTIES = "org.freedesktop.DBus.Properties"


def bus_call(home, method, *arguments):
    return home.run(
        "dbus-send", "--print-reply", f"--dest={MPRIS}.segue", "/org/mpris/MediaPlayer2", method, *arguments
    )


@pytest.fixture
def on_bus(home):
    """A home whose player is on the session bus, with an empty queue."""
    home.start_bus()
    ok(home, "queue", "clear")
    assert wait_for(lambda: bus_call(home, f"{MPRIS}.Raise").returncode == 0)
    return home


def test_playerctl_drives_the_player(sound):
    def control(*words):
        return sound.run("playerctl", *words).stdout.strip()

    sound.start_bus()
    one, two, three = album(sound.path / "m", ["One", "Two", "Three"], seconds=30)
    one.with_name("cover.png").write_bytes(noise_png(8))
    ok(sound, "play", one, two)
    assert wait_for(lambda: control("status") == "Playing")
    with (sound.path / "signals").open("w") as log:
        sound.start("dbus-monitor", "type=signal", service=True, stdout=log)
    assert wait_for(lambda: (sound.path / "signals").read_text())
    assert control("metadata", "--format", "{{artist}} {{title}} {{mpris:length}}") == "Tin Orchard One 30000000"
    assert wait_for(lambda: control("metadata", "mpris:artUrl").startswith("file://"))
    steps = [
        ("next", {"title": "Two"}),
        ("pause", {"state": "paused"}),
        ("position 12", {"position": 12}),
        ("position 3+", {"position": 15}),
        ("volume 0.25", {"volume": 25}),
        ("loop Track", {"repeat": "one"}),
        ("shuffle On", {"shuffle": True}),
        ("play-pause", {"state": "playing"}),
        (f"open {three.as_uri()}", {"title": "Three"}),
        ("stop", {"state": "stopped"}),
    ]
    for words, wanted in steps:
        control(*words.split())
        status_becomes(sound, **wanted)
    bus_call(sound, f"{PROPERTIES}.Set", f"string:{PLAYER}", "string:Rate", "variant:double:1.5")
    status_becomes(sound, speed=1.5)
    signals = (sound.path / "signals").read_text()
    assert "member=Seeked" in signals and "member=PropertiesChanged" in signals and '"Paused"' in signals
    bus_call(sound, f"{MPRIS}.Quit")
    assert wait_for(lambda: not processes(sound, "--player"))


def test_introspection_lists_every_released_member(on_bus):
    def describe(member):
        if member.tag == "property":
            return f"{member.get('name')}:{member.get('type')}" + "=" * (member.get("access") == "readwrite")
        arguments = ",".join(f"{argument.get('name')}:{argument.get('type')}" for argument in member.findall("arg"))
        return f"{member.get('name')}({arguments})" + "!" * (member.tag == "signal")

    reply = bus_call(on_bus, "org.freedesktop.DBus.Introspectable.Introspect").stdout
    node = ElementTree.fromstring(reply[reply.index("<node") : reply.rindex('"')])
    members = {interface.get("name"): set(map(describe, interface)) for interface in node}
    # "=" marks a property that can be set, and "!" a signal.
    root = """Quit() Raise() CanQuit:b CanRaise:b DesktopEntry:s HasTrackList:b Identity:s SupportedMimeTypes:as
        SupportedUriSchemes:as"""
    player = """Next() OpenUri(Uri:s) Pause() Play() PlayPause() Previous() Seek(Offset:x) Stop()
        SetPosition(TrackId:o,Position:x) Seeked(Position:x)! CanControl:b CanGoNext:b CanGoPrevious:b CanPause:b
        CanPlay:b CanSeek:b LoopStatus:s= MaximumRate:d Metadata:a{sv} MinimumRate:d PlaybackStatus:s Position:x
        Rate:d= Shuffle:b= Volume:d="""
    assert members[MPRIS] == set(root.split())
    assert members[PLAYER] == set(player.split())


def test_a_wrong_bus_call_gets_the_released_error(on_bus):
    get, put = f"{PROPERTIES}.Get string:{PLAYER}", f"{PROPERTIES}.Set string:{PLAYER}"
    for call, error in [
        (f"{get} string:Colour", "UnknownProperty"),
        (f"{put} string:Colour variant:string:red", "InvalidArgs"),
        (f"{put} string:Position variant:int64:5", "InvalidArgs"),
        (f"{put} string:Volume variant:string:loud", "InvalidArgs"),
        (f"{put} string:LoopStatus variant:string:Twice", "InvalidArgs"),
        (f"{PLAYER}.Seek string:far", "InvalidArgs"),
        (f"{PLAYER}.Dance", "UnknownMethod"),
        (f"{PLAYER}.OpenUri string:file://{on_bus.path}/absent.mp3", "Failed"),
    ]:
        assert f"org.freedesktop.DBus.Error.{error}:" in bus_call(on_bus, *call.split()).stderr, call
    absent = bus_call(on_bus, f"{PROPERTIES}.GetAll", f"string:{MPRIS}.TrackList")
    assert absent.returncode == 0 and "dict entry" not in absent.stdout


def test_mpris_next_and_previous_move_through_a_stopped_queue_without_playing(sound):
    sound.start_bus()
    ok(sound, "play", *album(sound.path / "m", ["One", "Two", "Three"], seconds=30))
    ok(sound, "stop")
    assert wait_for(lambda: sound.run("playerctl", "status").stdout.strip() == "Stopped")
    for method, title in [("next", "Two"), ("next", "Three"), ("previous", "Two")]:
        sound.run("playerctl", method).check_returncode()
        status_becomes(sound, title=title, state="stopped")
    ok(sound, "next")
    status_becomes(sound, title="Three", state="playing")


def test_status_follow_prints_a_line_on_each_change_and_outlives_the_player(sound):
    def last_line_becomes(text):
        assert wait_for(lambda: (sound.path / "lines").read_text().splitlines()[-1:] == [text])

    with (sound.path / "lines").open("w") as log:
        sound.start(SEGUE, "status", "--follow", "--format", "{state}: {title}", stdout=log)
    last_line_becomes("stopped")
    ok(sound, "play", *album(sound.path / "m", ["One", "Two"], seconds=20))
    last_line_becomes("playing: One")
    ok(sound, "next")
    last_line_becomes("playing: Two")
    ok(sound, "quit")
    last_line_becomes("stopped: Two")


def test_many_starts_at_once_give_one_player_behind_a_private_socket(home):
    song = album(home.path / "m", ["One"])[0]
    assert [process.wait() for process in [home.start(SEGUE, "enqueue", song) for _ in range(6)]] == [0] * 6
    assert len(processes(home, "--player")) == 1 and home.json("status")["queue_length"] == 6
    assert stat.S_IMODE((home.path / SOCKET).stat().st_mode) == 0o600
    ok(home, "quit")
    assert not processes(home, "--player")
    ok(home, "quit")


def test_another_version_and_an_oversized_message_are_told_so(home):
    def answer(message):
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(str(home.path / SOCKET))
            connection.sendall(message)
            return connection.recv(1000)

    ok(home, "queue", "clear")
    fields = b"".join(struct.pack(">I", len(field)) + field for field in [b"run", b"99.0", b"/", b"status"])
    assert b'Run "segue quit"' in answer(struct.pack(">I", len(fields)) + fields)
    assert b"larger than the limit" in answer(struct.pack(">I", 1 << 30))
    assert home.json("status")["running"]


@pytest.mark.parametrize(
    "words, hint",
    [
        ("plya", '"play"'),
        ("volume 101", "0 to 100"),
        ("seek soon", "1:30"),
        ("list song", '"songs"'),
        ("search a --limt 3", "--limit"),
        ("queue", "move"),
        ("--frobnicate", "no option"),
        ("speed 9", "0.5 to 3"),
    ],
)
def test_a_wrong_call_exits_with_2_and_a_hint(home, words, hint):
    assert hint in fails(home, *words.split(), status=2)


def test_json_is_one_value_wherever_the_option_stands(sound):
    for words in [
        "--json status",
        "list --json songs",
        "volume 5 --json",
        "--version --json",
        "quit --json",
        "doctor --json",
    ]:
        assert json.loads(ok(sound, *words.split())) is not None


def test_doctor_names_what_is_wrong(home):
    song = album(home.path / "m", ["One"])[0]
    ok(home, "import", song.parent)
    song.parent.rename(home.path / "away")
    result = home.segue("doctor")
    assert result.returncode == 1 and "No sound server" in result.stdout and "Mount its drive" in result.stdout


def test_doctor_checks_a_library_that_the_running_player_has_just_made(home):
    ok(home, "queue", "clear")
    assert_consistent(home)


def test_the_reference_page_is_current(home):
    assert (ROOT / "docs/commands.md").read_text() == ok(home, "generate", "reference"), "run make docs"


def test_bash_completes_commands_choices_and_options(home):
    for typed, wanted in [
        ("pla", "play playlist"),
        ("queue m", "move"),
        ("repeat o", "off one"),
        ("play a --w", "--wait"),
    ]:
        script = f'{ok(home, "generate", "bash")}\nCOMP_WORDS=(segue {typed}) COMP_CWORD={len(typed.split())}; _segue; echo "${{COMPREPLY[*]}}"'
        assert subprocess.check_output(["bash", "-c", script], text=True).strip() == wanted
