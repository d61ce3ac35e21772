/// A folder within a source that can be away while the rest of the source is there. Its songs are
/// then offline, not missing.
package struct Volume: Equatable, Sendable {
  /// The raw values are stored.
  package enum Kind: String, Sendable {
    case mountPoint = "mount"
    /// A link to a folder outside the source.
    case link
    /// An ordinary folder, for as long as it cannot be read.
    case unreadable
  }

  package var path: FilePath
  package var kind: Kind
  /// Why it is away, while it is.
  package var problem: String?

  package init(path: FilePath, kind: Kind, problem: String? = nil) {
    self.path = path
    self.kind = kind
    self.problem = problem
  }

  package var isAway: Bool { problem != nil }
}
