"""The awkward library's cases about tags. Files with plain Unicode tags double as search targets."""

from __future__ import annotations

import unicodedata

from awkward_builder import (
    VARIOUS,
    Library,
    id3v1,
    id3v2,
    legacy,
    nfd,
    noise_png,
    utf8,
    utf16,
)


def encodings(lib: Library) -> None:
    lib.legacy_album(
        "id3v1-cp1251",
        "Russian Windows taggers put CP1251 into ID3v1.",
        "Северный полустанок",
        "Письма из тумана",
        ["Дорога вдоль старой реки", "Поздний трамвай до вокзала", "Ветер над пустым полем"],
        "cp1251",
        version=1,
    )
    lib.legacy_album(
        "id3v2-gbk",
        "Chinese taggers put GBK into frames marked Latin-1.",
        "南窗纸鸢乐队",
        "旧城墙下的四季",
        ["雨后的石板小路", "写给北方码头的信", "我们在河边等天亮"],
        "gbk",
        version=2,
    )
    lib.legacy_album(
        "id3v1-shift-jis",
        "Japanese taggers put Shift-JIS into ID3v1.",
        "灯台ねこ楽団",
        "港町の小さな物語",
        ["雨上がりの坂道で", "ソーダ色の夕暮れ", "最終バスを待ちながら"],
        "shift_jis",
        version=1,
    )
    lib.legacy_album(
        "true-latin1",
        "Real Latin-1 must not be mistaken for another code page.",
        "Trädgårdsbänken",
        "Två år på ön",
        ["Ångbåt över sjön", "Så länge älven är blå"],
        "latin-1",
        version=2,
    )

    title, artist = "Mañana en la estación vacía", "Niños del Andén"
    lib.track(
        "utf8-in-latin1",
        "song.mp3",
        "Some taggers put UTF-8 into frames marked Latin-1.",
        id3v2(TIT2=legacy(title, "utf-8"), TPE1=legacy(artist, "utf-8")) + lib.mp3(),
        title=title,
        artist=artist,
    )

    title, artist = "Ｗｉｄｅ Comet 🌠 彗星", "Żuraw i Łódka"
    lib.track(
        "utf16-wide",
        "song.mp3",
        "UTF-16 text with a surrogate pair and characters two cells wide.",
        id3v2(TIT2=utf16(title), TPE1=utf16(artist)) + lib.mp3(),
        title=title,
        artist=artist,
    )


def tag_layouts(lib: Library) -> None:
    title, artist = "A Rather Long Walk Around the Reservoir at Dusk", "Gravel Choir"
    lib.track(
        "id3v2-over-id3v1",
        "song.mp3",
        "The full ID3v2 title beats the cut ID3v1 copy.",
        id3v2(TIT2=legacy(title), TPE1=legacy(artist)) + lib.mp3() + id3v1(title, artist),
        title=title,
    )

    lib.track(
        "ape-only-mp3",
        "song.mp3",
        "The only tag on this MP3 is APEv2.",
        lib.mp3(ape={"Title": "Copper Kettle Waltz", "Artist": "Moss Telegraph"}),
        title="Copper Kettle Waltz",
        artist="Moss Telegraph",
    )

    lib.track(
        "ape-gain-beside-id3",
        "song.mp3",
        "An APEv2 tag that holds only loudness must not hide the ID3v2 tag.",
        id3v2(TIT2=legacy("Level Crossing Hum"), TPE1=legacy("Moss Telegraph"))
        + lib.mp3(ape={"REPLAYGAIN_TRACK_GAIN": "-3.10 dB", "MP3GAIN_MINMAX": "120,190"}),
        title="Level Crossing Hum",
        artist="Moss Telegraph",
    )

    title, artist = "Salt on the Windowsill", "Gravel Choir"
    lib.track(
        "id3-on-flac",
        "song.flac",
        "Some rippers put an ID3v2 tag in front of FLAC.",
        id3v2(TIT2=legacy(title), TPE1=legacy(artist))
        + lib.encode("flac", {"title": title, "artist": artist}, seconds=2),
        title=title,
        artist=artist,
        duration=2.0,
    )

    cover = b"\0image/png\0\3\0" + noise_png(1500)
    lib.track(
        "huge-cover",
        "song.mp3",
        "The text and the audio come after a 6.7 MB picture.",
        id3v2(APIC=cover, TIT2=legacy("Billboard in a Shoebox")) + lib.mp3(seconds=2),
        title="Billboard in a Shoebox",
        duration=2.0,
    )

    lib.track(
        "newline-in-title",
        "song.flac",
        "A pasted line break must show as a space.",
        lib.encode("flac", {"title": "Upper Deck\nLower Deck"}),
        title="Upper Deck Lower Deck",
    )

    lib.track(
        "escape-in-title",
        "song.flac",
        "The track is imported; the colour codes in its title must not reach the terminal.",
        lib.encode("flac", {"title": "\x1b[31mRed\x1b[0m Awning", "artist": "Kiosk Nine"}),
        artist="Kiosk Nine",
    )


