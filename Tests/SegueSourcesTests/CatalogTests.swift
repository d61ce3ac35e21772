import SegueCore
import SegueMedia
import SegueStore
import SegueSystem
import Testing

@testable import SegueSources

/// A kind of source that has no files: all that a scan needs of one is `Catalog`.
private struct ListedCatalog: Catalog {
  var titles: [String]
  var trouble: String?

  func problem() -> String? { trouble }

  func list(
    _ targets: [FilePath],
    chosen: Set<FilePath>,
    warn: @escaping (String) -> Void,
    visit: (FolderListing) throws -> Void
  ) throws {
    let stamp = FileStamp(size: 0, modified: 0)
    let files = titles.map { FolderListing.File(name: FilePath($0), stamp: stamp) }
    try visit(FolderListing(path: targets[0], files: files))
  }

  func read(_ folders: [ChangedFiles], control: JobControl, save: ([[FileReading]]) throws -> Void)
    throws
  {
    for changed in folders {
      let readings = changed.files.map { entry in
        let file = SongFile(path: changed.folder / entry.name, tags: Tags(title: entry.name.text))
        return FileReading(id: entry.id, file: file, stamp: file.stamp, kinship: nil)
      }
      try save([readings])
    }
  }

  func open(_ location: Location) throws -> any ByteSource { MemorySource([]) }
}

@Test func aScanFollowsAnyCatalog() throws {
  let folder = try ScannedFolder()
  let source = try folder.source("not on disk")
  func scan(_ catalog: ListedCatalog) throws -> String {
    let scan = Scan(of: source, through: catalog, into: folder.library)
    try scan.run([source.path], control: JobControl())
    return scan.report.counts.summary
  }

  #expect(try scan(ListedCatalog(titles: ["A", "B"])) == "Added 2 songs")
  #expect(try scan(ListedCatalog(titles: ["B", "C"])) == "Added 1 song, 1 unchanged")
  #expect(try folder.titles() == ["B", "C"])

  _ = try scan(ListedCatalog(titles: [], trouble: "The server is away"))
  #expect(try folder.titles().isEmpty)
  #expect(try scan(ListedCatalog(titles: ["B", "C"])) == "Added 0 songs, 2 unchanged")
  #expect(try folder.titles() == ["B", "C"])
}
