/// The order in which the songs below a folder play: folder by folder, with numbers by value. An
/// album plays by disc and track, and any other folder by the names of its files.
package enum PlayingOrder {
  /// What it takes to place a song.
  package struct Item {
    package var id: SongID
    package var path: FilePath
    package var start: Double = 0
    package var album: String?
    package var albumID: AlbumID?
    package var codec: String?
    package var disc: Int?
    package var track: Int?

    package init(id: SongID, path: FilePath) {
      self.id = id
      self.path = path
    }

    package init(_ song: Song) {
      self.init(id: song.id, path: song.location.filePath ?? "")
      start = song.span.start
      album = song.tags.album
      albumID = song.albumID
      codec = song.audio.codec
      disc = song.tags.disc
      track = song.tags.track
    }

    fileprivate var slot: [Int] { [disc ?? 1, track ?? .max] }
    /// Tells the copies of an album apart. Outside the library, only their format does.
    fileprivate var version: (AlbumID, String) { (albumID ?? .unknown, codec ?? "") }
  }

  package static func sorted(_ items: [Item]) -> [SongID] {
    let folders = Dictionary(grouping: items) { folderOfAllDiscs($0.path.parent) }
      .sorted { $0.key < $1.key }
      .map { (steps: $0.key.components.map { SortKey($0.text) }, items: $0.value) }
      .sorted { $0.steps.lexicographicallyPrecedes($1.steps) }
    return folders.flatMap { sorted(inOneFolder: $0.items).map(\.id) }
  }

  /// A shell puts "Disc 10" before "Disc 2". Any other order is the listener's own.
  package static func discsInOrder(_ named: [Location]) -> [Location] {
    let paths = named.compactMap(\.filePath)
    guard paths.count == named.count, paths == paths.sorted() else { return named }
    let discs = paths.map { DiscName(ofFolder: $0) == nil ? $0.parent : $0 }
    let numbers = discs.compactMap { DiscName(ofFolder: $0)?.number }
    guard numbers.count == named.count, Set(discs.map(folderOfAllDiscs)).count == 1 else {
      return named
    }
    return zip(numbers, named).sorted { $0.0 < $1.0 }.map(\.1)
  }

  /// Where "Tide CD1" and "Tide CD2" would be if they were one folder.
  private static func folderOfAllDiscs(_ folder: FilePath) -> FilePath {
    guard let disc = DiscName(ofFolder: folder) else { return folder }
    return disc.album.map { folder.parent / FilePath($0) } ?? folder.parent
  }

  /// Each sort keeps the order of the one before among songs that it finds equal.
  private static func sorted(inOneFolder items: [Item]) -> [Item] {
    let byName = items.sorted { ($0.path, $0.start) < ($1.path, $1.start) }
      .sorted(byName: \.path.name.text)
    guard Set(items.map(\.album)).count == 1 else {
      let discs = byName.map { DiscName(ofFolder: $0.path.parent)?.number ?? 0 }
      return zip(discs, byName).sorted { $0.0 < $1.0 }.map(\.1)
    }
    let bySlot = byName.sorted { $0.slot.lexicographicallyPrecedes($1.slot) }
    let numbered = items.filter { $0.track != nil }
    let hasCopies = Set(numbered.map(\.slot)).count < numbered.count
    guard hasCopies else { return bySlot }
    return bySlot.sorted { $0.version < $1.version }
  }
}
