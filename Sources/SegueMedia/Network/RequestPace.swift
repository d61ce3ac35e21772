import SegueCore

/// Chooses how much to ask for at a time.
///
/// A request is left to finish, so a short one keeps a seek from waiting. But each begins with the
/// server's delay, so a slow server is asked for ten times that in transfer.
struct RequestPace {
  private static let shortRequestSeconds: Double = 0.5
  private static let transferPerDelay: Double = 10
  /// Of a server that takes longer than this to answer, a first request outlasts its own sound.
  private static let slowDelay: Double = 0.2
  private static let smallestSize: Int = 1 << 14
  private static let shortestMeasurable: Double = 0.01

  private(set) var size: Int = smallestSize
  /// The shortest that the server has taken to answer. Nil until it has.
  private var delay: Double?
  private var bytesPerSecond: Double = 0

  var hasHeardServer: Bool { delay != nil }
  var isServerSlow: Bool { (delay ?? 0) > Self.slowDelay }

  /// How many bytes come in the time that it takes to ask for others.
  var bytesPerDelay: Int { Int(bytesPerSecond * (delay ?? 0)) }

  mutating func noteAnswer(after seconds: Double) {
    delay = min(seconds, delay ?? .infinity)
  }

  /// The seconds count from the answer.
  mutating func noteTransfer(ofBytes count: Int, in seconds: Double) {
    bytesPerSecond = Double(count) / max(Self.shortestMeasurable, seconds)
    let wantedSeconds = max(Self.shortRequestSeconds, (delay ?? 0) * Self.transferPerDelay)
    // One quick answer proves little, so a request is at most this many times the last.
    let growth = isServerSlow ? 32 : 4
    let largest = min(size * growth, DownloadState.memoryWindow)
    size = Int(bytesPerSecond * wantedSeconds).clamped(to: Self.smallestSize...largest)
  }
}
