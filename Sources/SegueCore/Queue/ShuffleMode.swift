package enum ShuffleMode: String, CaseIterable, Sendable {
  case off, songs
  /// Albums come in random order, each whole and in its own.
  case albums
}