def artists(lib: Library) -> None:
    pair = ["Tin Orchard", "Velvet Semaphore"]
    lib.track(
        "multi-artist-flac",
        "song.flac",
        "Two ARTIST fields name two artists.",
        lib.encode("flac", {"title": "Twelve Paper Lanterns", "artist": pair}),
        artists=pair,
    )

    pair = ["Pale Ferris", "Otter Parliament"]
    lib.track(
        "multi-artist-id3v24",
        "song.mp3",
        "ID3v2.4 separates artists with a zero byte.",
        id3v2(4, TIT2=utf8("Shared Umbrella Rag"), TPE1=utf8("\0".join(pair))) + lib.mp3(),
        artists=pair,
    )

    lib.track(
        "slash-in-artist",
        "song.mp3",
        "A slash inside a band's name does not split it.",
        id3v2(TIT2=legacy("Voltage Garden"), TPE1=legacy("QX/ZV")) + lib.mp3(),
        artists=["QX/ZV"],
    )


def albums(lib: Library) -> None:
    album = "Postcards from Five Harbours"
    songs = [
        ("Nebelhorn Trio", "Große Straße im Regen"),
        ("Fyrtårnet Fire", "Søndag ved molen"),
        ("Martı Postası", "Kırık Işıklar Sokağı"),
        ("Тихий буксир", "Зелёный чайник поёт"),
        ("%%%", "Discount Sunrise"),
    ]
    for number, (artist, title) in enumerate(songs, 1):
        tags = {"title": title, "artist": artist, "album": album, "tracknumber": str(number)}
        lib.track(
            "compilation",
            f"{number:02}.flac",
            "One folder, one album name, many artists and no album artist make one album.",
            lib.encode("flac", tags),
            title=title,
            artist=artist,
            album=album,
        )
    lib.album(album, VARIOUS, len(songs))

    album, artist = "The Long Timetable", "Platform Zero Ensemble"
    for disc, title in enumerate(["月光下的小火车站", "真夜中の図書館で会いましょう"], 1):
        tags = {"title": title, "artist": artist, "album": album, "tracknumber": "1", "discnumber": f"{disc}/2"}
        lib.track(
            "multi-disc",
            f"CD{disc}/01.flac",
            "Discs in separate folders are one album.",
            lib.encode("flac", tags),
            album=album,
            disc=disc,
            track=1,
        )
    lib.album(album, artist, 2)

    album = "Greatest Hits"
    for folder, artist, title in [("first", "মেঘলা খেয়াঘাট", "নদীর কূলে সন্ধ্যা"), ("second", "শালিক দল", "বর্ষার কালো আকাশ")]:
        artist = unicodedata.normalize("NFC", artist)
        tags = {"title": title, "artist": artist, "album": album, "tracknumber": "1"}
        lib.track(
            "same-album-name",
            f"{folder}/01.ogg",
            "Albums of one name by different artists in different folders stay apart.",
            lib.encode("vorbis", tags),
            artist=artist,
            album=album,
        )
        lib.album(album, artist, 1)

    album, artist = "Été à Pied", "Les Hérons Pressés"
    spellings = [(nfd, "Rêverie à l'écluse"), (str, "Pont Neuvième")]
    for number, (spell, title) in enumerate(spellings, 1):
        tags = {"title": spell(title), "artist": spell(artist), "album": spell(album)}
        lib.track(
            "nfd-and-nfc",
            spell(f"pièce {number}.flac"),
            "Composed and decomposed accents spell the same album and artist.",
            lib.encode("flac", tags),
            title=title,
            artist=artist,
            album=album,
        )
    lib.album(album, artist, 2)


def numbers(lib: Library) -> None:
    lib.track(
        "track-of-total",
        "song.mp3",
        "'3/12' is track 3.",
        id3v2(TIT2=utf16("Don’t Wake the Lockkeeper"), TRCK=legacy("3/12")) + lib.mp3(),
        track=3,
    )
    lib.track(
        "vinyl-track",
        "song.flac",
        "'A2' is the second track of a record.",
        lib.encode("flac", {"title": "This OR That AND NOT Those", "tracknumber": "A2"}),
        track=2,
    )
    lib.track(
        "full-date",
        "song.mp3",
        "A full time stamp still gives a year.",
        id3v2(4, TIT2=utf8("새벽바다를 걷는 고양이"), TDRC=utf8("2009-11-23T08:00:00")) + lib.mp3(),
        year=2009,
    )
    lib.track(
        "year-field",
        "song.ogg",
        "Some taggers write YEAR where DATE is usual.",
        lib.encode("vorbis", {"title": "Almanac Margins", "year": "1987"}),
        year=1987,
    )
    lib.track(
        "numeric-genre",
        "song.mp3",
        "'(17)' is the ID3v1 number for Rock.",
        id3v2(TIT2=legacy("Quarry Stomp"), TCON=legacy("(17)")) + lib.mp3(),
        genre="Rock",
    )
