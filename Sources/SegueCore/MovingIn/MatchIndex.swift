/// The library's songs, ready to be looked up by their paths.
package struct MatchIndex: Sendable {
  /// What matching needs to know of a song.
  package struct Candidate: Sendable {
    package let id: SongID
    package let path: FilePath
    package var span: Span = .whole
    package var label: SongLabel = SongLabel()

    package init(id: SongID, path: FilePath) {
      self.id = id
      self.path = path
    }
  }

  let all: [Candidate]
  let byPath: [FilePath: [Candidate]]
  let tails: PathTails

  /// The parts of one file must be in their order.
  package init(of songs: [Candidate]) {
    all = songs
    byPath = Dictionary(grouping: songs, by: \.path)
    tails = PathTails(byPath.keys, spelledBy: Self.stem)
  }

  /// A song may have been converted, and a sheet is named as its file is: `a.cue` or `a.flac.cue`.
  private static func stem(of path: FilePath) -> FilePath {
    let stem = path.withoutExtension
    let namesFile = path.isCueSheet && ["flac", "ape", "wav", "wv"].contains(stem.fileExtension)
    return namesFile ? stem.withoutExtension : stem
  }
}
