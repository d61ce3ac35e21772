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

  /// Sheets count in 75ths of a second, and playlists round that to a thousandth.
  private static let sameStartSeconds: Double = 0.01

  package func starts(at time: Double) -> Bool {
    abs(start - time) < Self.sameStartSeconds
  }

  package func contains(_ time: Double) -> Bool {
    time >= start && time < end ?? .infinity
  }
}
