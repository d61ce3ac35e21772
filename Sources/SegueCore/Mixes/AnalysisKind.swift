/// What can be worked out from a song's sound. The raw values are stored.
package enum AnalysisKind: String, CaseIterable, Sendable {
  /// A `SoundDescription`, from a few excerpts.
  case sound
  /// A `Loudness`, from all of it.
  case loudness

  /// Raising it has every song analysed again.
  package var version: Int {
    switch self {
    case .sound: 1
    case .loudness: 1
    }
  }
}
