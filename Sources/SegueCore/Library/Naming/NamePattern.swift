/// Says which tags a file's name holds, as in `{artist}/{album}/{track} - {title}`. Each slash goes
/// up by a folder, and `{_}` passes over some text.
package struct NamePattern: Equatable, Sendable {
  private enum Piece: Equatable, Sendable {
    case text(String)
    /// Nil is passed over.
    case field(Field?)
  }

  /// The ways that rippers and shops name files, the most telling first.
  package static let usual: [String] = [
    "{track} - {artist} - {title}",
    "{artist} - {album} - {track} - {title}",
    "{disc}-{track} {title}",
    "{track} - {title}",
    "{track}. {title}",
    "{track} {title}",
    "{artist} - {title}",
    "{artist}/{album}/{track} - {title}",
    "{artist}/{year} - {album}/{track} - {title}",
    "{title}",
  ]

  /// Those of each folder, and last those of the file.
  private let levels: [[Piece]]
  private let hasUnderscore: Bool

  package init(_ text: String) throws {
    guard text.unicodeScalars.dropFirst(Limits.patternCharacters).isEmpty else {
      throw Failure.usage("A pattern can be at most \(Limits.patternCharacters) characters long")
    }
    levels = try text.composed.split(separator: "/").map { try Self.pieces(of: $0.trimmed) }
    hasUnderscore = text.replacing("{_}", with: "").contains("_")
    guard !fields.isEmpty else {
      throw Failure.usage("A pattern names fields in braces, as in \"{track} - {title}\"")
    }
    guard fields.uniqued() == fields else {
      throw Failure.usage("A pattern can name each field only once")
    }
  }

  private var fields: [Field] {
    levels.joined().compactMap { piece in
      if case .field(let field) = piece { field } else { nil }
    }
  }

  private static func pieces(of level: String) throws -> [Piece] {
    var pieces: [Piece] = []
    var rest = level[...]
    while !rest.isEmpty {
      let text = rest.prefix { $0 != "{" }
      rest = rest[text.endIndex...]
      if !text.isEmpty { pieces.append(.text(String(text))) }
      guard !rest.isEmpty else { break }

      guard let end = rest.firstIndex(of: "}") else { throw Failure.usage("A { has no }") }
      if case .field(let before) = pieces.last, before?.kind != .number {
        throw Failure.usage("Put between two fields what sets them apart in the name")
      }
      let name = rest[..<end].dropFirst().trimmed
      pieces.append(.field(name == "_" ? nil : try Field(named: name)))
      rest = rest[end...].dropFirst()
    }
    return pieces
  }
}

// MARK: - Matching

extension NamePattern {
  /// Nil if the path is not of this pattern.
  package func tags(in path: FilePath) -> TagEdits? {
    let names = path.parent.components.map(\.tidiedName) + [path.titleFromName]
    guard names.count >= levels.count else { return nil }
    var tags: TagEdits = [:]
    for (pieces, name) in zip(levels, names.suffix(levels.count)) {
      let keepsUnderscores = hasUnderscore || name.contains(" ")
      let spaced = keepsUnderscores ? name : name.replacing("_", with: " ")
      guard Self.read(spaced[...], as: pieces, into: &tags) else { return nil }
    }
    return tags
  }

  private static func read(_ name: Substring, as pieces: [Piece], into tags: inout TagEdits) -> Bool
  {
    var rest = name
    for (index, piece) in pieces.enumerated() {
      switch piece {
      case .text(let text):
        guard rest.hasPrefix(text) else { return false }
        rest = rest.dropFirst(text.count)
      case .field(let field):
        let value = value(of: field, atStartOf: rest, before: pieces[(index + 1)...])
        guard let value, !value.trimmed.isEmpty else { return false }
        rest = rest[value.endIndex...]
        // A hidden track is numbered 0, which no edit can say.
        guard let field, field.kind != .number || Int(value) != 0 else { continue }
        do {
          tags[field] = try field.validated(String(value))
        } catch {
          return false
        }
      }
    }
    return rest.isEmpty
  }

  /// A number is its digits, less two if another number follows at once, as in "203". Other text
  /// ends where the pattern's next text first comes, or at the name's end if that text is the last.
  private static func value(
    of field: Field?, atStartOf name: Substring, before following: ArraySlice<Piece>
  ) -> Substring? {
    if field?.kind == .number {
      let digits = name.prefix(while: \.isDigit)
      guard case .field(let next?) = following.first, next.kind == .number else { return digits }
      return digits.dropLast(2)
    }
    guard case .text(let next) = following.first else { return name }
    if following.count == 1 { return name.dropLast(next.count) }
    return name.firstRange(of: next).map { name[..<$0.lowerBound] }
  }
}
