/// Decides how many requests to have in flight to one file system, by how long they take.
///
/// A local disk answers at once, and more threads would only fight over the processors. A distant
/// mount answers many requests in the time of one. A spinning disk or a full link answers each
/// more slowly as they grow in number, and that is where to stop.
package struct Pace: Sendable {
  /// Linux passes a FUSE mount twelve reads at a time. With more than twice as many waiting, a song
  /// would be slow to start.
  package static let widths: ClosedRange<Int> = 2...24
  /// An answer that comes faster than this is from memory or from a solid-state disk.
  package static let nearSeconds: Double = 0.001

  /// The width doubles while requests take at most this many times as long as they do at best.
  private static let idleSlowdown: Double = 1.5
  /// It shrinks by a quarter while they take longer than this.
  private static let crowdedSlowdown: Double = 2.5

  /// How many requests to have in flight.
  package private(set) var width: Int = widths.lowerBound
  /// A round has as many requests as the width.
  private var round: [Double] = []
  /// The median of the quickest round since the width was last at its least.
  private var bestSeconds: Double = .infinity

  package init() {}

  package mutating func noteRequest(seconds: Double) {
    round.append(seconds)
    guard round.count >= width else { return }
    round.sort()
    let median = round[(round.count - 1) / 2]
    round.removeAll(keepingCapacity: true)

    bestSeconds = width == Self.widths.lowerBound ? median : min(bestSeconds, median)
    width = nextWidth(after: median).clamped(to: Self.widths)
  }

  private func nextWidth(after seconds: Double) -> Int {
    if seconds < Self.nearSeconds { return Self.widths.lowerBound }
    if seconds <= bestSeconds * Self.idleSlowdown { return width * 2 }
    return seconds > bestSeconds * Self.crowdedSlowdown ? width * 3 / 4 : width
  }
}
