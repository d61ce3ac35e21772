import SegueCore

/// Collects the body of a response in memory, and stops the request if that grows too large.
final class LimitedBody {
  private(set) var bytes: [UInt8] = []
  private let limit: Int
  private let refusal: Failure

  /// `refusal` is thrown once more than `limit` bytes have come.
  init(limit: Int, refusal: Failure) {
    self.limit = limit
    self.refusal = refusal
  }

  /// `subject` is what the refusal calls the body.
  convenience init(limit: Int, subject: String) {
    self.init(limit: limit, refusal: Failure.overLimit(subject, bytes: limit))
  }

  func append(_ more: [UInt8]) throws {
    bytes += more
    guard bytes.count <= limit else { throw refusal }
  }
}
