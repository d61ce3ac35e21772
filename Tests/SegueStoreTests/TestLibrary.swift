import SegueCore
import SegueSystem
import TestSupport

@testable import SegueStore

/// A new library in a folder of its own.
struct TestLibrary {
  let scratch: Scratch
  let library: Library

  init() throws {
    scratch = try Scratch()
    library = try Library(path: scratch.path / "library.sqlite")
  }

  @discardableResult
  func store(_ songs: [Song]) throws -> [SongID] {
    try library.write(durable: false) { try SongWriter($0).store(songs) }
  }

  func song(_ id: SongID) throws -> Song? {
    try library.read { try $0.songs.song(id) }
  }

  func titles(matching query: SearchQuery) throws -> [String] {
    try library.read { database in
      let search = SongSearch(query, in: database, vocabulary: { Vocabulary() })
      return try search.find(atLeast: .max).songs.compactMap(database.songs.song).map(\.title)
    }
  }
}

func newSong(_ path: FilePath, _ tags: Tags) -> Song {
  Song(id: .unsaved, location: .file(path), tags: tags)
}
