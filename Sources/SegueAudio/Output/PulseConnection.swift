import CPulse
import SegueCore
import SegueSystem

/// A connection to the sound server, with an event loop that runs only inside its own calls, on its owner's thread.
package final class PulseConnection {
  package struct Device: Equatable, Sendable {
    package let name: String
    package let label: String
    let index: UInt32
    var activePort: String?
    var unpluggedPorts: [String] = []

    /// Whether it is the dummy that both servers offer until they have found a real device.
    var isStandIn: Bool { name == "auto_null" }

    /// Whether it has switched away from a socket because the plug was pulled.
    func hasLost(port: String?) -> Bool {
      activePort != port && unpluggedPorts.contains(port ?? "")
    }
  }

  enum DeviceChoice {
    case all
    case numbered(UInt32)
    case named(String)
  }

  private let loop: OpaquePointer
  private(set) var context: OpaquePointer?
  private let doorbell: Doorbell?
  /// Set by callbacks when the owner has something to do.
  var needsAttention: Bool = false
  private var devices: [Device] = []
  private var streamLevel: (volume: Int, isMuted: Bool)?

  private static let patience: Double = 3

  init(doorbell: Doorbell? = nil) {
    (loop, self.doorbell) = (pa_mainloop_new(), doorbell)
    guard let doorbell, let api = pa_mainloop_get_api(loop) else { return }
    _ = api.pointee.io_new(
      api, doorbell.descriptor, PA_IO_EVENT_INPUT,
      { _, _, _, _, pointer in
        PulseConnection.from(pointer)?.doorbell?.reset()
        PulseConnection.from(pointer)?.needsAttention = true
      }, pointer)
  }

  deinit {
    disconnect()
    pa_mainloop_free(loop)
  }

  /// The output devices of the user's sound server.
  package static func devices() throws -> [Device] {
    let connection = PulseConnection()
    try connection.connect(as: "Segue")
    return connection.devices(.all) ?? []
  }

  var isReady: Bool { context.map { pa_context_get_state($0) == PA_CONTEXT_READY } ?? false }
  var lastError: String { String(cString: pa_strerror(pa_context_errno(context))) }

  func connect(as application: String) throws {
    disconnect()
    let properties = pa_proplist_new()
    defer { pa_proplist_free(properties) }
    pa_proplist_sets(properties, "application.icon_name", "multimedia-player")
    context = pa_context_new_with_proplist(pa_mainloop_get_api(loop), application, properties)
    let pending = [PA_CONTEXT_CONNECTING, PA_CONTEXT_AUTHORIZING, PA_CONTEXT_SETTING_NAME]
    if pa_context_connect(context, nil, PA_CONTEXT_NOAUTOSPAWN, nil) >= 0 {
      run { !pending.contains(pa_context_get_state(context)) }
    }
    guard isReady else {
      defer { disconnect() }
      let cause =
        pending.contains(pa_context_get_state(context))
        ? "it does not answer" : lastError.lowercased()
      throw Failure(
        "No sound server: \(cause). Is PulseAudio or PipeWire running?", kind: .soundServer)
    }
  }

  func disconnect() {
    guard let context else { return }
    pa_context_disconnect(context)
    pa_context_unref(context)
    self.context = nil
  }

  /// Runs the loop until `isDone`, and tells whether that came in time. Nil seconds means no limit.
  @discardableResult
  func run(seconds: Double? = patience, until isDone: () -> Bool) -> Bool {
    let deadline = seconds.map { Clock.now + $0 }
    while !isDone() {
      let left = deadline.map { $0 - Clock.now }
      guard left ?? 1 > 0 else { return false }
      pa_mainloop_prepare(loop, left.map { Int32(min($0, 600) * 1e6) + 1000 } ?? -1)
      pa_mainloop_poll(loop)
      pa_mainloop_dispatch(loop)
    }
    return true
  }

  /// Waits for the server to carry an operation out.
  @discardableResult
  func finish(_ operation: OpaquePointer?) -> Bool {
    guard let operation else { return false }
    defer { pa_operation_unref(operation) }
    if !run(until: { pa_operation_get_state(operation) != PA_OPERATION_RUNNING }) {
      pa_operation_cancel(operation)
    }
    return pa_operation_get_state(operation) == PA_OPERATION_DONE
  }

  func send(_ operation: OpaquePointer?) { if let operation { pa_operation_unref(operation) } }

  /// Nil if the server did not answer.
  func devices(_ choice: DeviceChoice) -> [Device]? {
    devices = []
    let collect: pa_sink_info_cb_t = { _, info, _, pointer in
      guard let info = info?.pointee else { return }
      var device = Device(
        name: String(cString: info.name), label: String(cString: info.description ?? info.name),
        index: info.index)
      let ports = (0..<Int(info.n_ports)).compactMap { info.ports[$0]?.pointee }
      device.activePort = info.active_port.map { String(cString: $0.pointee.name) }
      device.unpluggedPorts = ports.filter { $0.available == PA_PORT_AVAILABLE_NO.rawValue }.map {
        String(cString: $0.name)
      }
      PulseConnection.from(pointer)?.devices.append(device)
    }
    guard isReady else { return nil }
    let operation =
      switch choice {
      case .all: pa_context_get_sink_info_list(context, collect, pointer)
      case .numbered(let index): pa_context_get_sink_info_by_index(context, index, collect, pointer)
      case .named(let name): pa_context_get_sink_info_by_name(context, name, collect, pointer)
      }
    return finish(operation) ? devices : nil
  }

  func level(ofStream index: UInt32) -> (volume: Int, isMuted: Bool)? {
    streamLevel = nil
    let collect: pa_sink_input_info_cb_t = { _, info, _, pointer in
      guard var info = info?.pointee else { return }
      PulseConnection.from(pointer)?.streamLevel = (
        Int((Double(pa_cvolume_max(&info.volume)) / 655.36).rounded()), info.mute != 0
      )
    }
    finish(pa_context_get_sink_input_info(context, index, collect, pointer))
    return streamLevel
  }

  private var pointer: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }
  private static func from(_ pointer: UnsafeMutableRawPointer?) -> PulseConnection? {
    pointer.map { Unmanaged.fromOpaque($0).takeUnretainedValue() }
  }
}
