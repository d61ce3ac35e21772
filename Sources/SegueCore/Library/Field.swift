/// A tag that Segue knows, such as the title. Everything about it is in its row of `Field.table`.
package struct Field: Hashable, Sendable {
  package enum Kind: Sendable {
    case text
    /// A whole number above zero, kept as its decimal digits.
    case number
    /// Kept as `Field.flagValue` when set, and absent when not.
    case flag
    /// Kept as the text of `Stars`.
    case stars
  }

  /// How the song table shows a field.
  package struct Column: Equatable, Sendable {
    package enum Width: Equatable, Sendable {
      /// Words, which get this share of the width where not all fit.
      case share(Int)
      case figures
      /// A figure that stands before the words.
      case rowNumber
    }

    package let heading: String
    package let width: Width
    /// A narrower table leaves the column out.
    package let minimumTableWidth: Int
  }

  /// A row of the table. The properties of `Field` say what each part means.
  struct Row: Sendable {
    var name: String
    var kind: Kind = .text
    var isSeveral: Bool = false
    var isEditable: Bool = false
    var isRequired: Bool = false
    var isSearched: Bool = false
    var filterWord: String?
    var jsonKey: String?
    var jsonListKey: String?
    var column: Column?
    var sortField: String?
    var namesField: String?
    var notation: TagNotation = .plain
    var keys: TagKeys
  }

  /// Its position in `Field.all`. It can differ between versions, so store `name` instead.
  package let index: Int

  /// What the database stores and what is typed after `--set`. It never changes.
  package var name: String { Self.table[index].name }
  package var label: String { name.replacing("_", with: " ").capitalized }
  package var kind: Kind { Self.table[index].kind }
  /// Whether a song can have more than one value.
  package var isSeveral: Bool { Self.table[index].isSeveral }
  package var isEditable: Bool { Self.table[index].isEditable }
  /// Whether an edit that clears it is refused.
  package var isRequired: Bool { Self.table[index].isRequired }
  /// Whether the plain words of a search find it.
  package var isSearched: Bool { Self.table[index].isSearched }
  /// The word before the colon in a search such as `artist:bach`.
  package var filterWord: String? { Self.table[index].filterWord }
  /// The key of its value in JSON. Several values are one line of text there.
  package var jsonKey: String? { Self.table[index].jsonKey }
  /// The key of the list of its values.
  package var jsonListKey: String? { Self.table[index].jsonListKey }
  package var column: Column? { Self.table[index].column }
  /// The field that says how this one sorts.
  package var sortField: Field? { Self.table[index].sortField.map(Self.row(named:)) }
  /// The field that lists one by one the people whom this one joins for show, as in "A & B".
  package var namesField: Field? { Self.table[index].namesField.map(Self.row(named:)) }
  /// The fields that an edit of this one makes stale, and so clears.
  package var dependents: [Field] { [sortField, namesField].compactMap(\.self) }
  /// How files write its value.
  package var notation: TagNotation { Self.table[index].notation }
  /// What each format of tag calls it.
  package var keys: TagKeys { Self.table[index].keys }
}

// MARK: - Finding a field

extension Field {
  /// In the order of the table.
  package static let all: [Field] = table.indices.map { Field(index: $0) }
  package static let editable: [Field] = all.filter(\.isEditable)

  // A field needs a constant only if some rule is about that very field.
  package static let title: Field = row(named: "title")
  package static let artist: Field = row(named: "artist")
  package static let album: Field = row(named: "album")
  package static let albumArtist: Field = row(named: "album_artist")
  package static let year: Field = row(named: "year")
  package static let track: Field = row(named: "track")
  package static let disc: Field = row(named: "disc")
  package static let genre: Field = row(named: "genre")
  package static let composer: Field = row(named: "composer")
  package static let conductor: Field = row(named: "conductor")
  package static let performer: Field = row(named: "performer")
  package static let work: Field = row(named: "work")
  package static let movement: Field = row(named: "movement")
  package static let movementNumber: Field = row(named: "movement_number")
  package static let rating: Field = row(named: "rating")
  package static let label: Field = row(named: "label")
  package static let comment: Field = row(named: "comment")
  package static let edition: Field = row(named: "edition")
  package static let releaseID: Field = row(named: "release_id")
  package static let artistNames: Field = row(named: "artist_names")
  package static let composerSort: Field = row(named: "composer_sort")
  package static let compilation: Field = row(named: "compilation")
  package static let titleSort: Field = row(named: "title_sort")
  package static let artistSort: Field = row(named: "artist_sort")
  package static let albumSort: Field = row(named: "album_sort")
  package static let albumArtistSort: Field = row(named: "album_artist_sort")

  /// The field with exactly this name.
  package static func stored(as name: String) -> Field? {
    all.first { $0.name == name }
  }

  /// The editable field that a listener means. Only letters count, in either case, and a field
  /// with several values also answers to its plural.
  package static func editable(named typed: String) -> Field? {
    let letters = typed.lowercased().filter(\.isLetter)
    return editable.first { field in
      let singular = field.name.filter(\.isLetter)
      return letters == singular || (field.isSeveral && letters == singular + "s")
    }
  }

  /// Like `editable(named:)`, with a failure that lists the fields.
  package init(named typed: String) throws {
    guard let meant = Self.editable(named: typed) else {
      let names = Self.editable.map(\.name).joined(separator: ", ")
      throw Failure.usage("There is no field \"\(typed)\". The fields are \(names).")
    }
    self = meant
  }

  private static func row(named name: String) -> Field {
    guard let field = stored(as: name) else {
      preconditionFailure("The field table has no row named \(name)")
    }
    return field
  }
}

// MARK: - Typed values

extension Field {
  package static let flagValue: String = "1"
  static let typedNumbers: ClosedRange<Int> = 1...9999

  /// What a listener typed, as it will be stored. Empty text clears the field.
  package func validated(_ typed: String) throws -> String {
    guard typed.unicodeScalars.count <= Limits.tagCharacters else {
      let limit = Wording.number(Limits.tagCharacters)
      throw Failure.usage("\(label) is longer than \(limit) characters")
    }
    guard let value = typed.tidied else {
      if isRequired { throw Failure.usage("A song needs a \(label.lowercased())") }
      return ""
    }
    switch kind {
    case .text:
      return value
    case .number:
      guard let number = Int(value), Self.typedNumbers.contains(number) else {
        let range = "\(Self.typedNumbers.lowerBound) to \(Self.typedNumbers.upperBound)"
        throw Failure.usage("\(label) must be a number from \(range), not \"\(value)\"")
      }
      return String(number)
    case .flag:
      guard value == Self.flagValue else {
        throw Failure.usage("\(label) must be \(Self.flagValue) or empty, not \"\(value)\"")
      }
      return value
    case .stars:
      return try Stars(typed: value)?.text ?? ""
    }
  }

  /// The values in the text of an edit, where semicolons separate several.
  package func values(in text: String) -> [String] {
    guard isSeveral else { return text.isEmpty ? [] : [text] }
    return text.split(separator: ";").compactMap(\.trimmed.nonEmpty)
  }
}

extension Field: CustomStringConvertible {
  package var description: String { name }
}
