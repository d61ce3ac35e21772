import SegueCore

/// What a scan has done so far.
package struct ScanReport: Sendable {
  package var counts: ImportCounts = ImportCounts()
  package var warnings: [ScanWarning] = []
  package var hasChangedLibrary: Bool = false
  package var isSourceOffline: Bool = false
  /// Whether it is so because its server has refused the login, which asking again will not mend.
  package var isLoginRefused: Bool = false
  /// Whether it has stopped early, for the reason in its last warning.
  package var hasFailed: Bool = false
  /// These are left for the caller to read, as they may name anything that can be played.
  package var changedPlaylists: [ChangedPlaylist] = []

  package init() {}
}

package enum ScanWarning: Equatable, Sendable {
  /// The path is that of a source, or of a volume in one.
  case offline(FilePath, problem: String)
  /// Something in the source was left out, for this reason.
  case leftOut(String)

  package var text: String {
    switch self {
    case .offline(let path, let problem): "\(path) is offline. \(problem)"
    case .leftOut(let reason): reason
    }
  }
}
