import SegueCore
import TestSupport
import Testing

private let knownTime = 100

/// A known song that has a file's content, at another path.
private func twin(oldPath: SongIdentity.OldPath) -> SongIdentity.Twin {
  var song = Song(id: SongID(rawValue: 1), location: .file("/old/a.mp3"), tags: Tags(title: "A"))
  song.asset.id = AssetID(rawValue: 9)
  song.asset.modified = knownTime
  return SongIdentity.Twin(song, oldPath: oldPath)
}

private func kinship(ofFileModified time: Int, with twin: SongIdentity.Twin) -> SongIdentity
  .Kinship?
{
  var file = SongFile(path: "/new/a.mp3")
  file.stamp.modified = time
  return SongIdentity.kinship(of: file, with: twin)
}

private let moved = SongIdentity.Kinship.moved(AssetID(rawValue: 9))

@Test func aFileHasMovedWhenItsOldPathIsVacant() {
  #expect(kinship(ofFileModified: 200, with: twin(oldPath: .vacant)) == moved)
}

@Test func aCopyOfASongOnAnUnpluggedDriveHasNotMovedUnlessItKeptItsTime() {
  var away = twin(oldPath: .vacant)
  away.song.asset.isOffline = true
  #expect(kinship(ofFileModified: 200, with: away) == nil)
  #expect(kinship(ofFileModified: knownTime, with: away) == moved)
}

@Test func aFileIsACopyWhileTheOriginalIsThereAndHasMovedIfAnotherTookItsName() {
  let original = twin(oldPath: .otherFile(modified: knownTime))
  let usurped = twin(oldPath: .otherFile(modified: 300))
  #expect(kinship(ofFileModified: knownTime, with: original) == nil)
  #expect(kinship(ofFileModified: knownTime, with: usurped) == moved)
  #expect(kinship(ofFileModified: 200, with: usurped) == nil)
}

@Test func aSecondNameIsALinkUnlessTheSongWasOnlyPlayedOrCameThroughALink() {
  let linked = twin(oldPath: .sameFile)
  var played = linked
  played.song.membership = .outside
  var ownName = linked
  ownName.wasReachedThroughLink = true

  #expect(kinship(ofFileModified: knownTime, with: linked) == .link)
  #expect(kinship(ofFileModified: knownTime, with: played) == moved)
  #expect(kinship(ofFileModified: knownTime, with: ownName) == moved)
}

@Test(arguments: [
  (time: 7_123_456_789, isKept: true), (time: 7_123_456_700, isKept: true),
  (time: 7_120_000_000, isKept: true), (time: 8_000_000_000, isKept: true),
  (time: 7_123_456_790, isKept: false), (time: 7_523_456_789, isKept: false),
  (time: 10_000_000_000, isKept: false),
])
func aTimeIsKeptIfItIsOnlyRounded(time: Int, isKept: Bool) {
  #expect(SongIdentity.isTime(time, keptFrom: 7_123_456_789) == isKept)
}

private func file(_ tags: Tags, sound: Int, seconds: Double = 100, at path: FilePath = "/m/a.mp3")
  -> SongFile
{
  var file = SongFile(path: path, tags: tags)
  file.fingerprint = Int.random(in: 1...Int.max)
  file.soundprint = sound
  file.audio.duration = seconds
  return file
}

@Test func aRetaggedSongThatMayBeSilenceMustKeepItsTitleOrItsNameAndPosition() {
  let song = Song(file(Tags(title: "A"), sound: 1))
  func isRetagged(_ path: FilePath, _ tags: Tags) -> Bool {
    SongIdentity.song(retaggedAs: file(tags, sound: 1, at: path), among: [song]) != nil
  }
  #expect(isRetagged("/new/b.mp3", Tags(title: "A", album: "New")))
  #expect(isRetagged("/new/a.mp3", Tags(title: "B")))
  #expect(!isRetagged("/new/b.mp3", Tags(title: "B")))
  #expect(!isRetagged("/new/a.mp3", Tags(title: "B", album: "New")))
}

@Test func aDistinctiveSoundIsKnownUnderAnyTagsUnlessSeveralSongsHaveIt() {
  var songs = ["A", "B"].map { Song(file(Tags(title: $0), sound: 1)) }
  songs[1].asset.id = AssetID(rawValue: 2)
  var retagged = file(tags("C", "Other"), sound: 1, at: "/new/c.mp3")
  retagged.isSoundDistinctive = true
  #expect(SongIdentity.song(retaggedAs: retagged, among: [songs[0]]) == songs[0])
  #expect(SongIdentity.song(retaggedAs: retagged, among: songs) == nil)
  retagged.tags.title = "B"
  #expect(SongIdentity.song(retaggedAs: retagged, among: songs) == songs[1])
}

@Test(arguments: [
  (file(tags("Other", "Them", "Theirs"), sound: 1), SongIdentity.Likeness.same),
  (file(tags("Café", "Me", "Mine"), sound: 2, seconds: 110), .same),
  (file(tags("CAFE (Remastered)", "Me", "Best of"), sound: 2), .same),
  (file(tags("Café", "Me & You", "Mine"), sound: 2), .same),
  (file(tags("Café (II. Andante)", "Me", "Mine"), sound: 2, seconds: 110), .other),
  (file(tags("Café", "Me", "Mine (Live)"), sound: 2, seconds: 110), .other),
  (file(tags("Café", "Me", "Later"), sound: 2, seconds: 110), .other),
  (file(tags("Other", "Me", "Mine"), sound: 2), .other),
  (file(tags("Café", "Them", "Theirs"), sound: 2), .other),
  (file(Tags(title: "a"), sound: 2, seconds: 101), .same),
  (file(Tags(title: "a"), sound: 2, seconds: 200), .unclear),
])
func aFileInASongsPlaceIsThatSongByItsSoundOrItsTags(new: SongFile, expected: SongIdentity.Likeness)
{
  let song = Song(file(tags("Café", "Me", "Mine"), sound: 1))
  #expect(SongIdentity.likeness(of: new, inPlaceOf: song, edits: [:]) == expected)
}

@Test func aTitleThatTheListenerHasEditedIsNotHeldAgainstANewRip() {
  let song = Song(file(tags("Edited", "Me", "Mine"), sound: 1))
  let rip = file(tags("Café", "Me", "Mine"), sound: 2)
  #expect(SongIdentity.likeness(of: rip, inPlaceOf: song, edits: [.title: "Edited"]) == .same)
}

@Test func aSoundprintOfAnEarlierReaderIsNotHeldAgainstARetaggedFile() {
  var song = Song(file(tags("Café", "Me", "Mine"), sound: 1))
  song.asset.reader = ReaderVersion(rawValue: 1)
  let retagged = file(tags("Other", "Them", "Theirs"), sound: 2)
  #expect(SongIdentity.likeness(of: retagged, inPlaceOf: song, edits: [:]) == .same)
}
