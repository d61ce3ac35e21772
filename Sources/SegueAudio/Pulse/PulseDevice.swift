import CPulse

/// One of the sound server's output devices, as it was when asked about.
package struct PulseDevice: Equatable, Sendable {
  package let name: String
  /// What people know it by.
  package let label: String
  let index: UInt32
  /// A port is a socket or a built-in speaker.
  let activePort: String?
  let unpluggedPorts: [String]

  init(_ info: pa_sink_info) {
    name = String(cString: info.name)
    label = String(cString: info.description ?? info.name)
    index = info.index
    activePort = info.active_port.map { String(cString: $0.pointee.name) }
    let ports = (0..<Int(info.n_ports)).compactMap { info.ports[$0]?.pointee }
    let unplugged = ports.filter { $0.available == PA_PORT_AVAILABLE_NO.rawValue }
    unpluggedPorts = unplugged.map { String(cString: $0.name) }
  }

  /// Whether it is the dummy that both servers offer until they have found a real device.
  var isStandIn: Bool { name == "auto_null" }

  /// Whether it has switched away from a socket because the plug was pulled.
  func hasLost(port: String?) -> Bool {
    guard let port else { return false }
    return activePort != port && unpluggedPorts.contains(port)
  }
}
