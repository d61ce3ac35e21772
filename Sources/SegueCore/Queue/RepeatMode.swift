package enum RepeatMode: String, CaseIterable, Sendable {
  case off, all, one

  /// The mode that the repeat key turns to.
  package var next: RepeatMode {
    switch self {
    case .off: .all
    case .all: .one
    case .one: .off
    }
  }
}
