import SegueCore

/// A playlist as a server sent it.
package struct WebPlaylist {
  /// The request was stopped because the answer is plainly something else.
  private struct NoPlaylist: Error {}

  private static let contentTypes: Set<String> = [
    "application/mpegurl", "application/pls", "application/pls+xml",
    "application/vnd.apple.mpegurl", "application/vnd.ms-wpl", "application/x-mpegurl",
    "application/xspf+xml", "audio/mpegurl", "audio/scpls", "audio/x-mpegurl", "audio/x-scpls",
  ]
  private static let openings: [String] = ["#extm3u", "[playlist]"]
  private static let preamble: [UInt8] = Array(" \t\n\r\u{FEFF}".utf8)
  /// Enough of the start to tell a playlist by.
  package static let headSize: Int = 64

  /// Where it came from after any redirects, which is what its entries are relative to.
  package let address: WebAddress
  let bytes: [UInt8]

  package var isHLS: Bool { HLSPlaylist.isOne(bytes) }

  package func items() throws -> PlaylistFile.Items { try PlaylistFile.parse(bytes) }

  /// Whether some bytes begin as only a playlist does.
  package static func begins(_ bytes: [UInt8]) -> Bool {
    let head = bytes.prefix(headSize).drop(while: preamble.contains).map(\.asciiLowercased)
    return openings.contains { head.starts(with: $0.utf8) }
  }

  /// Nil for what neither its name, its type nor its first line shows to be a playlist, and for
  /// sound under a playlist's name. It hangs up as soon as that is known. One that `isPresumed`
  /// to be a playlist counts as named so.
  package static func fetch(
    _ address: WebAddress,
    isPresumed: Bool = false,
    stallSeconds: Double = NetworkOptions().stallSeconds,
    onPulse: @escaping () throws -> Void = {}
  ) throws -> WebPlaylist? {
    var origin = address
    var isCalledPlaylist = isPresumed || PlaylistFile.hasPlaylistExtension(.web(origin))
    let body = LimitedBody(limit: Limits.playlistBytes, subject: "It")

    let judge: (HTTPResponse) throws -> Void = { response in
      if response.isBroadcast { throw NoPlaylist() }
      origin = response.address
      if PlaylistFile.hasPlaylistExtension(.web(origin)) { isCalledPlaylist = true }
      if contentTypes.contains(response.contentType) { isCalledPlaylist = true }
    }
    let collect: ([UInt8]) throws -> Void = { more in
      let wasTooShortToTell = body.bytes.count < headSize
      try body.append(more)
      guard wasTooShortToTell, body.bytes.count >= headSize, !begins(body.bytes) else { return }
      guard isCalledPlaylist, !isSound(body.bytes) else { throw NoPlaylist() }
    }
    do {
      let handlers = HTTPHandlers(onResponse: judge, onBody: collect, onPulse: onPulse)
      let request = HTTPRequest(address: address, stallSeconds: stallSeconds)
      try HTTPClient().fetchDocument(request, handlers: handlers)
    } catch is NoPlaylist {
      return nil
    }
    guard isCalledPlaylist || begins(body.bytes) else { return nil }
    return WebPlaylist(address: origin, bytes: body.bytes)
  }

  /// Text has no such bytes, unless it is in UTF-16.
  private static func isSound(_ bytes: [UInt8]) -> Bool {
    let text = TextDecoding.decode(Array(bytes.prefix(headSize * 4)))
    return text.utf8.contains { $0 < UInt8(ascii: "\t") }
  }
}
