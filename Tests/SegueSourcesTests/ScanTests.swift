import SegueCore
import SegueSystem
import Testing

@testable import SegueSources
@testable import SegueStore

private func folderOfTwo() throws -> ScannedFolder {
  let folder = try ScannedFolder()
  try folder.write("music/a.mp3", title: "A")
  try folder.write("music/deep/b.mp3", title: "B")
  #expect(try folder.scan().counts.summary == "Added 2 songs")
  return folder
}

@Test func aSecondScanChangesNothing() throws {
  let report = try folderOfTwo().scan()
  #expect(report.counts.summary == "Added 0 songs, 2 unchanged")
  #expect(!report.hasChangedLibrary)
}

@Test func hiddenFilesAndOtherKindsAreNotListedAndBadOnesAreSkipped() throws {
  let folder = try folderOfTwo()
  try folder.write("music/.hidden/c.mp3", title: "Hidden")
  try folder.write("music/notes.txt", title: "Notes")
  try folder.scratch.write("music/bad.mp3", Array("not audio".utf8))

  #expect(try folder.scan().counts.summary == "Added 0 songs, 2 unchanged, 1 skipped")
  #expect(try folder.titles() == ["A", "B"])
}

@Test func aRetaggedFileStaysItsSongAndKeepsTheListenersEdits() throws {
  let folder = try folderOfTwo()
  let id = try #require(try folder.song(at: "music/a.mp3")).id
  try folder.library.write { try $0.tagEdits.apply([TagPatch(song: id, edits: [.genre: "Ska"])]) }
  try folder.write("music/a.mp3", title: "A longer title")

  #expect(try folder.scan().counts.updated == 1)
  let song = try #require(try folder.song(at: "music/a.mp3"))
  #expect(song.id == id)
  #expect(song.title == "A longer title")
  #expect(song.tags.genre == "Ska")
}

@Test func aFileThatHasGoneIsMissingUntilItReturns() throws {
  let folder = try folderOfTwo()
  try folder.move("music/deep", to: "aside")
  try folder.scan()
  #expect(try folder.titles() == ["A"])

  try folder.move("aside", to: "music/deep")
  #expect(try folder.scan().counts.added == 0)
  #expect(try folder.titles() == ["A", "B"])
}

@Test func aScanOfOnePathLeavesTheRestAlone() throws {
  let folder = try folderOfTwo()
  try folder.write("music/c.mp3", title: "C")
  try folder.write("music/d.mp3", title: "D")
  FileSystem.remove(folder.path("music/a.mp3"))

  try folder.scan(only: ["music/c.mp3"])
  #expect(try folder.titles() == ["A", "B", "C"])
}

@Test func aSourceThatIsSuddenlyEmptyIsOfflineAndLosesNothing() throws {
  let folder = try folderOfTwo()
  try folder.move("music", to: "unplugged")
  try FileSystem.makeFolders(folder.path("music"))

  let problem = "It is empty: is its drive mounted?"
  #expect(try folder.scan().warnings == [.offline(folder.path("music"), problem: problem)])
  #expect(try folder.song(at: "music/a.mp3")?.asset.isMissing == false)
  #expect(try folder.titles().isEmpty)
}

@Test func aRemovedSongStaysOut() throws {
  let folder = try folderOfTwo()
  let id = try #require(try folder.song(at: "music/a.mp3")).id
  try folder.library.write { try $0.songs.setMemberships([id: .removed]) }
  try folder.write("music/a.mp3", title: "A again")

  try folder.scan()
  #expect(try folder.titles() == ["B"])
}

@Test func filesThatAnotherReaderReadAreReadAgain() throws {
  let folder = try folderOfTwo()
  try folder.library.write { try $0.run("UPDATE songs SET title = 'Misread'") }
  try folder.scan()
  #expect(try folder.titles() == ["Misread", "Misread"])

  let older = ReaderVersion(revision: 1, fieldNames: ["title"])
  try folder.library.write { try $0.run("UPDATE files SET reader = ?", older) }
  #expect(try folder.scan().counts.updated == 2)
  #expect(try folder.titles() == ["A", "B"])
}

@Test func aCancelledScanImportsNothingAndIsLeftUnfinished() throws {
  let folder = try ScannedFolder()
  try folder.write("music/a.mp3", title: "A")
  let source = try folder.source("music")
  let catalog = FolderCatalog(
    source: source, library: folder.library, helperProgram: nil, watcher: nil)
  let control = JobControl()
  control.cancel()

  #expect(throws: Failure.cancelled) {
    try FolderScan(of: source, through: catalog, into: folder.library).run(
      [source.path], control: control)
  }
  #expect(try folder.titles().isEmpty)
  #expect(try folder.library.read { try $0.sources.all().map(\.isUnfinished) } == [true])
}
