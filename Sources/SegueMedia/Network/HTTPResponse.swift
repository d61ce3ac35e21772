import CCurl
import SegueCore

/// What a response's status and headers say.
struct HTTPResponse {
  /// No real file is this large, and sums of smaller sizes cannot overflow.
  private static let plausibleSizes: Range<Int> = 0..<(1 << 50)
  private static let partialContent: Int = 206

  let status: Int
  /// Names the version of the file.
  let validator: String?
  /// Where in the file the body starts.
  let start: Int
  /// The size of the whole file, if the server knows it.
  let totalLength: Int?
  /// Whether it is a radio station's stream, with no end and no way back.
  let isBroadcast: Bool
  /// How many bytes of a broadcast's sound lie between its titles, if it has any.
  let titleInterval: Int?
  /// Whether another response will follow, as after a redirect.
  let isInterim: Bool

  /// Reads the response whose headers have just come.
  init(latestOf curl: OpaquePointer) {
    func header(_ name: String) -> String? {
      segue_curl_header(curl, name).map { String(cString: $0).trimmed }
    }
    status = segue_curl_status(curl)
    validator = header("ETag") ?? header("Last-Modified")

    let bodyLength = header("Content-Length")
    if status == Self.partialContent {
      // As in `bytes 0-99/1000`: the first byte, the last, and the total, which may be a star.
      let words = (header("Content-Range") ?? "").split { !$0.isNumber }
      let numbers = words.compactMap { Self.size(String($0)) }
      start = numbers.first ?? 0
      totalLength = numbers[safe: 2]
    } else {
      start = 0
      totalLength = bodyLength.flatMap(Self.size)
    }

    let interval = header("Icy-MetaInt")
    let isFromStation = segue_curl_has_header_starting(curl, "Icy-")
    isBroadcast = interval != nil || (isFromStation && bodyLength == nil)
    titleInterval = interval.flatMap { Int($0) }

    let isRedirect = (300..<400).contains(status) && header("Location") != nil
    isInterim = status < 200 || isRedirect
  }

  /// Whether the body is the range that was asked for, rather than the whole file.
  var isPartial: Bool { status == Self.partialContent }

  /// Throws an `Interruption` if the server may do better later, and a `Failure` if it will not.
  func requireSuccess() throws {
    let answer = "The server answered \(status)"
    switch status {
    case ..<300: return
    case 401: throw Failure("\(answer) Unauthorized", kind: .network)
    case 403: throw Failure("\(answer) Forbidden", kind: .network)
    case 404: throw Failure("\(answer) Not Found", kind: .notFound)
    case 410: throw Failure("\(answer) Gone", kind: .network)
    // The request took too long, there were too many, or the server is in trouble. 501 alone is no
    // trouble: it means "not implemented".
    case 408, 429, 500, 502...: throw Interruption(reason: answer)
    default: throw Failure(answer, kind: .network)
    }
  }

  private static func size(_ text: String) -> Int? {
    guard let size = Int(text), plausibleSizes.contains(size) else { return nil }
    return size
  }
}
