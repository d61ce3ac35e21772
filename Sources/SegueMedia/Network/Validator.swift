/// A server's name for one version of a file: its ETag, or else its Last-Modified.
struct Validator: Equatable, Sendable {
  /// Neither an ETag nor a date begins with it.
  private static let doubtMark: String = "~"

  private let name: String
  /// Set for a date that was the time of the answer itself, as a script's is every time.
  let isDoubtful: Bool

  init(_ name: String, isDoubtful: Bool = false) {
    self.name = name
    self.isDoubtful = isDoubtful
  }

  /// Reads what `text` gives.
  init(text: String) {
    isDoubtful = text.hasPrefix(Self.doubtMark)
    name = String(text.trimmingPrefix(Self.doubtMark))
  }

  var text: String { (isDoubtful ? Self.doubtMark : "") + name }

  /// Whether a file that had one has changed, now that it has the other.
  static func tellsOfChange(from old: Validator?, to new: Validator?) -> Bool {
    let areBothDoubtful = old?.isDoubtful == true && new?.isDoubtful == true
    return old?.name != new?.name && !areBothDoubtful
  }
}
