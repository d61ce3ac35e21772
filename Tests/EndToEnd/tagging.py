"""Retags a file of any format, as other programs do."""

import mutagen
import mutagen.id3

KEYS = {
    ".m4a": {"title": "\xa9nam", "genre": "\xa9gen", "comment": "\xa9cmt"},
    ".wma": {"title": "Title", "genre": "WM/Genre", "comment": "WM/Lyrics"},
}
FRAMES = {"title": mutagen.id3.TIT2, "genre": mutagen.id3.TCON, "comment": mutagen.id3.COMM}


def key_of(path, field):
    """In any format but those with ID3 tags."""
    return KEYS.get(path.suffix, {}).get(field, field)


def retag(path, **values):
    file = mutagen.File(path)
    if file.tags is None:
        file.add_tags()
    for field, value in values.items():
        if isinstance(file.tags, mutagen.id3.ID3):
            file.tags.setall(FRAMES[field].__name__, [FRAMES[field](text=value)])
        else:
            file[key_of(path, field)] = value
    file.save()


def tag(path, field):
    tags = mutagen.File(path).tags
    key = FRAMES[field].__name__ if isinstance(tags, mutagen.id3.ID3) else key_of(path, field)
    return str(tags[key][0]) if key in tags else None
