import SegueCore

/// Reads a server's answer as it comes, and keeps none of its bytes.
final class ReplyReader {
  private let limit: Int
  private var size: Int = 0
  private var reply: SubsonicReply = SubsonicReply()
  private var xml: XMLReader?
  private var hasMetServer: Bool { xml?.rootName == SubsonicReply.rootName }

  init(limit: Int, visit: @escaping SubsonicClient.Visitor) throws {
    self.limit = limit
    xml = try XMLReader { [unowned self] element in
      reply.note(element)
      try visit(element)
    }
  }

  /// Whether the start of what should be sound or a picture is that of XML or JSON.
  static func isMarkup(_ head: [UInt8]) -> Bool {
    let start = head.prefix(WebPlaylist.headSize).drop { $0 <= UInt8(ascii: " ") }
    return start.has("<?xml") || start.has("<subsonic") || start.has("{\"")
  }

  func read(_ bytes: [UInt8]) throws {
    size += bytes.count
    guard size <= limit else { throw Failure.overLimit("The server's answer", bytes: limit) }
    // Some servers pass on control characters from tags, which XML does not allow.
    let space = UInt8(ascii: " ")
    let text = bytes.map { $0 < space && $0 != UInt8(ascii: "\n") ? space : $0 }
    try explainingDamage { try xml?.read(text, isLast: false) }
  }

  func finish() throws -> SubsonicReply {
    guard size > 0 else { throw Failure("The server answered with nothing", kind: .network) }
    try explainingDamage { try xml?.read([], isLast: true) }
    guard hasMetServer else { throw Failure.notSubsonic }
    return reply
  }

  private func explainingDamage(_ read: () throws -> Void) throws {
    do {
      try read()
    } catch let failure as Failure where failure.kind == .unsupported {
      throw hasMetServer ? failure.about("The server's answer is malformed") : .notSubsonic
    }
  }
}

extension Failure {
  static let notSubsonic: Failure = Failure(
    "What answers there is not a Subsonic server. Check the address", kind: .network)
}
