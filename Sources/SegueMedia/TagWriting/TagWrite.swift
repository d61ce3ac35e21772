import SegueCore

/// What is to be written to a file's tags.
package enum TagWrite: Equatable, Sendable {
  case edits(TagEdits)
  /// Takes an earlier write back.
  case restoring(FieldState)

  /// The editable fields that it changes.
  package var fields: [Field] {
    switch self {
    case .edits(let edits): Array(edits.keys)
    case .restoring(let state): Field.editable.filter { state.values[$0] != nil }
    }
  }
}

/// What a file says in some fields.
package struct FieldState: Equatable, Sendable {
  /// In the file's own notation. No values means that the field is absent.
  var values: [Field: [String]] = [:]
  /// The very entries, if the file once had them. The values serve for tags that are new since.
  var entries: [TagID: EntriesByPosition] = [:]

  var fields: Set<Field> { Set(values.keys) }

  /// In the order of the field table, so that the same write always gives the same file.
  var orderedValues: [(field: Field, values: [String])] {
    Field.all.compactMap { field in values[field].map { (field: field, values: $0) } }
  }
}

extension FieldState {
  /// What some edits come to in a file that says `old`.
  init(_ edits: TagEdits, over old: RawTags, at path: FilePath) {
    let understood = old.tags(of: path)
    for (field, text) in edits {
      let stated = old.texts(editedBy: field)
      let isUnchanged = !stated.isEmpty && understood[field] == text
      // A whole date, or a track written "03", says more than the number that it is set to again.
      if isUnchanged, field.kind == .number { continue }
      values[field] = Self.values(in: text, for: field, replacing: stated)
      if !isUnchanged, let sortField = field.sortField, edits[sortField] == nil {
        values[sortField] = []
      }
    }
  }

  private static func values(
    in text: String, for field: Field, replacing old: [String]
  ) -> [String] {
    // "3/12" keeps its total.
    if field.notation == .position, !text.isEmpty, let total = old.first?.cut(at: "/")?.after {
      return ["\(text)/\(total)"]
    }
    return field.values(in: text.trimmed)
  }
}
