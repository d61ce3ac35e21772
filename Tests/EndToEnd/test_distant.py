"""Importing and playing from a mount on which every request takes a while."""

import itertools
import time
from types import SimpleNamespace

import numpy
import pytest
from awkward_builder import id3v2, utf8
from conftest import RATE, encode, heard, noise, ok, only_on, phase_drift, tone
from distant_mount import DistantMount, Record
from long_mp3 import write_long_mp3
from pictured_songs import MAKERS, PICTURE, embed, make_song, span
from rig import SEGUE, Home, wait_for

NAS_MS = 20
CLOUD_MS = 80
FOLDERS = 30
SILENT_FRAMES = (b"\xff\xfb\x10\xc4" + bytes(100)) * 20

each_kind = pytest.mark.parametrize("kind", MAKERS)


def mounted(home, milliseconds):
    """The folder "server" as "far"."""
    return DistantMount(home, home.path / "server", home.path / "far", milliseconds)


def fill_folders(root, numbers):
    """Puts a tiny song for each number in each folder."""
    for folder, number in itertools.product(range(FOLDERS), numbers):
        path = root / f"{folder}/{number}.mp3"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(id3v2(4, TIT2=utf8(f"Song {number}"), TALB=utf8(f"Album {folder}")) + SILENT_FRAMES)


def imported_songs(home, folder):
    """By file name, less the fields that differ between any two imports."""
    ok(home, "import", folder)
    songs = {}
    for song in home.json("list", "songs"):
        name = song.pop("path").removeprefix(f"{folder}/")
        songs[name] = {field: value for field, value in song.items() if field not in ("id", "added")}
    return songs


@pytest.fixture(scope="module")
def every_kind():
    """What came of importing two songs of each kind, one of them with a picture, from afar and from the disk."""
    with Home() as home:
        server = home.path / "server"
        pictures = {}
        for kind in MAKERS:
            make_song(server / f"bare.{kind}", kind)
            pictured = server / f"pictured.{kind}"
            pictures[kind] = span(pictured, make_song(pictured, kind, PICTURE))
        with mounted(home, NAS_MS) as mount:
            distant = imported_songs(home, mount.path)
            record = mount.take_record()
        with Home() as other:
            local = imported_songs(other, server)
    return SimpleNamespace(record=record, pictures=pictures, distant=distant, local=local)


@each_kind
def test_an_import_opens_each_file_once(every_kind, kind):
    opens = every_kind.record.of("open")
    assert [len(opens.about(name)) for name in [f"bare.{kind}", f"pictured.{kind}"]] == [1, 1]


@each_kind
def test_an_import_passes_over_an_embedded_picture(every_kind, kind):
    record = every_kind.record.about(f"pictured.{kind}")
    assert record.bytes_read() > 0
    read_of_picture = record.bytes_read(*every_kind.pictures[kind])
    assert read_of_picture <= 64 * 1024


@each_kind
def test_a_song_from_afar_has_the_tags_that_it_has_on_the_disk(every_kind, kind):
    for name in [f"bare.{kind}", f"pictured.{kind}"]:
        assert every_kind.distant[name]["title"] == name.upper()
        assert every_kind.distant[name] == every_kind.local[name]


@pytest.mark.parametrize("command", ["import", "sync"])
def test_a_scan_keeps_many_listings_and_reads_in_flight(home, command):
    fill_folders(home.path / "server", [1])
    with mounted(home, CLOUD_MS) as mount:
        if command == "sync":
            ok(home, "import", mount.path)
            fill_folders(home.path / "server", [2])
            mount.take_record()
        assert home.json(command, mount.path)["added"] == FOLDERS
        record = mount.take_record()
    in_flight = {kind: record.of(kind).most_in_flight() for kind in ["listing", "read"]}
    assert min(in_flight.values()) > 8, in_flight


def test_playlist_files_are_read_many_at_once(home):
    fill_folders(home.path / "server", [1])
    for folder in range(FOLDERS):
        (home.path / f"server/{folder}/Mix {folder}.m3u").write_text("1.mp3\n")
    with mounted(home, CLOUD_MS) as mount:
        ok(home, "import", mount.path)
        opens = Record(request for request in mount.take_record().of("open") if request.name.endswith(".m3u"))
    assert len(opens) == FOLDERS
    assert opens.most_in_flight() > 4
    assert sum(playlist["name"].startswith("Mix") for playlist in home.json("list", "playlists")) == FOLDERS


