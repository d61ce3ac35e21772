import SegueCore
import SegueMedia
import SegueSystem

/// The folder of cmus.
struct CmusFiles {
  private let folder: FilePath
  private let lists: PathLists = PathLists(place: CmusCache.place)

  init(in folder: FilePath) {
    self.folder = folder
  }

  func belongings(home: FilePath) throws -> Belongings {
    var belongings = Belongings()
    belongings.playlists = try lists.playlists(in: folder / "playlists", name: \.tidiedName)

    let library = try lists.places(in: folder / "lib.pl")
    let listed = library + belongings.playlists.flatMap(\.entries)
    belongings.folders = MusicFolders(home: home).holding(library.isEmpty ? listed : library)

    // A later entry of the cache replaces an earlier one.
    let cached = Dictionary(try cachedSongs().map { ($0.place, $0) }) { _, later in later }
    let played = cached.values.filter { $0.tally.plays > 0 }.map(\.place)
    for place in (listed + played).uniqued() {
      try belongings.add(cached[place] ?? ForeignSong(at: place))
    }
    return belongings
  }

  private func cachedSongs() throws -> [ForeignSong] {
    try reading(folder / "cache") { file in
      try FileSystem.contentsIfPresent(of: file, limit: Limits.foreignFileBytes)
        .map(CmusCache.songs) ?? []
    }
  }
}
