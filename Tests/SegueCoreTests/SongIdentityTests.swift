import SegueCore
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
  away.isInOfflineSource = true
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

@Test func aRetaggedSongMustKeepItsTitleOrItsNameAndPosition() {
  let song = twin(oldPath: .vacant).song
  func isRetagged(_ path: FilePath, _ tags: Tags) -> Bool {
    SongIdentity.isRetagged(song, as: SongFile(path: path, tags: tags))
  }
  #expect(isRetagged("/new/b.mp3", Tags(title: "A", album: "New")))
  #expect(isRetagged("/new/a.mp3", Tags(title: "B")))
  #expect(!isRetagged("/new/b.mp3", Tags(title: "B")))
  #expect(!isRetagged("/new/a.mp3", Tags(title: "B", album: "New")))
}
