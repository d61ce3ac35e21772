import SegueCore

/// Says where a song's fields are stored. A few have columns in `songs`, since lists are grouped
/// and sorted by them. All others are rows of `song_fields`, so a new field needs no migration.
enum SongFields {
  struct Column: Sendable {
    let field: Field
    let name: StaticString
  }

  /// In the order of the field table, in which tags are quickest to fill.
  static let columns: [Column] = [
    Column(field: .title, name: "title"),
    Column(field: .artist, name: "artists"),
    Column(field: .album, name: "album"),
    Column(field: .albumArtist, name: "album_artist"),
    Column(field: .year, name: "year"),
    Column(field: .track, name: "track"),
    Column(field: .disc, name: "disc"),
    Column(field: .genre, name: "genre"),
    Column(field: .rating, name: "rating"),
    Column(field: .titleSort, name: "title_sort"),
  ]

  /// The fields that are kept in `song_fields`.
  static let others: [Field] = Field.all.filter { column(of: $0) == nil }

  /// Stands between several values in one column. No tag holds a control character.
  private static let separator: Unicode.Scalar = "\u{1F}"

  static func column(of field: Field) -> StaticString? {
    columns.first { $0.field == field }?.name
  }

  /// What a field's column holds. SQLite turns the digits of a number into the number.
  static func cell(of field: Field, in tags: Tags) -> String? {
    guard field.isSeveral, tags.hasSeveralValues(of: field) else { return tags.value(of: field) }
    return tags.values(of: field).joined(separator: String(separator)).nonEmpty
  }

  static func guessedCell(of tags: Tags) -> String? {
    tags.guessed.isEmpty ? nil : tags.guessed.map(\.name).sorted().joined(separator: " ")
  }

  /// The fields that have columns.
  static func tags(in row: ResultRow) -> Tags {
    var tags = Tags()
    for column in columns {
      guard let cell: String = row[column.name] else { continue }
      if column.field.isSeveral, cell.unicodeScalars.contains(separator) {
        tags.set(cell.split(separator: Character(separator)).map(String.init), for: column.field)
      } else {
        tags.set(cell, for: column.field)
      }
    }
    if let guessed: String = row["guessed"] {
      tags.guessed = Set(guessed.split(separator: " ").compactMap { Field.stored(as: String($0)) })
    }
    return tags
  }
}

/// A row of `song_fields`, but for its song.
struct FieldValue: Sendable {
  let field: Field
  let position: Int
  let value: String
  let words: [UInt8]

  /// The values of the fields that have no column.
  static func all(in tags: Tags) -> [FieldValue] {
    var all: [FieldValue] = []
    for field in tags.fields where SongFields.others.contains(field) {
      for (position, value) in tags.values(of: field).enumerated() {
        all.append(
          FieldValue(field: field, position: position, value: value, words: words(of: value)))
      }
    }
    return all
  }

  /// A value folded, with a space at each end so that every word has one on both sides.
  static func words(of value: String) -> [UInt8] {
    [FoldedText.space] + FoldedText(value).indexed + [FoldedText.space]
  }
}
