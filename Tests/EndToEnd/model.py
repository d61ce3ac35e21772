"""What a library may hold after commands that ran at once, some of which were never confirmed.

Each value hears of every attempt to change it. `settle` then holds what was found to those attempts, and takes it as
the new truth.
"""

from collections import Counter


class Value:
    """One that commands set. Of several at once, any may be the last."""

    def __init__(self, name, value):
        self.name, self.value = name, value
        self.possible = [value]
        self.attempted = []

    def set(self, value, confirmed):
        self.attempted.append(value)
        may_be_untouched = not confirmed and self.value in self.possible
        if may_be_untouched:
            self.possible = [*self.possible, value]
        else:
            self.possible = list(self.attempted)

    def settle(self, found):
        assert found in self.possible, f"{self.name} is {found!r}, not one of {self.possible}"
        self.value, self.possible, self.attempted = found, [found], []


class Sequence:
    """A playlist or the queue. Commands append to it, in any order, and remove its first entry."""

    def __init__(self, name):
        self.name, self.entries = name, []
        self.forget_attempts()

    def forget_attempts(self):
        self.surely_added, self.maybe_added = Counter(), Counter()
        self.least_removed = self.most_removed = 0

    def append(self, song, confirmed):
        self.maybe_added[song] += 1
        self.surely_added[song] += confirmed

    def remove_first(self, confirmed):
        self.most_removed += 1
        self.least_removed += confirmed

    def settle(self, found):
        def fits(removed):
            kept = self.entries[removed:]
            return found[: len(kept)] == kept and self.surely_added <= Counter(found[len(kept) :]) <= self.maybe_added

        assert any(map(fits, range(self.least_removed, self.most_removed + 1))), f"{found} does not fit {vars(self)}"
        self.entries = found
        self.forget_attempts()


class Song:
    """The test itself changes the path and the title, so those are certain."""

    def __init__(self, number, path, title, last_sound):
        self.id, self.path, self.title = number, path, title
        # Some bytes from near the end of its sound, by which a whole copy is known.
        self.last_sound = last_sound
        self.favourite = Value(f"the star of song {number}", False)
        self.year = Value(f"the year of song {number}", None)
        # The one field that Segue is asked to write to the file.
        self.genre = Value(f"the genre of song {number}", None)
        self.wants_copy = Value(f"the copy of song {number}", False)


class Model:
    def __init__(self, songs, playlists):
        self.songs = songs
        self.playlists = {name: Sequence(name) for name in playlists}
        self.queue = Sequence("the queue")
        self.volume = Value("the volume", 100)
        self.repeat = Value("the repeat mode", "off")
