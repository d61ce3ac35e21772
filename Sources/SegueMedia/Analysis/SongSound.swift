import SegueCore

/// Where a song's sound is.
package struct SongSound: Sendable {
  let path: FilePath
  let span: Span
  /// That of the span, if it is known.
  let duration: Double?

  package init(path: FilePath, span: Span, duration: Double?) {
    self.path = path
    self.span = span
    self.duration = duration
  }
}
