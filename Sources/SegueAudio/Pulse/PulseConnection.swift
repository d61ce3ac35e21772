import CPulse
import SegueCore
import SegueSystem

/// A connection to the sound server. Its event loop runs only inside its own calls, so every
/// callback comes on its owner's thread.
package final class PulseConnection {
  enum DeviceChoice {
    case all
    case numbered(UInt32)
    case named(String)
  }

  /// How long the server may take to answer.
  private static let patienceSeconds: Double = 3
  /// The loop counts its timeout in microseconds, in 32 bits.
  private static let longestPollSeconds: Double = 600
  /// Added to each timeout, so that the loop does not wake just before its deadline.
  private static let pollMarginMicroseconds: Int32 = 1000

  private let loop: OpaquePointer
  private let doorbell: Doorbell?
  private(set) var context: OpaquePointer?
  /// Set by callbacks when the owner has something to do.
  var needsAttention: Bool = false
  /// Where callbacks leave the answer to the present question.
  private var answeredDevices: [PulseDevice] = []
  private var answeredLevel: StreamLevel?

  /// A ring of the doorbell sets `needsAttention`.
  init(doorbell: Doorbell? = nil) {
    loop = pa_mainloop_new()
    self.doorbell = doorbell
    if let doorbell { listen(to: doorbell) }
  }

  deinit {
    disconnect()
    pa_mainloop_free(loop)
  }

  var isReady: Bool { state == PA_CONTEXT_READY }

  /// In lower case, to follow a colon.
  var lastError: String { String(cString: pa_strerror(pa_context_errno(context))).lowercased() }

  // MARK: Connecting

  func connect(as application: String) throws {
    disconnect()
    let properties = pa_proplist_new()
    defer { pa_proplist_free(properties) }
    pa_proplist_sets(properties, "application.icon_name", "multimedia-player")
    context = pa_context_new_with_proplist(pa_mainloop_get_api(loop), application, properties)
    if pa_context_connect(context, nil, PA_CONTEXT_NOAUTOSPAWN, nil) >= 0 {
      run(until: { !isConnecting })
    }
    guard isReady else {
      let failure = isConnecting ? Self.noAnswer : Self.noServer(because: lastError)
      disconnect()
      throw failure
    }
  }

  func disconnect() {
    guard let context else { return }
    pa_context_disconnect(context)
    pa_context_unref(context)
    self.context = nil
  }

  private var state: pa_context_state_t {
    context.map(pa_context_get_state) ?? PA_CONTEXT_UNCONNECTED
  }

  private var isConnecting: Bool {
    [PA_CONTEXT_CONNECTING, PA_CONTEXT_AUTHORIZING, PA_CONTEXT_SETTING_NAME].contains(state)
  }

  private static let noAnswer: Failure = noServer(because: "it does not answer")

  private static func noServer(because cause: String) -> Failure {
    Failure("No sound server: \(cause). Is PulseAudio or PipeWire running?", kind: .soundServer)
  }

  // MARK: The event loop

  /// Runs the loop until `isDone`, and tells whether that came in time. Nil seconds is no limit.
  @discardableResult
  func run(seconds: Double? = patienceSeconds, until isDone: () -> Bool) -> Bool {
    let deadline = seconds.map { Clock.now + $0 }
    while !isDone() {
      let secondsLeft = deadline.map { $0 - Clock.now }
      if let secondsLeft, secondsLeft <= 0 { return false }
      pa_mainloop_prepare(loop, Self.pollTimeout(seconds: secondsLeft))
      pa_mainloop_poll(loop)
      pa_mainloop_dispatch(loop)
    }
    return true
  }

  /// Waits for the server to carry an operation out, and tells whether it did.
  @discardableResult
  func finish(_ operation: OpaquePointer?) -> Bool {
    guard let operation else { return false }
    defer { pa_operation_unref(operation) }
    let isInTime = run(until: { pa_operation_get_state(operation) != PA_OPERATION_RUNNING })
    if !isInTime { pa_operation_cancel(operation) }
    return pa_operation_get_state(operation) == PA_OPERATION_DONE
  }

  /// Lets an operation go to the server without waiting for it.
  func send(_ operation: OpaquePointer?) {
    if let operation { pa_operation_unref(operation) }
  }

  private static func pollTimeout(seconds: Double?) -> Int32 {
    guard let seconds else { return -1 }
    return Int32(min(seconds, longestPollSeconds) * 1e6) + pollMarginMicroseconds
  }

  private func listen(to doorbell: Doorbell) {
    guard let api = pa_mainloop_get_api(loop) else { return }
    let onRing: pa_io_event_cb_t = { _, _, _, _, userData in
      guard let connection = PulseConnection.from(userData) else { return }
      connection.doorbell?.reset()
      connection.needsAttention = true
    }
    // The loop frees the event with itself.
    _ = api.pointee.io_new(api, doorbell.descriptor, PA_IO_EVENT_INPUT, onRing, userData)
  }

  // MARK: Questions

  /// The output devices of the user's sound server.
  package static func devices() throws -> [PulseDevice] {
    let connection = PulseConnection()
    try connection.connect(as: StreamSettings().application)
    guard let devices = connection.devices(.all) else { throw noAnswer }
    return devices
  }

  /// Nil if the server did not answer.
  func devices(_ choice: DeviceChoice) -> [PulseDevice]? {
    guard isReady else { return nil }
    answeredDevices = []
    let collect: pa_sink_info_cb_t = { _, info, _, userData in
      guard let info else { return }
      PulseConnection.from(userData)?.answeredDevices.append(PulseDevice(info.pointee))
    }
    let operation: OpaquePointer?
    switch choice {
    case .all:
      operation = pa_context_get_sink_info_list(context, collect, userData)
    case .numbered(let index):
      operation = pa_context_get_sink_info_by_index(context, index, collect, userData)
    case .named(let name):
      operation = pa_context_get_sink_info_by_name(context, name, collect, userData)
    }
    return finish(operation) ? answeredDevices : nil
  }

  /// Nil if the server did not answer, or has no such stream.
  func level(ofStream index: UInt32) -> StreamLevel? {
    answeredLevel = nil
    let collect: pa_sink_input_info_cb_t = { _, info, _, userData in
      guard let info = info?.pointee else { return }
      let level = StreamLevel(volume: info.volume.percent, isMuted: info.mute != 0)
      PulseConnection.from(userData)?.answeredLevel = level
    }
    finish(pa_context_get_sink_input_info(context, index, collect, userData))
    return answeredLevel
  }

  /// It need not retain the connection, whose loop is the only caller of the callbacks.
  private var userData: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

  private static func from(_ userData: UnsafeMutableRawPointer?) -> PulseConnection? {
    userData.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }
}
