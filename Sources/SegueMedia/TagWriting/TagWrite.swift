import SegueCore

/// What is to be written to a file's tags.
package enum TagWrite: Equatable, Sendable {
  case edits(TagEdits)
  /// Takes an earlier write back.
  case restoring(FieldState)

  package var fields: [TagField] {
    switch self {
    case .edits(let edits): Array(edits.keys)
    case .restoring(let state): TagField.allCases.filter { state.keys.contains($0.key) }
    }
  }
}

/// What a file says in some fields.
package struct FieldState: Equatable, Sendable {
  /// No values means that the field is absent.
  var values: [RawTags.Key: [String]] = [:]
  /// The very entries, by tag and position, if the file once had them. The values serve for tags that are new since.
  var entries: [String: [Int: TagEntry]] = [:]

  var keys: Set<RawTags.Key> { Set(values.keys) }

  var orderedValues: [(key: RawTags.Key, values: [String])] {
    RawTags.Key.allCases.compactMap { key in values[key].map { (key, $0) } }
  }
}

extension FieldState {
  /// What some edits come to in a file that says `old`.
  init(_ edits: TagEdits, over old: RawTags, at path: FilePath) {
    let understood = old.tags(of: path)
    for (field, text) in edits {
      let stated = old.values(writtenAs: field.key)
      let isUnchanged = !stated.isEmpty && understood[field] == text
      // A whole date, or a track written "03", says more than the number that it is set to again.
      if isUnchanged, [.year, .track, .disc].contains(field) { continue }
      values[field.key] = Self.values(in: text, for: field, replacing: stated)
      if !isUnchanged, let sortKey = field.sortKey { values[sortKey] = [] }
    }
  }

  private static func values(in text: String, for field: TagField, replacing old: [String])
    -> [String]
  {
    // "3/12" keeps its total.
    if [.track, .disc].contains(field), !text.isEmpty, let total = old.first?.cut(at: "/")?.after {
      return ["\(text)/\(total)"]
    }
    return text.split { field == .artist && $0 == ";" }.compactMap(\.trimmed.nonEmpty)
  }
}

extension TagField {
  var key: RawTags.Key {
    switch self {
    case .title: .title
    case .artist: .artist
    case .album: .album
    case .albumArtist: .albumartist
    case .year: .date
    case .track: .tracknumber
    case .disc: .discnumber
    default: .genre
    }
  }

  /// The tag that says how the field sorts, and that a new value makes stale.
  fileprivate var sortKey: RawTags.Key? {
    switch self {
    case .title: .titlesort
    case .artist: .artistsort
    case .album: .albumsort
    case .albumArtist: .albumartistsort
    default: nil
    }
  }
}
