import SegueCore
import SegueMedia
import SegueSystem

/// The lists of paths that cmus and MPD keep their playlists in.
struct PathLists {
  /// What a line stands for.
  let place: ([UInt8]) -> Place

  /// A file that is not there is an empty list.
  func places(in file: FilePath) throws -> [Place] {
    try reading(file) { file in
      let bytes = try FileSystem.contentsIfPresent(of: file, limit: Limits.playlistBytes) ?? []
      guard bytes.contains(where: { $0 > UInt8(ascii: " ") }) else { return [] }
      return try PlaylistFile.parse(bytes).map { likeliest(of: $0.spellings.map(place)) }
    }
  }

  /// `name` gives the name of a file's playlist, or nil if it is none.
  func playlists(in folder: FilePath, name: (FilePath) -> String?) throws -> [Belongings.Playlist] {
    let children = try reading(folder) { try FileSystem.childrenIfPresent(of: $0) } ?? []
    let files = children.map { folder / $0.name }.filter {
      !$0.isHidden && FileSystem.isRegular($0)
    }
    return try files.sorted().compactMap { file in
      try name(file).map { Belongings.Playlist(name: $0, entries: try places(in: file)) }
    }
  }

  /// A line that is not UTF-8 can be read in several ways.
  private func likeliest(of readings: [Place]) -> Place {
    guard readings.count > 1 else { return readings[0] }
    return readings.first { $0.location.filePath.map(FileSystem.exists) == true } ?? readings[0]
  }
}
