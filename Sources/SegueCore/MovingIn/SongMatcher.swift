/// Finds another player's songs in the library: by path, then by a path's tail, then by tags.
package final class SongMatcher {
  private typealias Candidate = MatchIndex.Candidate

  package enum Match: Equatable, Sendable {
    /// Several songs are the parts of one file.
    case found([SongID], by: Clue)
    case ambiguous
    case missing
  }

  package enum Clue: Sendable {
    case path, tail, tags
  }

  /// A tail this long needs no title to bear it out. "Greatest Hits/01" alone could be anyone's.
  private static let tellingDepth: Int = 3
  /// A tail that this many files share, such as "01.flac", says nothing, and is slow to go through.
  private static let commonTailCount: Int = 20

  private let index: MatchIndex
  private let musicFolders: [FilePath]
  private let filesOfSheet: (FilePath) -> [FilePath]
  private lazy var byTags: [String?: [Candidate]] = Dictionary(grouping: index.all, by: \.label.key)

  /// - Parameter musicFolders: Those of the other player.
  /// - Parameter filesOfSheet: The files that a cue sheet divides. None if it cannot be read.
  package init(
    among index: MatchIndex,
    musicFolders: [FilePath],
    filesOfSheet: @escaping (FilePath) -> [FilePath]
  ) {
    self.index = index
    self.musicFolders = musicFolders
    self.filesOfSheet = filesOfSheet
  }

  package func match(_ song: ForeignSong) -> Match {
    guard let path = song.place.location.path else { return .missing }
    let here = songs(song.place.part, in: files(meantBy: path, for: song.place.part))
    if !here.isEmpty { return .found(here.map(\.id), by: .path) }

    let byTail = Self.match(among: filesEndingLike(song, at: path), by: .tail)
    if case .found = byTail { return byTail }
    let byTags = Self.match(among: songsTaggedLike(song.label).map { [$0] }, by: .tags)
    return byTags == .missing ? byTail : byTags
  }

  private func files(meantBy path: FilePath, for part: Place.Part) -> [FilePath] {
    guard case .trackOfSheet = part, path.isCueSheet else { return [path] }
    return filesOfSheet(path)
  }

  private func songs(_ part: Place.Part, in files: [FilePath]) -> [Candidate] {
    let all = files.flatMap { index.byPath[$0] ?? [] }
    switch part {
    case .whole: return all
    case .startingAt(let start): return all.filter { $0.span.starts(at: start) }
    case .trackOfSheet(let number):
      // Songs that the listener has removed leave gaps, which only their numbers show.
      let numbered = all.filter { $0.label.track == number }
      let hasNumbers = all.contains { $0.label.track != nil }
      return hasNumbers ? numbered : [all[safe: number - 1]].compactMap(\.self)
    }
  }

  /// For each such file, the songs in it that would be meant.
  private func filesEndingLike(_ song: ForeignSong, at path: FilePath) -> [[Candidate]] {
    let closest = index.tails.closest(to: path, enough: Self.commonTailCount)
    guard closest.paths.count < Self.commonTailCount else { return [] }
    let discDepth = DiscName(ofFolder: path.parent) == nil ? 0 : 1
    let isLong = closest.depth - discDepth >= Self.tellingDepth
    lazy var isWhole: Bool = closest.depth >= depthInMusicFolder(of: path) ?? .max

    let fitting = closest.paths.map { songs(song.place.part, in: [$0]) }.filter { songs in
      guard let label = songs.first?.label else { return false }
      guard songs.count == 1 else { return isLong || isWhole }
      guard song.label.mayLastAsLong(as: label) else { return false }
      let hasArtist = label.mayHaveSameArtist(as: song.label)
      let hasTitle: Bool? = label.hasSameTitle(as: song.label)
      if isLong { return hasArtist || hasTitle == true }
      guard hasArtist else { return false }
      return hasTitle ?? isWhole
    }
    return fitting.preferring { $0[0].path.fileExtension == path.fileExtension }
  }

  private func depthInMusicFolder(of path: FilePath) -> Int? {
    musicFolders.first { $0.contains(path) }.map { path.relative(to: $0).components.count }
  }

  private func songsTaggedLike(_ label: SongLabel) -> [Candidate] {
    guard let key = label.key, let namesakes = byTags[key] else { return [] }
    return namesakes.filter { label.mayLastAsLong(as: $0.label) }
      .filter { label.mayBeOnSameAlbum(as: $0.label) }
      .preferring { label.isOnSameAlbum(as: $0.label) }
      .preferring { label.track == $0.label.track }
  }

  /// A server often has the same collection as a folder.
  private static func match(among options: [[Candidate]], by clue: Clue) -> Match {
    let best = options.preferring { !$0[0].path.isOnServer }
    guard let songs = best.first else { return .missing }
    return best.count == 1 ? .found(songs.map(\.id), by: clue) : .ambiguous
  }
}

extension Array {
  /// Those that pass, or all if none does.
  fileprivate func preferring(_ passes: (Element) -> Bool) -> [Element] {
    guard count > 1 else { return self }
    let passing = filter(passes)
    return passing.isEmpty ? self : passing
  }
}
