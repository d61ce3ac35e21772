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

extension Decoder {
  /// Gives `body` the sound of a span, piece by piece. Nothing may have been read before.
  func forEachPiece(in span: Span, _ body: (Sound) throws -> Void) throws {
    if span.start > 0 { try seek(to: span.start) }
    var secondsLeft = (span.end ?? .infinity) - span.start
    while secondsLeft > 0, var sound = try read() {
      secondsLeft -= sound.seconds
      if secondsLeft < 0 { sound.trimEnd(by: sound.format.frame(at: -secondsLeft)) }
      try body(sound)
    }
  }
}
