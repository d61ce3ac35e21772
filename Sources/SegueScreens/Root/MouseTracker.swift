import SegueCore

/// What the mouse has been doing.
struct MouseTracker: Sendable {
  private struct Click {
    let region: Rect
    let time: Double
  }

  private static let doubleClickSeconds: Double = 0.4

  /// The entry of the queue or a playlist that the button went down on, until it comes up.
  var draggedEntry: RowID?
  private var lastClick: Click?

  /// Notes a click, and says whether it is the second of a pair.
  mutating func click(_ region: Rect, at now: Double) -> Bool {
    if let last = lastClick, last.region == region, now - last.time < Self.doubleClickSeconds {
      lastClick = nil
      return true
    }
    lastClick = Click(region: region, time: now)
    return false
  }
}
