import SegueMedia

/// How a stream presents itself to the sound server.
package struct StreamSettings: Equatable, Sendable {
  package var application: String = "Segue"
  package var role: String = "music"
  package var title: String = "Segue"
  /// Nil is the system's default.
  package var device: String?
  /// In percent.
  package var volume: Int = 100
  package var isMuted: Bool = false

  package init() {}
}

package enum SinkEvent: Equatable, Sendable {
  /// The connection broke. The sink is closed, and what it held is gone.
  case lost(String)
  /// The device was unplugged. The sink may be closed.
  case deviceGone
  /// The server asks for silence, as during a call.
  case pauseRequested
  /// The server says that sound may go on.
  case resumeAllowed
  /// The system's mixer changed the stream's volume.
  case volumeChanged(Int, isMuted: Bool)
}

/// Where samples go: a sound server, or in tests a manual clock.
///
/// Any thread may use `now` and `wake`. All else is for the output thread alone.
package protocol Sink: AnyObject, Sendable {
  /// In seconds, on a clock that never jumps.
  var now: Double { get }
  /// The format of the open stream, if one is open.
  var format: AudioFormat? { get }
  var wantsMore: Bool { get }
  /// Whether the device has been put to sleep, and takes nothing.
  var isSuspended: Bool { get }

  /// Reaches the server without opening a stream.
  func connect() throws
  /// Opens a stream in place of any other. A format that cannot be played fails as `.unsupported`.
  func open(_ format: AudioFormat) throws
  func close()
  func apply(_ settings: StreamSettings)
  func setPaused(_ isPaused: Bool)
  func write(_ samples: [Float])
  /// The frames that have been written and not yet heard. Nil if the server has gone.
  func pendingFrames() -> Int?
  /// Drops the last frames written, as far as the device is not about to take them, and gives
  /// their count.
  func discard(atMost frames: Int) -> Int
  /// Waits until the sink wants more, has events, is woken, or the time has passed.
  func wait(seconds: Double?) -> [SinkEvent]
  func wake()
}
