import SegueCore
import SegueStore
import SegueSystem

/// Tells a file that has moved from a copy, and both from a second name for the same file.
struct MoveFinder {
  let library: Library
  let source: Source

  /// By file id, for the files that are not simply songs of their own.
  func kinships(of readings: [FileReading]) throws -> [Int: Kinship] {
    let files = readings.compactMap { reading in (try? reading.result.get()).map { (id: reading.fileID, file: $0) } }
    let (sources, suspects) = try library.read { database in
      (
        try database.sources.all(),
        try files.map { ($0.id, $0.file, try database.imports.lookalikes(of: $0.file)) }.filter { !$2.isEmpty }
      )
    }
    var (kinships, taken, hung) = ([Int: Kinship](), Set<Int>(), Set<Int?>())
    for (id, file, lookalikes) in suspects {
      for old in lookalikes where !taken.contains(old.song.id) && !hung.contains(old.sourceID) {
        let path = old.song.path
        // The other source may be a mount that hangs.
        let look: @Sendable () -> (isVacant: Bool, isSameFile: Bool) = {
          guard let stamp = try? FileSystem.status(path).stamp else { return (true, false) }
          return (
            stamp.modified != old.modified && file.stamp.modified == old.modified,
            FileSystem.realPath(path) == FileSystem.realPath(file.path)
          )
        }
        guard let (isVacant, isSameFile) = old.sourceID == source.id ? look() : try Thread.attempt(within: 2, look)
        else {
          hung.insert(old.sourceID)
          continue
        }
        // A song on an unplugged drive has not moved merely because a copy of it turns up.
        let isAway =
          old.sourceID != source.id && sources.first { $0.id == old.sourceID }?.isOffline == true
          && file.stamp.modified != old.modified
        if isVacant && !isAway || isSameFile && (old.place == .outside || old.isMissing) {
          kinships[id] = .movedHere(song: old.song.id)
          taken.insert(old.song.id)
        } else if isSameFile {
          kinships[id] = .link
        }
        if kinships[id] != nil { break }
      }
    }
    // Two names for one file may come in the same batch.
    for twins in Dictionary(grouping: files, by: \.file.fingerprint).values where twins.count > 1 {
      var seen: Set<FilePath?> = []
      for twin in twins where !seen.insert(FileSystem.realPath(twin.file.path) ?? twin.file.path).inserted {
        kinships[twin.id] = .link
      }
    }
    return kinships
  }
}
