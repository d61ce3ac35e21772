import SegueCore

/// A write as words, for its way to and from the helper process. Each record is its kind and then a fixed count of words.
extension TagWrite {
  private enum Record: String {
    case edit, field, value, tag, entry
  }

  var words: [String] {
    switch self {
    case .edits(let edits):
      return edits.flatMap { [Record.edit.rawValue, $0.rawValue, $1] }
    case .restoring(let state):
      var words: [String] = []
      for (key, values) in state.values {
        words += [Record.field.rawValue, key.rawValue]
        words += values.flatMap { [Record.value.rawValue, key.rawValue, $0] }
      }
      for (tag, entries) in state.entries {
        words += [Record.tag.rawValue, tag]
        for (position, entry) in entries {
          words += [Record.entry.rawValue, tag, String(position)]
          words += [entry.name, entry.key?.rawValue ?? "", String(latin1: entry.bytes)]
        }
      }
      return words
    }
  }

  init(words: [String]) throws {
    var rest = words[...]
    func next<Value>(_ read: (String) -> Value?) throws -> Value {
      guard let value = rest.popFirst().flatMap(read) else {
        throw Failure("The tag writer got a malformed message")
      }
      return value
    }
    func text() throws -> String { try next { $0 } }
    func key() throws -> RawTags.Key { try next(RawTags.Key.init(rawValue:)) }
    var edits = TagEdits()
    var state = FieldState()
    while !rest.isEmpty {
      switch try next(Record.init) {
      case .edit:
        let field = try next(TagField.init(rawValue:))
        edits[field] = try text()
      case .field: state.values[try key()] = []
      case .value:
        let key = try key()
        state.values[key]?.append(try text())
      case .tag: state.entries[try text()] = [:]
      case .entry:
        let tag = try text()
        let position = try next { Int($0) }
        state.entries[tag]?[position] = TagEntry(
          name: try text(), key: try key(), bytes: try text().latin1Bytes)
      }
    }
    self = edits.isEmpty ? .restoring(state) : .edits(edits)
  }
}
