/// A column that the song table can have. Its raw value is its name in the config file.
package enum SongColumn: Hashable, CaseIterable, RawRepresentable, Sendable {
  /// A field whose row in the field table describes a column.
  case tag(Field)
  case plays
  case time

  /// As a table would have them: the number, then the names, then the figures.
  package static let allCases: [SongColumn] = {
    var numbers: [Field] = []
    var names: [Field] = []
    var figures: [Field] = []
    for field in Field.all {
      switch field.column?.width {
      case .rowNumber: numbers.append(field)
      case .share: names.append(field)
      case .figures: figures.append(field)
      case nil: break
      }
    }
    return (numbers + names + figures).map(SongColumn.tag) + [.plays, .time]
  }()

  package static let standard: [SongColumn] = [
    .tag(.title), .tag(.artist), .tag(.album), .tag(.year), .time,
  ]

  package init?(rawValue: String) {
    guard let column = Self.allCases.first(where: { $0.rawValue == rawValue }) else { return nil }
    self = column
  }

  package var rawValue: String {
    switch self {
    case .tag(let field): field.name
    case .plays: "plays"
    case .time: "time"
    }
  }
}
