import Glibc
import SegueCore
import SegueSystem

/// A web server on 127.0.0.1 that gives one file for every path, and can be made to misbehave.
final class LoopbackServer: Sendable {
  /// What goes wrong with one request.
  enum Fault {
    /// Answers with this status and no body.
    case status(Int)
    /// Hangs up after so many bytes of the body.
    case cut(after: Int)
    /// Goes silent after so many, until the client gives up.
    case stall(after: Int)
    /// Sends exactly this, and hangs up.
    case raw([UInt8])
  }

  struct Request: Equatable {
    let method: String
    let path: String
    let range: Range<Int>?
  }

  struct State {
    var file: [UInt8]
    var version: String? = "\"1\""
    var servesRanges: Bool = true
    var statesLength: Bool = true
    /// Hangs up on every request.
    var isDown: Bool = false
    /// Each request takes the first of these. A nil lets one pass.
    var faults: [Fault?] = []
    var requests: [Request] = []
    var sentBytes: Int = 0
  }

  let state: Monitor<State>
  private let listener: File
  private let port: UInt16

  init(serving file: [UInt8]) throws {
    Self.bypassProxy
    state = Monitor(State(file: file))
    listener = File(owning: socket(AF_INET, Channel.streamType, 0))
    port = try Self.listenOnFreePort(listener)
    Thread.detach("server") { [state, listener] in
      while case let descriptor = accept(listener.descriptor, nil, nil), descriptor >= 0 {
        let connection = Connection(socket: File(owning: descriptor), server: state)
        Thread.detach("connection") { connection.serve() }
      }
    }
  }

  deinit { shutdown(listener.descriptor, Int32(SHUT_RDWR)) }

  var requests: [Request] { state.current.requests }
  var sentBytes: Int { state.current.sentBytes }

  func address(_ path: String = "/song") -> WebAddress {
    guard let address = WebAddress("http://127.0.0.1:\(port)\(path)") else { preconditionFailure() }
    return address
  }

  /// libcurl would send even requests for this machine to a proxy that the environment names.
  private static let bypassProxy: Void = {
    let hasProxy = ["http_proxy", "all_proxy", "ALL_PROXY"].contains { Environment[$0] != nil }
    if hasProxy { setenv("no_proxy", "*", 1) }
  }()

  private static func listenOnFreePort(_ listener: File) throws -> UInt16 {
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)
    try withUnsafeMutablePointer(to: &address) { address in
      try address.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
        guard bind(listener.descriptor, address, size) == 0,
          listen(listener.descriptor, SOMAXCONN) == 0,
          getsockname(listener.descriptor, address, &size) == 0
        else { throw Failure.system("Cannot listen") }
      }
    }
    return UInt16(bigEndian: address.sin_port)
  }
}

/// One request and its answer.
private struct Connection {
  let socket: File
  let server: Monitor<LoopbackServer.State>

  func serve() {
    guard let request = readRequest() else { return }
    let (state, fault) = server.update { state in
      state.requests.append(request)
      let fault = state.faults.isEmpty ? nil : state.faults.removeFirst()
      return (state, fault)
    }
    if state.isDown { return }
    switch fault {
    case nil:
      answer(request, from: state, bodyLimit: .max)
    case .status(let status):
      sendHead(status: status, headers: ["Content-Length: 0"])
    case .cut(let count):
      answer(request, from: state, bodyLimit: count)
    case .stall(let count):
      answer(request, from: state, bodyLimit: count)
      _ = waitForInput([socket.descriptor], seconds: 30)
    case .raw(let bytes):
      send(bytes[...])
    }
  }

  private func answer(
    _ request: LoopbackServer.Request,
    from state: LoopbackServer.State,
    bodyLimit: Int
  ) {
    var status = 200
    var headers: [String] = []
    var body = state.file[...]
    if state.servesRanges, let asked = request.range {
      body = state.file[asked.clamped(to: state.file.indices)]
      status = 206
      let total = state.statesLength ? String(state.file.count) : "*"
      headers.append("content-range: bytes \(body.startIndex)-\(body.endIndex - 1)/\(total)")
    }
    if state.statesLength { headers.append("Content-Length: \(body.count)") }
    if let version = state.version { headers.append("etag:  \(version) ") }
    sendHead(status: status, headers: headers)
    guard request.method == "GET" else { return }
    let sent = body.prefix(bodyLimit)
    server.update { $0.sentBytes += sent.count }
    send(sent)
  }

  private func sendHead(status: Int, headers: [String]) {
    let lines = ["HTTP/1.1 \(status) Status", "Connection: close"] + headers + ["", ""]
    send(ArraySlice(lines.joined(separator: "\r\n").utf8))
  }

  /// The client may hang up at any time, which is its right.
  private func send(_ bytes: ArraySlice<UInt8>) {
    _ = bytes.withUnsafeBytes { bytes in
      Glibc.send(socket.descriptor, bytes.baseAddress, bytes.count, Int32(MSG_NOSIGNAL))
    }
  }

  private func readRequest() -> LoopbackServer.Request? {
    var head: [UInt8] = []
    while !head.suffix(4).elementsEqual("\r\n\r\n".utf8) {
      var byte: UInt8 = 0
      guard read(socket.descriptor, &byte, 1) == 1 else { return nil }
      head.append(byte)
    }
    let lines = String(decoding: head, as: UTF8.self).lines
    let words = lines[0].split(separator: " ").map(String.init)
    let range = lines.first { $0.hasPrefix("Range:") }.map { line in
      let numbers = line.split { !$0.isNumber }.compactMap { Int($0) }
      return numbers[0]..<(numbers[1] + 1)
    }
    return LoopbackServer.Request(method: words[0], path: words[1], range: range)
  }
}
