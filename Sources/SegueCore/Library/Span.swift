/// The part of an asset that a song is, in seconds from the asset's start.
package struct Span: Hashable, Sendable {
  package static let whole: Span = Span(start: 0, end: nil)

  package var start: Double
  /// Nil runs to the end of the asset.
  package var end: Double?

  package init(start: Double, end: Double?) {
    self.start = start
    self.end = end
  }

  package func contains(_ time: Double) -> Bool {
    time >= start && time < end ?? .infinity
  }
}
