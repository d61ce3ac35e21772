/// What a command has done to sources. Paths are as they are to be shown.
package enum SourceOutcome: Equatable, Sendable {
  /// The scan goes on, and shows its own progress.
  case scanStarted
  case scanned(ImportCounts)
  case noSources
  case moved(to: FilePath)
  case removed(FilePath)
  case removedMissing(songs: Int)
  case noneMissing
  case cancelled
  case nothingToCancel

  package var text: String {
    switch self {
    case .scanStarted: ""
    case .scanned(let counts):
      counts.summary + (counts.skipped > 0 ? ". \"segue list skipped\" says why" : "")
    case .noSources: "There are no sources yet"
    case .moved(let path): "Moved the source to \(path)"
    case .removed(let path): "Removed the source \(path)"
    case .removedMissing(let count): "Removed \(Wording.count(count, "missing song"))"
    case .noneMissing: "No songs are missing"
    case .cancelled: "Cancelled. What was done is kept"
    case .nothingToCancel: "Nothing is being imported"
    }
  }
}
