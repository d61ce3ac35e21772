import CCurl
import Glibc
import SegueCore

/// A network fault that trying again may get past.
struct Interruption: Error {
  let reason: String
  /// How long the server has asked to be left alone, in seconds.
  var retryAfter: Double?
}

/// The answer to a request for bytes past the end of a file.
struct RangeRefusal: Error, CustomStringConvertible {
  let totalLength: Int?

  var description: String { "The server answered 416 Range Not Satisfiable" }
}

struct HTTPRequest {
  enum Part {
    /// The bytes as they are stored.
    case whole
    /// A server may send the whole file all the same.
    case range(Range<Int>)
    case headers
    /// All of a text or a picture, which may travel compressed.
    case document
  }

  static let usualStallSeconds: Double = NetworkOptions().stallSeconds

  var address: WebAddress
  var part: Part = .document
  /// How long the server may send nothing before the request counts as interrupted.
  var stallSeconds: Double = usualStallSeconds
  var login: Login?
  /// The value of the header `Authorization`.
  var authorization: Secret?
  /// With it, the request is a POST.
  var json: JSON?

  func withCRequest(_ body: (segue_curl_request) -> segue_curl_result) -> segue_curl_result {
    var copies: [UnsafeMutablePointer<CChar>?] = []
    defer {
      for copy in copies { free(copy) }
    }
    func copy(_ text: String?) -> UnsafePointer<CChar>? {
      let copy = text.flatMap { strdup($0) }
      copies.append(copy)
      return UnsafePointer(copy)
    }

    var request = segue_curl_request()
    request.url = copy(address.textForRequest)
    request.authorization = copy(authorization.map { "Authorization: \($0.text)" })
    request.json = copy(json?.text)
    switch part {
    case .whole: break
    case .headers: request.headers_only = true
    case .document: request.may_be_compressed = true
    case .range(let range): request.range = copy("\(range.lowerBound)-\(range.upperBound - 1)")
    }
    return body(request)
  }
}