def test_an_unchanged_rescan_opens_no_file(home):
    fill_folders(home.path / "server", [1])
    with mounted(home, NAS_MS) as mount:
        ok(home, "import", mount.path)
        assert mount.take_record().of("open")
        assert home.json("sync")["unchanged"] == FOLDERS
        assert {request.kind for request in mount.take_record()} == {"listing"}


def heard_from_afar(home, samples, suffix):
    """Cuts the samples into two songs, and plays them."""
    names = [f"1.{suffix}", f"2.{suffix}"]
    for name, part in zip(names, numpy.split(samples, [60_011])):
        encode(home.path / "server" / name, part)
    with mounted(home, CLOUD_MS) as mount:
        return heard(home, *[mount.path / name for name in names])


@only_on("pulseaudio")
def test_two_flac_songs_from_afar_join_bit_for_bit(sound):
    whole = noise(2)
    assert numpy.array_equal(heard_from_afar(sound, whole, "flac"), whole)


@only_on("pulseaudio")
def test_two_mp3_songs_from_afar_join_without_a_gap(sound):
    samples = heard_from_afar(sound, tone(441, 2), "mp3")
    assert abs(phase_drift(samples)) < 0.4
    assert abs(len(samples) - 2 * RATE) < 90


@only_on("pulseaudio")
@pytest.mark.parametrize("suffix", ["mp3", "flac", "m4a", "ogg", "opus"])
def test_a_song_plays_the_same_without_waiting_for_its_picture(sound, suffix):
    bare, pictured = (encode(sound.path / f"server/{name}.{suffix}", tone(441, 2)) for name in ["bare", "pictured"])
    stored = embed(pictured, PICTURE)
    with mounted(sound, NAS_MS) as mount:
        ok(sound, "import", mount.path)
        mount.take_record()
        samples = heard(sound, mount.path / pictured.name)
        record = mount.take_record()
    assert record.bytes_read(*span(pictured, stored)) < len(stored) / 3
    assert numpy.array_equal(samples, heard(sound, bare))


@pytest.fixture
def seeking(sound):
    """The mount from which a player has read 10 MB of a 115 MB MP3, on its way to the end. A second is 8 kB."""
    write_long_mp3(sound.path / "server/book.mp3", 4, [32, 64, 96], has_header=True)
    with mounted(sound, CLOUD_MS) as mount:
        ok(sound, "play", mount.path / "book.mp3")
        ok(sound, "seek", 14_000)
        assert wait_for(lambda: mount.take_record().bytes_read(start=10_000_000, end=50_000_000), 60)
        yield mount


def reads_until_quiet(mount):
    record = Record()
    while True:
        time.sleep(1)
        if not (more := mount.take_record()):
            return record
        record += more


@only_on("pulseaudio")
def test_a_seek_that_is_given_up_stops_reading(sound, seeking):
    ok(sound, "stop")
    assert reads_until_quiet(seeking).bytes_read(start=90_000_000, end=100_000_000) == 0


@only_on("pulseaudio")
def test_a_seek_goes_on_from_where_the_one_before_it_had_come(sound, seeking):
    ok(sound, "seek", 5_000)
    assert wait_for(lambda: sound.json("status")["position"] > 5_000.1, 60)
    assert seeking.take_record().bytes_read(start=1_000_000, end=6_000_000) < 2_000_000


@only_on("pulseaudio")
def test_a_song_has_no_dropout_during_an_import_from_its_mount(sound):
    whole = noise(8)
    encode(sound.path / "server/song.flac", whole)
    fill_folders(sound.path / "server/music", range(300))
    with mounted(sound, CLOUD_MS) as mount:
        importer = sound.start(SEGUE, "import", mount.path / "music")
        assert wait_for(lambda: mount.take_record().of("read"), 60)
        started = time.monotonic()
        samples = heard(sound, mount.path / "song.flac")
        ended = time.monotonic()
        assert importer.poll() is None
        record = mount.take_record()

    moments = sorted([started, ended, *(read.ended for read in record.about("music").of("read"))])
    longest_rest = numpy.diff(moments).max()
    assert longest_rest < 4, "the import stood still for half of the song"
    assert numpy.array_equal(samples, whole)
