import SegueCore
import SegueSystem
import Testing

/// A scanned folder with two songs, and the id of the one at "music/a.mp3".
private func scannedFolder() throws -> (folder: ScannedFolder, id: SongID) {
  let folder = try ScannedFolder()
  try folder.write("music/a.mp3", title: "A", frames: 1)
  try folder.write("music/b.mp3", title: "B", frames: 2)
  try folder.scan()
  return (folder, try #require(try folder.song(at: "music/a.mp3")).id)
}

@Test func aMovedFileKeepsItsSong() throws {
  let (folder, id) = try scannedFolder()
  try folder.move("music/a.mp3", to: "music/elsewhere/renamed.mp3")
  #expect(try folder.scan().counts.added == 0)
  #expect(try folder.song(at: "music/elsewhere/renamed.mp3")?.id == id)
}

@Test func aFileMovedToAnotherSourceKeepsItsSong() throws {
  let (folder, id) = try scannedFolder()
  try folder.move("music/a.mp3", to: "other/a.mp3")
  try folder.scan("other")

  let song = try #require(try folder.song(at: "other/a.mp3"))
  #expect(song.id == id)
  #expect(try song.asset.source == folder.source("other").id)
}

@Test func aCopyIsASongOfItsOwn() throws {
  let (folder, id) = try scannedFolder()
  try folder.write("music/copy.mp3", title: "A", frames: 1)
  #expect(try folder.scan().counts.added == 1)
  #expect(try folder.song(at: "music/a.mp3")?.id == id)
}

@Test func aFileThatIsMovedAndRetaggedKeepsItsSong() throws {
  let (folder, id) = try scannedFolder()
  FileSystem.remove(folder.path("music/a.mp3"))
  try folder.write("music/elsewhere/a.mp3", title: "A new title", frames: 1)
  try folder.scan()
  #expect(try folder.song(at: "music/elsewhere/a.mp3")?.id == id)
}

@Test func aLinkToAKnownFileAddsNoSong() throws {
  let (folder, _) = try scannedFolder()
  try folder.write("other/c.mp3", title: "C", frames: 3)
  try FileSystem.link(folder.path("other/link.mp3"), to: folder.path("music/a.mp3"))
  try folder.scan("other")
  #expect(try folder.titles() == ["A", "B", "C"])
}
