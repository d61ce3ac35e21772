import CCurl
import Glibc
import SegueCore

extension WebAddress {
  /// The address that `reference` means in a document at this one. Nil if that is not on the web,
  /// so that a server can never lead to a local file.
  ///
  /// Spaces, accents and escapes stay as they were spelled, since the spelling is what a song and
  /// its cached stream are known by.
  package func resolving(_ reference: [UInt8]) throws -> WebAddress? {
    if let absolute = WebAddress(bytes: reference) { return absolute }
    if reference.has("//") {
      let scheme = bytes.prefix { $0 != UInt8(ascii: "/") }
      return WebAddress(bytes: scheme + reference)
    }
    try Libcurl.load()
    guard let resolved = segue_curl_resolve(Self.shielded(bytes), Self.shielded(reference)) else {
      return nil
    }
    defer { free(resolved) }
    return WebAddress(bytes: URLSyntax.percentDecoded(Array(String(cString: resolved).utf8)))
  }

  /// Its text for a request. libcurl escapes all that needs it, except spaces, which it refuses.
  var textForRequest: String {
    String(decoding: bytes, as: UTF8.self).replacing(" ", with: "%20")
  }

  /// Escapes what libcurl would respell, in such a way that decoding once brings it back.
  private static func shielded(_ bytes: [UInt8]) -> String {
    let printable = UInt8(ascii: "!")...UInt8(ascii: "~")
    return URLSyntax.percentEncoded(bytes) { printable.contains($0) && $0 != UInt8(ascii: "%") }
  }
}
