import SegueCore

/// Counts the tries since a connection last brought anything, and says how long to pause.
struct Retries {
  /// The pause doubles with each retry, between these.
  private static let pauses: ClosedRange<Double> = 0.5...15

  private let limit: Int
  private var count: Int = 0

  init(limit: Int) { self.limit = limit }

  mutating func reset() { count = 0 }

  /// Throws when they are used up.
  mutating func next(after interruption: Interruption) throws -> (
    seconds: Double, reason: WaitingReason
  ) {
    guard count < limit else {
      let effort = limit > 0 ? ", after \(Wording.count(limit, "retry"))" : ""
      throw Failure(interruption.reason + effort, kind: .network)
    }
    let doubled = Double(sign: .plus, exponent: count, significand: Self.pauses.lowerBound)
    count += 1
    let seconds = max(doubled.clamped(to: Self.pauses), interruption.retryAfter ?? 0)
    return (seconds, .retrying(attempt: count, of: limit, cause: interruption.reason))
  }
}
