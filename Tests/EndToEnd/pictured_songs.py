"""Songs with a large picture among their tags, in each way that a format stores one."""

import base64
import random
import struct

import mutagen
from awkward_builder import syncsafe, utf8
from conftest import encode, noise
from mutagen import apev2, asf, flac, id3, mp4

FRONT_COVER = 3
# No part of it repeats, so any part can be found in a file.
PICTURE = b"\xff\xd8\xff\xe0" + random.Random(1).randbytes(1_000_000)
BARE_MP3 = "-id3v2_version 0"


def picture_block(picture):
    block = flac.Picture()
    block.type = FRONT_COVER
    block.mime = "image/jpeg"
    block.data = picture
    return block


def ape_item(picture):
    return apev2.APEValue(b"cover.jpg\0" + picture, apev2.BINARY)


def embed(path, picture):
    """Gives the picture's bytes as the file stores them."""
    file = mutagen.File(path)
    stored = picture
    match path.suffix:
        case ".flac":
            file.add_picture(picture_block(picture))
        case ".m4a":
            file["covr"] = [mp4.MP4Cover(picture)]
        case ".ogg" | ".opus":
            stored = base64.b64encode(picture_block(picture).write())
            file["metadata_block_picture"] = stored.decode()
        case ".wv":
            file["Cover Art (Front)"] = ape_item(picture)
        case ".wma":
            header = struct.pack("<BI", FRONT_COVER, len(picture)) + "image/jpeg\0\0".encode("utf-16-le")
            file["WM/Picture"] = [asf.ASFByteArrayAttribute(header + picture)]
        case _:
            if file.tags is None:
                file.add_tags()
            file.tags.add(id3.APIC(type=FRONT_COVER, mime="image/jpeg", data=picture))
    file.save()
    return stored


def plain_song(path, samples, tags, picture):
    encode(path, samples, **tags)
    return picture and embed(path, picture)


def ape_song(path, samples, tags, picture):
    encode(path, samples, options=BARE_MP3)
    tag = apev2.APEv2()
    tag.update(tags)
    if picture:
        tag["Cover Art (Front)"] = ape_item(picture)
    tag.save(path)
    return picture


def unsynchronise(data):
    return data.replace(b"\xff", b"\xff\0")


def unsynchronised_frame(name, body):
    stored = syncsafe(len(body)) + unsynchronise(body)
    return name + syncsafe(len(stored)) + b"\0\3" + stored


def unsynchronised_song(path, samples, tags, picture):
    """In ID3v2.4, where a frame states the size that it is stored in. In 2.3 no frame can be passed over unread."""
    frames = unsynchronised_frame(b"TIT2", utf8(tags["title"]))
    if picture:
        frames += unsynchronised_frame(b"APIC", b"\0image/jpeg\0\3\0" + picture)
    frames += unsynchronised_frame(b"TPE1", utf8(tags["artist"]))
    sound = encode(path, samples, options=BARE_MP3).read_bytes()
    path.write_bytes(b"ID3\4\0\x80" + syncsafe(len(frames)) + frames + sound)
    return picture and unsynchronise(picture)


MAKERS = {
    **dict.fromkeys(["mp3", "flac", "m4a", "ogg", "opus", "wav", "aiff", "wv", "wma"], plain_song),
    "ape.mp3": ape_song,
    "unsynchronised.mp3": unsynchronised_song,
}


def make_song(path, kind, picture=None):
    """Its title is its file's name in capitals. Gives the picture's bytes as the file stores them."""
    tags = {"title": path.name.upper(), "artist": "Tin Orchard", "album": "Harbours", "track": "3"}
    return MAKERS[kind](path, noise(3), tags, picture)


def span(path, stored):
    """The offsets at which the picture starts and ends. In an Ogg file, the headers of pages lie between them too."""
    data = path.read_bytes()
    start = data.index(stored[:64])
    end = data.index(stored[-64:]) + 64
    assert end - start >= len(stored)
    return start, end
