extension PlayQueue {
  package enum Direction: Sendable {
    case forward, backward
  }

  /// Entries in the order that skipping would reach them. Each is looked up only when asked for.
  package struct Walk: RandomAccessCollection, Sendable {
    fileprivate let order: EntryList
    /// The position that it starts beside.
    fileprivate let origin: Int
    fileprivate let stride: Int
    package let endIndex: Int

    package var startIndex: Int { 0 }

    package subscript(index: Int) -> Entry {
      let position = origin + (index + 1) * stride
      return order[(position + order.count) % order.count]
    }
  }

  /// Each entry at most once, starting beside the current one or else from an end of the queue.
  /// With `wraps` it goes round, and ends on the current one.
  package func walk(_ direction: Direction, wraps: Bool) -> Walk {
    switch direction {
    case .forward:
      let origin = currentPosition ?? -1
      let following = count - 1 - origin
      return Walk(order: order, origin: origin, stride: 1, endIndex: wraps ? count : following)
    case .backward:
      let origin = currentPosition ?? count
      return Walk(order: order, origin: origin, stride: -1, endIndex: wraps ? count : origin)
    }
  }
}
