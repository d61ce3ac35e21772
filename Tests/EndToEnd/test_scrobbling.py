"""Scrobbling, against the stand-in in `listenbrainz.py`. No test contacts the real service."""

import stat
import time

import pytest
from conftest import album, encode, fails, kill_player, ok, only_on, screen, see, status_becomes, tone, write_config
from faults import library
from listenbrainz import TOKEN, ListenBrainz
from other_players import change_database
from rig import wait_for


@pytest.fixture
def service():
    server = ListenBrainz()
    yield server
    server.stop()


def log_in(home, service, token=TOKEN, url=None):
    return home.segue("scrobble", "login", "--url", url or service.url, typed=token + "\n")


def standing(home):
    return home.json("scrobble", "status")


def with_waiting_listens(home, service, songs, count):
    """Logs `count` plays, of the songs in turn, as if a player had made them while the service was away."""
    ok(home, "import", album(home.path / "m", songs, seconds=0.1)[0].parent)
    log_in(home, service).check_returncode()
    ids = {song["title"]: song["id"] for song in home.json("list", "songs")}
    rows = ", ".join(f"({ids[songs[n % len(songs)]]}, {1_700_000_000 + n}, 100, 0)" for n in range(count))
    change_database(library(home), f"INSERT INTO listens (song_id, at, seconds, ending) VALUES {rows}")


def start_player(home):
    ok(home, "queue", "clear")


def all_is_sent(home):
    return wait_for(lambda: standing(home)["waiting"] == 0, 30, step=0.1)


@only_on("pipewire")
def test_what_is_heard_is_announced_and_then_sent(sound, service):
    before, heard, skipped = album(sound.path / "m", ["Before", 'Ünï "quoted"', "Skipped"], seconds=2)
    guessed = encode(sound.path / "m/Moss/Fields/01 - Guessed.flac", tone(500, 1))
    book = encode(sound.path / "m/book.flac", tone(500, 1), title="Book", artist="Ada", genre="Audiobook")
    ok(sound, "import", sound.path / "m")
    ok(sound, "play", "--wait", before)
    assert "off" in ok(sound, "scrobble", "status")

    log_in(sound, service, url=service.url + "/1/").check_returncode()
    started = time.time()
    ok(sound, "play", "--wait", guessed, book)
    ok(sound, "play", "--wait", heard)
    assert wait_for(lambda: service.listens)
    [announced], [listen] = service.announced, service.listens
    assert announced["track_metadata"] == listen["track_metadata"]
    names = [listen["track_metadata"][f"{field}_name"] for field in ["track", "artist", "release"]]
    assert names == ['Ünï "quoted"', "Tin Orchard", "Harbours"]
    assert listen["track_metadata"]["additional_info"]["duration_ms"] == 2000
    assert started <= listen["listened_at"] <= time.time()

    encode(skipped, tone(500, 60), title="Skipped", artist="Moss")
    ok(sound, "play", skipped)
    ok(sound, "seek", "0:59")
    status_becomes(sound, state="stopped")
    assert all_is_sent(sound) and standing(sound)["sent"] == len(service.listens) == 1


def test_listens_wait_through_an_outage_and_a_kill_and_go_once_in_order(home, service):
    with_waiting_listens(home, service, ["One", "Two"], 2500)
    service.is_away = True
    start_player(home)
    assert wait_for(lambda: standing(home)["problem"])
    kill_player(home)
    assert standing(home)["waiting"] == 2500

    service.is_away, service.answers = False, [(200, {}), (503, {})]
    start_player(home)
    assert all_is_sent(home)
    ok(home, "quit")
    start_player(home)
    ok(home, "quit")
    assert [listen["listened_at"] for listen in service.listens] == list(range(1_700_000_000, 1_700_002_500))
    assert (standing(home)["sent"], standing(home)["problem"]) == (2500, None)


