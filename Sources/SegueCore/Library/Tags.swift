/// What a file says about its song, or what the listener has said in its place.
package struct Tags: Equatable, Sendable {
  private struct Value: Equatable {
    let field: Field
    let value: String
  }

  /// Room for this many values is made at once, so that most songs cost one allocation.
  private static let usualCount: Int = 8

  /// All values, in the order of the field table, so that equal tags compare equal.
  private var stored: [Value] = []
  /// The fields that no tag states, and whose values come from the path or the title.
  package var guessed: Set<Field> = []

  package init(title: String? = nil, artists: [String] = [], album: String? = nil) {
    set(title, for: .title)
    set(artists, for: .artist)
    set(album, for: .album)
  }

  /// The fields that have a value, in the order of the table.
  package var fields: [Field] {
    var fields: [Field] = []
    for item in stored where item.field != fields.last {
      fields.append(item.field)
    }
    return fields
  }

  package func values(of field: Field) -> [String] {
    stored[range(of: field)].map(\.value)
  }

  /// The first value. Unlike `values(of:)` it allocates nothing.
  package func value(of field: Field) -> String? {
    let range = range(of: field)
    return range.isEmpty ? nil : stored[range.lowerBound].value
  }

  package func number(of field: Field) -> Int? {
    value(of: field).flatMap { Int($0) }
  }

  /// The values as one line to show.
  package func line(of field: Field) -> String? {
    hasSeveralValues(of: field) ? values(of: field).joined(separator: ", ") : value(of: field)
  }

  package func hasSeveralValues(of field: Field) -> Bool {
    range(of: field).count > 1
  }

  /// Replaces a field's values, and nothing else. A field that is not `isSeveral` keeps the first.
  package mutating func set(_ values: [String], for field: Field) {
    set(values.first, for: field)
    guard values.count > 1, field.isSeveral else { return }
    let further = values.dropFirst().map { Value(field: field, value: $0) }
    stored.insert(contentsOf: further, at: range(of: field).upperBound)
  }

  /// Gives a field one value, or none.
  package mutating func set(_ value: String?, for field: Field) {
    let old = range(of: field)
    if !old.isEmpty { stored.removeSubrange(old) }
    guard let value else { return }
    if stored.isEmpty { stored.reserveCapacity(Self.usualCount) }
    let item = Value(field: field, value: value)
    // Readers set fields in the table's order, and appending costs less than inserting at the end.
    if old.lowerBound == stored.count {
      stored.append(item)
    } else {
      stored.insert(item, at: old.lowerBound)
    }
  }

  /// Fills in a field that has no value.
  package mutating func guess(_ guess: String?, for field: Field) {
    guard let guess, value(of: field) == nil else { return }
    set(guess, for: field)
    guessed.insert(field)
  }

  /// The values as one line, unless they are guessed.
  package func stated(_ field: Field) -> String? {
    guessed.contains(field) ? nil : line(of: field)
  }

  /// The people in a field, one by one, also where it joins them for show.
  package func names(in field: Field) -> [String] {
    let listed = field.namesField.map(values(of:)) ?? []
    return listed.isEmpty ? values(of: field) : listed
  }

  /// Where a field's values are, or would go.
  private func range(of field: Field) -> Range<Int> {
    var start = 0
    while start < stored.count, stored[start].field.index < field.index { start += 1 }
    var end = start
    while end < stored.count, stored[end].field == field { end += 1 }
    return start..<end
  }
}

// MARK: - Editing

/// New values for some fields, each as the text that `Tags` takes by subscript.
package typealias TagEdits = [Field: String]

extension Tags {
  /// A field as the text that a listener edits: empty for no value, and with semicolons between
  /// several. Setting it also clears the field's `dependents`.
  package subscript(field: Field) -> String {
    get { values(of: field).joined(separator: "; ") }
    set {
      switch field.kind {
      case .text, .flag: set(field.values(in: newValue), for: field)
      case .number: set(Int(newValue).map { String($0) }, for: field)
      case .stars: set(Stars(newValue)?.text, for: field)
      }
      guessed.remove(field)
      for dependent in field.dependents { set(nil, for: dependent) }
    }
  }

  package func applying(_ edits: TagEdits) -> Tags {
    guard !edits.isEmpty else { return self }
    var edited = self
    for field in Field.all {
      if let text = edits[field] { edited[field] = text }
    }
    return edited
  }
}

// MARK: - Fields that rules are about

extension Tags {
  /// The artists as one line.
  package var artist: String? { line(of: .artist) }

  package var artists: [String] {
    get { values(of: .artist) }
    set { set(newValue, for: .artist) }
  }

  package var isCompilation: Bool {
    get { value(of: .compilation) != nil }
    set { set(newValue ? Field.flagValue : nil, for: .compilation) }
  }

  package var title: String? {
    get { value(of: .title) }
    set { set(newValue, for: .title) }
  }

  package var album: String? {
    get { value(of: .album) }
    set { set(newValue, for: .album) }
  }

  /// This and the next two give several values as one line.
  package var albumArtist: String? {
    get { line(of: .albumArtist) }
    set { set(newValue, for: .albumArtist) }
  }

  package var composer: String? {
    get { line(of: .composer) }
    set { set(newValue, for: .composer) }
  }

  package var genre: String? {
    get { line(of: .genre) }
    set { set(newValue, for: .genre) }
  }

  package var work: String? { value(of: .work) }
  package var rating: Stars? { value(of: .rating).flatMap { Stars($0) } }

  package var titleSort: String? {
    get { value(of: .titleSort) }
    set { set(newValue, for: .titleSort) }
  }

  package var artistSort: String? {
    get { value(of: .artistSort) }
    set { set(newValue, for: .artistSort) }
  }

  package var albumSort: String? {
    get { value(of: .albumSort) }
    set { set(newValue, for: .albumSort) }
  }

  package var albumArtistSort: String? {
    get { value(of: .albumArtistSort) }
    set { set(newValue, for: .albumArtistSort) }
  }

  package var track: Int? {
    get { number(of: .track) }
    set { set(newValue.map { String($0) }, for: .track) }
  }

  package var disc: Int? {
    get { number(of: .disc) }
    set { set(newValue.map { String($0) }, for: .disc) }
  }

  package var year: Int? {
    get { number(of: .year) }
    set { set(newValue.map { String($0) }, for: .year) }
  }
}
