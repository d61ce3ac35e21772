import SegueCore
import SegueMedia

/// How a stream presents itself to the sound server.
package struct StreamSettings: Equatable, Sendable {
  package var application: String = "Segue"
  package var role: String = "music"
  package var title: String = "Segue"
  /// Nil is the system's default.
  package var device: String?
  package var volume: Int = 100
  package var isMuted: Bool = false

  package init() {}
}

package enum SinkEvent: Equatable, Sendable {
  /// The connection broke. The sink is closed, and what it held is gone.
  case lost(String)
  /// The device was unplugged. The sink may be closed.
  case deviceGone
  /// The server asks for silence, as during a call, or says that sound may go on.
  case pauseRequested
  case resumeAllowed
  /// The system's mixer changed the stream's volume.
  case volumeChanged(Int, isMuted: Bool)
}

/// Where samples go. All but `wake` is called from the output thread alone.
package protocol Sink: AnyObject, Sendable {
  var now: Double { get }
  /// The format of the open stream, if one is open.
  var format: AudioFormat? { get }
  var wantsMore: Bool { get }
  var isSuspended: Bool { get }

  func connect() throws
  func open(_ format: AudioFormat) throws
  func close()
  func apply(_ settings: StreamSettings)
  func setPaused(_ isPaused: Bool)
  func write(_ samples: [Float])
  /// The frames that have been written and not yet heard. Nil if the server has gone.
  func pendingFrames() -> Int?
  /// Drops the last frames written, as far as the device is not about to take them, and gives their count.
  func discard(atMost frames: Int) -> Int
  /// Waits until the sink wants more, has events, is woken, or the time has passed.
  func wait(seconds: Double?) -> [SinkEvent]
  func wake()
}