@pytest.mark.parametrize("status, headers", [(429, {}), (200, {"X-RateLimit-Remaining": 0})])
def test_nothing_is_sent_until_the_rate_limit_is_reset(home, service, status, headers):
    with_waiting_listens(home, service, ["One"], 1001)
    service.answers = [(status, headers | {"X-RateLimit-Reset-In": 3})]
    start_player(home)
    assert all_is_sent(home) and len(service.listens) == 1001
    assert service.submissions[1][0] - service.submissions[0][0] >= 3


def test_a_refused_or_oversized_listen_blocks_no_other(home, service):
    with_waiting_listens(home, service, ["One", "Refused", "Three", "Long", "Five"], 10)
    wide = "𝄞" * 1000
    ok(home, "edit", "--search", "long", *[f"--set={field}={wide}" for field in ["title", "artist", "album"]])
    service.refused_titles = {"Refused"}
    start_player(home)
    assert all_is_sent(home)
    assert service.titles == ["One", "Three", "Five"] * 2
    assert "6 sent, 0 waiting, 4 refused" in ok(home, "scrobble", "status")


def test_a_revoked_token_is_tried_once_and_its_listens_go_after_a_new_login(home, service):
    with_waiting_listens(home, service, ["One"], 3)
    service.token = "new"
    start_player(home)
    assert wait_for(lambda: "refused the token" in ok(home, "scrobble", "status"))
    assert "refused the token" in home.segue("doctor").stdout
    log_in(home, service, "new").check_returncode()
    assert all_is_sent(home) and len(service.listens) == 3 and len(service.submissions) == 2


def test_waiting_listens_follow_a_server_to_its_new_address(home, service):
    old = ListenBrainz()
    with_waiting_listens(home, old, ["One"], 2)
    old.stop()
    log_in(home, service).check_returncode()
    start_player(home)
    assert all_is_sent(home) and service.titles == ["One", "One"]


def test_a_new_login_does_not_repeat_the_listens_that_are_on_their_way(home, service):
    with_waiting_listens(home, service, ["One"], 3)
    service.may_answer.clear()
    start_player(home)
    assert wait_for(lambda: service.submissions)
    log_in(home, service).check_returncode()
    service.may_answer.set()
    assert all_is_sent(home)
    ok(home, "quit")
    assert len(service.submissions) == 1 and standing(home)["sent"] == 3


def test_a_redirect_or_a_login_page_takes_neither_the_token_nor_a_listen(home, service, web):
    with_waiting_listens(home, service, ["One"], 1)
    service.answers = [(307, {"Location": web.base + "/1/submit-listens"}), (302, {"Location": web.base})]
    start_player(home)
    assert all_is_sent(home) and service.titles == ["One"]
    assert not web.requests

    web.files["/1/validate-token"] = b"<html>Welcome to the hotel</html>"
    assert "not ListenBrainz's API" in log_in(home, service, url=web.base).stderr
    assert standing(home)["url"] == service.url


def test_the_token_is_in_one_private_file_until_logout(home, service):
    def holders():
        return [path for path in home.path.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()]

    for token, cause in [("wrong", "refused the token"), ("a\x1bb", "plain letters"), ("", "empty")]:
        assert cause in log_in(home, service, token).stderr
    assert TOKEN not in fails(home, "scrobble", "login", "--url", service.url, TOKEN, status=2)
    assert not standing(home)["enabled"]

    terminal = screen(home)
    terminal.press(f":scrobble login --url {service.url}\r")
    see(terminal, "Your token")
    terminal.press(TOKEN)
    assert TOKEN[:8] not in terminal.text
    terminal.press("\r")
    see(terminal, "Scrobbling to")
    ok(home, "quit")
    [file] = holders()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    ok(home, "scrobble", "logout")
    assert not holders() and not standing(home)["enabled"]


def test_a_token_from_a_command_is_not_stored_and_no_password_stands_in_for_it(home, service):
    write_config(home, f"password_command = echo {TOKEN}\n")
    assert "empty" in log_in(home, service, "").stderr
    write_config(home, f"token_command = echo {TOKEN}\n")
    with_waiting_listens(home, service, ["One"], 1)
    start_player(home)
    assert all_is_sent(home) and service.titles == ["One"]
    assert not (library(home).parent / "secrets").exists()
