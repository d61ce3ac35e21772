import CCurl
import SegueCore
import SegueSystem

/// What a response's status and headers say.
struct HTTPResponse {
  /// No real file is this large, and sums of smaller sizes cannot overflow.
  private static let plausibleSizes: Range<Int> = 0..<(1 << 50)
  private static let partialContent: Int = 206
  private static let rangeNotSatisfiable: Int = 416
  private static let tooManyRequests: Int = 429

  /// Where it has come from, after any redirects.
  let address: WebAddress
  let status: Int
  let validator: Validator?
  /// In lower case and without its parameters. Empty if none is stated.
  let contentType: String
  /// Where in the file the body starts.
  let start: Int
  /// The size of the whole file, if the server knows it.
  let totalLength: Int?
  /// Whether it has a header of Icecast's. A file may have those too.
  let isFromStation: Bool
  /// Whether it is a radio station's stream, with no end and no way back.
  let isBroadcast: Bool
  let stationName: String?
  /// How many bytes of a broadcast's sound lie between its titles, if it has any.
  let titleInterval: Int?
  /// Where it redirects to, which may be relative to its own address.
  let redirect: String?
  /// How long the server wants to be left alone, in seconds.
  let retryAfter: Int?
  /// Whether a server that rations its requests will take no more for now.
  let isRationUsed: Bool
  /// In how many seconds it will again.
  let secondsToNextRation: Double?

  /// Reads the response whose headers have just come.
  init(latestOf curl: OpaquePointer, from address: WebAddress) {
    let headers = Headers(curl: curl)
    self.address = address
    status = segue_curl_status(curl)
    validator = headers.validator
    retryAfter = headers.retryAfter
    isRationUsed = status == Self.tooManyRequests || headers["X-RateLimit-Remaining"] == "0"
    secondsToNextRation = headers["X-RateLimit-Reset-In"].flatMap(Wording.seconds)
    redirect = (300..<400).contains(status) ? headers["Location"] : nil
    contentType = (headers["Content-Type"] ?? "").prefix { $0 != ";" }.trimmed.lowercased()

    let bodyLength = headers["Content-Length"]
    // As in `bytes 0-99/1000`. A star stands for a total, or a range, that there is not.
    let range = headers["Content-Range"]?.cut(at: "/")
    if status == Self.partialContent || status == Self.rangeNotSatisfiable {
      start = range?.before.split { !$0.isNumber }.first.flatMap { Self.size(String($0)) } ?? 0
      totalLength = range.flatMap { Self.size($0.after) }
    } else {
      start = 0
      totalLength = bodyLength.flatMap(Self.size)
    }

    let interval = headers["Icy-MetaInt"]
    isFromStation = segue_curl_has_header_starting(curl, "Icy-")
    isBroadcast = interval != nil || (isFromStation && bodyLength == nil)
    titleInterval = interval.flatMap { Int($0) }
    stationName = headers.bytes("Icy-Name").flatMap { TagRepair.text(of: $0).tidied }
  }

  /// Whether the body is the range that was asked for, rather than the whole file.
  var isPartial: Bool { status == Self.partialContent }
  /// Whether another response will follow.
  var isInterim: Bool { status < 200 || redirect != nil }

  /// Throws an `Interruption` if the server may do better later, a `RangeRefusal` if the file ends
  /// before the range, and otherwise a `Failure`.
  func requireSuccess() throws {
    let answer = "The server answered \(status)"
    switch status {
    case ..<300: return
    case 401: throw Failure("\(answer) Unauthorized", kind: .login)
    case 403: throw Failure("\(answer) Forbidden", kind: .network)
    case 404: throw Failure("\(answer) Not Found", kind: .notFound)
    case 410: throw Failure("\(answer) Gone", kind: .network)
    case Self.rangeNotSatisfiable: throw RangeRefusal(totalLength: totalLength)
    // The request took too long, there were too many, or the server is in trouble. 501 alone is no
    // trouble: it means "not implemented".
    case 408, Self.tooManyRequests, 500, 502...: throw try interruption(answer)
    default: throw Failure(answer, kind: .network)
    }
  }

  private func interruption(_ answer: String) throws -> Interruption {
    guard let retryAfter else { return Interruption(reason: answer) }
    let seconds = Double(retryAfter)
    guard seconds <= Limits.retryAfterSeconds else {
      let wait = Wording.span(min(seconds, Limits.seconds))
      throw Failure("\(answer), and asks to be tried again in \(wait)", kind: .network)
    }
    return Interruption(reason: answer, retryAfter: seconds)
  }

  private static func size(_ text: String) -> Int? {
    guard let size = Int(text), plausibleSizes.contains(size) else { return nil }
    return size
  }
}

/// The headers of the response that has just come.
private struct Headers {
  /// A file that was changed this shortly before the answer may merely be stamped with the time.
  private static let secondsOfJustNow: Int = 2

  let curl: OpaquePointer

  subscript(name: String) -> String? {
    bytes(name).map { String(decoding: $0, as: UTF8.self).trimmed }
  }

  func bytes(_ name: String) -> [UInt8]? {
    segue_curl_header(curl, name).map { FilePath(cString: $0).bytes }
  }

  var validator: Validator? {
    if let tag = self["ETag"] { return Validator(tag) }
    guard let text = self["Last-Modified"] else { return nil }
    guard let modified = date("Last-Modified") else { return Validator(text) }
    return Validator(text, isDoubtful: now - modified <= Self.secondsOfJustNow)
  }

  /// It is given in seconds, or as a date.
  var retryAfter: Int? {
    let seconds = self["Retry-After"].flatMap { Int($0) } ?? date("Retry-After").map { $0 - now }
    return seconds.map { max(0, $0) }
  }

  /// By the server's clock, if it tells the time.
  private var now: Int { date("Date") ?? Clock.date }

  private func date(_ name: String) -> Int? {
    guard let date = self[name].map({ segue_curl_date($0) }), date >= 0 else { return nil }
    return date
  }
}
