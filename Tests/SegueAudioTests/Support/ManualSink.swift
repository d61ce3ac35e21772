import SegueAudio
import SegueCore
import SegueMedia

/// A sink whose time passes only when a test says so.
///
/// It is `Sendable` because only the test's thread touches more than `wake`, which does nothing.
final class ManualSink: Sink, @unchecked Sendable {
  private static let bufferSeconds: Double = 1

  private(set) var now: Double = 0
  private(set) var format: AudioFormat?
  private(set) var isPaused: Bool = false
  var isSuspended: Bool = false
  var isServerUp: Bool = true
  /// A sample rate that it cannot be opened with.
  var refusedRate: Int?
  /// The samples that it holds, and those that it has played.
  private(set) var queued: [Float] = []
  private(set) var heard: [Float] = []

  private var channels: Int { format?.channels ?? 1 }
  private var queuedFrames: Int { queued.count / channels }

  var wantsMore: Bool { queuedFrames < frames(in: Self.bufferSeconds) }

  /// Moves the clock on, and plays what is due in that time.
  func pass(_ seconds: Double) {
    now += seconds
    guard !isPaused, !isSuspended else { return }
    let due = queued.prefix(frames(in: seconds) * channels)
    heard += due
    queued.removeFirst(due.count)
  }

  func connect() throws {
    guard isServerUp else { throw Failure("No sound server", kind: .soundServer) }
  }

  func open(_ format: AudioFormat) throws {
    close()
    try connect()
    guard format.rate != refusedRate else { throw Failure("Refused", kind: .unsupported) }
    self.format = format
  }

  func close() {
    format = nil
    queued = []
  }

  func discard(atMost frames: Int) -> Int {
    let count = min(frames, queuedFrames)
    queued.removeLast(count * channels)
    return count
  }

  func setPaused(_ isPaused: Bool) { self.isPaused = isPaused }
  func write(_ samples: [Float]) { queued += samples }
  func pendingFrames() -> Int? { queuedFrames }
  func apply(_ settings: StreamSettings) {}
  func wait(seconds: Double?) -> [SinkEvent] { [] }
  func wake() {}

  private func frames(in seconds: Double) -> Int {
    Int((seconds * Double(format?.rate ?? 0)).rounded())
  }
}
