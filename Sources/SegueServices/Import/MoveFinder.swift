import SegueCore
import SegueStore
import SegueSystem

/// Tells a file that has moved from a copy, and both from a second name for the same file.
struct MoveFinder: Sendable {
  private let library: Library
  private let source: Source
  private let sources: [Source]
  /// The songs as they were when the scan began. An index on disk would cost every import a random write for each file.
  private let songsByFingerprint: [(fingerprint: Int, song: Int)]
  /// The songs that a file has been found to be, and the sources that did not answer.
  private let learned: Monitor<(taken: Set<Int>, hung: Set<Int?>)> = Monitor(([], []))

  init(library: Library, source: Source) throws {
    (self.library, self.source) = (library, source)
    (sources, songsByFingerprint) = try library.read {
      (try $0.sources.all(), try $0.imports.fingerprints().sorted { $0 < $1 })
    }
  }

  /// Nil for a file that is simply a song of its own.
  func kinship(of file: SongFile) throws -> Kinship? {
    let first = songsByFingerprint.partitionPoint(where: { $0.fingerprint >= file.fingerprint })
    let ids = songsByFingerprint[first...].prefix(50).prefix { $0.fingerprint == file.fingerprint }
      .map(\.song)
    guard !ids.isEmpty else { return nil }
    let real = FileSystem.realPath(file.path)
    for old in try library.read({ try ids.compactMap($0.songs.stored) })
    where old.song.path != file.path {
      guard learned.withLock({ !$0.taken.contains(old.song.id) && !$0.hung.contains(old.sourceID) })
      else { continue }
      let path = old.song.path
      let look: @Sendable () -> (isVacant: Bool, isSameFile: Bool) = {
        guard let stamp = try? FileSystem.status(path).stamp else { return (true, false) }
        return (
          stamp.modified != old.modified && file.stamp.modified == old.modified,
          FileSystem.realPath(path) == real
        )
      }
      // The other source may be a mount that hangs.
      guard
        let (isVacant, isSameFile) = old.sourceID == source.id
          ? look() : try Thread.attempt(within: 2, look)
      else {
        learned.withLock { _ = $0.hung.insert(old.sourceID) }
        continue
      }
      // A song on an unplugged drive has not moved merely because a copy of it turns up.
      let isAway =
        old.sourceID != source.id && sources.first { $0.id == old.sourceID }?.isOffline == true
        && file.stamp.modified != old.modified
      // Scans do not follow links into a source, so a song that came in through one goes by its own name from now on.
      let isOwnName = old.sourceID != source.id && real.map(source.realPath.contains) == true
      if isVacant && !isAway || isSameFile && (old.place == .outside || old.isMissing || isOwnName)
      {
        if learned.withLock({ $0.taken.insert(old.song.id).inserted }) {
          return .movedHere(song: old.song.id)
        }
      } else if isSameFile {
        return .link
      }
    }
    return nil
  }
}
