"""The config's `on_song`, `on_pause` and `on_stop`."""

from conftest import album, heard, ok, only_on, pitches, screen, see, status_becomes, write_config
from rig import wait_for


def with_noting_hooks(home):
    """Gives a function that waits until the hooks have noted just these lines."""
    notes = home.path / "notes"
    notes.touch()
    line = 'printf "%s %s\\n" {} "$SEGUE_TITLE" >> ~/notes'
    write_config(home, "".join(f"on_{hook} = {line.format(hook)}\n" for hook in ["song", "pause", "stop"]))

    def noted(*lines):
        assert wait_for(lambda: notes.read_text().splitlines() == list(lines)), notes.read_text()

    return noted


@only_on("pipewire")
def test_each_hook_runs_once_with_the_songs_fields_as_mere_text(sound):
    noted = with_noting_hooks(sound)
    tricky = '$(touch ~/a); "`touch ~/b`"'
    ok(sound, "play", *album(sound.path / "m", [tricky, "Two"], seconds=60))
    noted(f"song {tricky}")
    for command in ["seek 10", "volume 50", "pause"]:
        ok(sound, *command.split())
    noted(f"song {tricky}", f"pause {tricky}")
    ok(sound, "play")
    status_becomes(sound, state="playing")
    ok(sound, "next")
    noted(f"song {tricky}", f"pause {tricky}", "song Two")
    ok(sound, "quit")
    noted(f"song {tricky}", f"pause {tricky}", "song Two", "stop Two")
    assert not (sound.path / "a").exists() and not (sound.path / "b").exists()


@only_on("pulseaudio")
def test_a_song_that_follows_or_repeats_and_the_end_of_the_queue_are_told(sound):
    noted = with_noting_hooks(sound)
    one, two = album(sound.path / "m", ["One", "Two"])
    ok(sound, "play", "--wait", one, two)
    noted("song One", "song Two", "stop Two")
    ok(sound, "repeat", "one")
    ok(sound, "play", one)
    assert wait_for(lambda: (sound.path / "notes").read_text().count("song One") >= 3)


@only_on("pipewire")
def test_a_song_that_cannot_be_played_runs_no_hook(sound):
    noted = with_noting_hooks(sound)
    lost, whole = album(sound.path / "m", ["Lost", "Heard"])
    ok(sound, "enqueue", lost, whole)
    lost.unlink()
    sound.segue("play", "--wait")
    noted("song Heard", "stop Heard")


@only_on("pulseaudio")
def test_a_hook_that_hangs_or_fails_holds_nothing_up(sound):
    write_config(sound, 'on_song = touch ~/"$SEGUE_TRACK"; sleep 600\non_stop = exit 3\n')
    terminal = screen(sound)
    assert pitches(heard(sound, *album(sound.path / "m", ["One", "Two"]))) == [500, 700]
    see(terminal, "on_stop failed: It ended with status 3")
    assert (sound.path / "1").exists() and (sound.path / "2").exists()
    ok(sound, "quit")


@only_on("pulseaudio")
def test_no_more_hooks_run_at_once_than_the_limit(sound):
    write_config(sound, "on_song = echo >> ~/started; sleep 600\n")
    terminal = screen(sound)
    ok(sound, "play", *album(sound.path / "m", ["One"], seconds=0.15) * 60)
    see(terminal, "32 hooks are still running")
    assert wait_for(lambda: len((sound.path / "started").read_text()) == 32)


@only_on("pipewire")
def test_with_no_screen_a_hooks_failure_is_in_the_log(sound):
    write_config(sound, "[keys]\nn = next\non_song = no-such-program\n")
    ok(sound, "play", *album(sound.path / "m", ["One"]))
    log = sound.path / ".local/state/segue/log"
    assert wait_for(lambda: "on_song failed: The shell cannot find its program" in log.read_text())
