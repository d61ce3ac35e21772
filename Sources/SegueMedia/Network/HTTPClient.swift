import CCurl
import SegueCore
import SegueSystem

/// One connection's worth of libcurl. It belongs to one thread.
package final class HTTPClient {
  struct Response {
    var status: Int = 0
    var headers: [String: String] = [:]

    /// Names the version of the file.
    var validator: String? { headers["etag"] ?? headers["last-modified"] }
    var isBroadcast: Bool {
      headers["icy-metaint"] != nil
        || (headers["content-length"] == nil && headers.keys.contains { $0.hasPrefix("icy-") })
    }
    /// Where in the file the body starts.
    var start: Int { status == 206 ? rangeNumbers.first ?? 0 : 0 }
    var totalLength: Int? {
      status == 206 ? rangeNumbers[safe: 2] : headers["content-length"].flatMap(Self.size)
    }

    private var rangeNumbers: [Int] {
      (headers["content-range"] ?? "").split { !$0.isNumber }.compactMap(Self.size)
    }
    private static func size(_ text: some StringProtocol) -> Int? {
      Int(text).flatMap { (0..<(1 << 50)).contains($0) ? $0 : nil }
    }
  }

  /// A fault that trying again may get past.
  struct Interruption: Error {
    let reason: String
  }

  private final class Transfer {
    var response: Response = Response()
    var error: (any Error)?
    var lastActivity: Double = Clock.now
    var header: (String) throws -> Void = { _ in }
    var body: ([UInt8]) throws -> Void = { _ in }
    var pulse: () throws -> Void = {}

    static func run(_ pointer: UnsafeMutableRawPointer?, _ step: (Transfer) throws -> Void) -> Bool
    {
      guard let transfer = pointer.map({ Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() })
      else {
        return false
      }
      do { try step(transfer) } catch { transfer.error = transfer.error ?? error }
      return transfer.error == nil
    }
  }

  private let handle: OpaquePointer

  package init() throws {
    guard let opened = segue_curl_open("Segue/\(segueVersion)") else {
      throw Failure("URLs need libcurl. Install the package libcurl4.", kind: .network)
    }
    handle = opened
  }

  deinit { segue_curl_close(handle) }

  /// A whole small file.
  package func contents(of url: FilePath, limit: Int) throws -> [UInt8] {
    var all: [UInt8] = []
    do {
      try fetch(url, stallSeconds: 10) { _ in
      } onBody: { bytes in
        all += bytes
        if all.count > limit {
          throw Failure("It is larger than the limit of \(limit >> 20) MiB", kind: .unsupported)
        }
      }
    } catch let interruption as Interruption {
      throw Failure(interruption.reason, kind: .network)
    }
    return all
  }

  /// Throws an `Interruption`, a `Failure` that will not pass, or whatever a closure threw to stop it.
  func fetch(
    _ url: FilePath, range: String? = nil, headersOnly: Bool = false, stallSeconds: Double,
    pulse: @escaping () throws -> Void = {},
    onResponse: @escaping (Response) throws -> Void, onBody: @escaping ([UInt8]) throws -> Void
  ) throws {
    let transfer = Transfer()
    transfer.header = { [unowned transfer] line in
      if line.hasPrefix("HTTP/") || line.hasPrefix("ICY ") {
        transfer.response = Response(
          status: line.split(separator: " ")[safe: 1].flatMap { Int($0) } ?? 0)
      } else if let (name, value) = line.cut(at: ":") {
        transfer.response.headers[name.lowercased()] = value
      } else if line.isEmpty, case let status = transfer.response.status, status >= 200,
        status / 100 != 3 || transfer.response.headers["location"] == nil
      {
        if status >= 500 && status != 501 || status == 408 || status == 429 {
          throw Interruption(reason: "The server answered \(status)")
        }
        let meanings = [401: "Unauthorized", 403: "Forbidden", 404: "Not Found", 410: "Gone"]
        guard status < 300 else {
          throw Failure(
            "The server answered \(status) \(meanings[status] ?? "")".trimmed,
            kind: status == 404 ? .notFound : .network)
        }
        try onResponse(transfer.response)
      }
      transfer.lastActivity = Clock.now
    }
    transfer.body = { [unowned transfer] in
      try onBody($0)
      transfer.lastActivity = Clock.now
    }
    transfer.pulse = { [unowned transfer] in
      try pulse()
      if Clock.now - transfer.lastActivity > stallSeconds {
        throw Interruption(reason: "The server stopped answering")
      }
    }
    let listener = segue_curl_listener(
      context: Unmanaged.passUnretained(transfer).toOpaque(),
      header: { context, line, size in
        Transfer.run(context) {
          try $0.header(
            String(decoding: UnsafeRawBufferPointer(start: line, count: size), as: UTF8.self)
              .trimmed)
        }
      },
      body: { context, bytes, size in
        Transfer.run(context) {
          try $0.body(Array(UnsafeRawBufferPointer(start: bytes, count: size)))
        }
      },
      pulse: { Transfer.run($0) { try $0.pulse() } })
    var text: UnsafePointer<CChar>?
    let result = segue_curl_fetch(
      handle, url.text.replacing(" ", with: "%20"), range, headersOnly, listener, &text)
    if let error = transfer.error { throw error }
    let reason = text.map { String(cString: $0) } ?? ""
    switch result {
    case segue_curl_done: return
    case segue_curl_bad_certificate:
      throw Failure("The server's certificate is not trusted", kind: .network)
    case segue_curl_forbidden_protocol:
      throw Failure(
        "The server redirected to, or spoke, something other than http or https", kind: .network)
    case segue_curl_lasting_fault: throw Failure(reason, kind: .network)
    default: throw Interruption(reason: reason)
    }
  }
}
