import SegueCore

/// The fields of a message, as a channel carries them. The first names the kind of message.
///
/// Launchers and players of different releases meet after an upgrade, so the fields of a released
/// message never change.
typealias MessageFields = [[UInt8]]

extension MessageFields {
  init(texts: String...) { self = texts.map { [UInt8]($0.utf8) } }
}

/// Takes a message's fields from the front. Those that are missing read as empty.
struct FieldReader {
  private var rest: ArraySlice<[UInt8]>

  init(_ fields: MessageFields) { rest = fields[...] }

  var isAtEnd: Bool { rest.isEmpty }

  mutating func text() -> String { String(decoding: rest.popFirst() ?? [], as: UTF8.self) }

  /// A folder that is missing is the root.
  mutating func folder() -> FilePath {
    guard let bytes = rest.popFirst() else { return "/" }
    return FilePath(bytes: bytes)
  }

  mutating func remainingWords() -> [CommandWord] {
    defer { rest = [] }
    return rest.map(CommandWord.init(bytes:))
  }
}
