import SegueCore
import SegueSystem

/// Writes tags to a listener's file: into a copy, which is checked and then renamed over the
/// original.
///
/// Only the entries of the edited fields are made anew, and all other bytes are copied. TagLib
/// cannot do that: it writes back what it has understood of a tag, and drops or rewrites the rest.
/// Here it is the second opinion.
struct TagWriter {
  private let path: FilePath
  private let source: FileSource
  private let container: Container
  private let stored: FileTags
  private let understood: TaggedFile

  init(_ link: FilePath) throws {
    path = FileSystem.realPath(link) ?? link
    source = try FileSource(path)
    container = try Container.identify(source).container
    guard let tagged = try TaggedFile(source, container: container) else {
      throw Failure.unwritableFormat
    }
    understood = tagged
    stored = try FileTags(source, container: container)
  }

  /// Gives the write that puts back what the file had, byte for byte.
  func write(_ write: TagWrite) throws -> TagWrite {
    let original = try File.regular(path)
    try requireWritable(original)
    let old = TagRepair.repaired(understood.tags)
    let wanted =
      switch write {
      case .edits(let edits): FieldState(edits, over: old, at: path)
      case .restoring(let state): state
      }
    let rewrite = try stored.changes(toReach: wanted, known: understood.properties)
    if !rewrite.changes.isEmpty {
      try replace(original, making: rewrite.changes, toHold: wanted)
    }
    var before = FieldState(entries: rewrite.replaced)
    for field in wanted.fields {
      before.values[field] = old.texts(editedBy: field)
    }
    return .restoring(before)
  }

  /// Root may write to any file, but one that nobody has permission for is meant to stay as it is.
  private func requireWritable(_ file: File) throws {
    let hasWritePermission = try file.status().permissions & 0o222 != 0
    guard hasWritePermission, FileSystem.isWritable(path) else {
      throw Failure("The file is read-only", kind: .unreadable)
    }
  }

  private func replace(
    _ original: File, making changes: [ByteChange], toHold wanted: FieldState
  ) throws {
    try FileSystem.replace(path) { copy, draft in
      try source.copy(with: changes) { try copy.write($0) }
      try check(draft, holds: wanted)
      guard try FileSystem.status(path).stamp == source.stamp else {
        throw Failure("The file changed meanwhile, and was left as it is")
      }
      try copy.takePermissions(of: original)
    }
  }
}

// MARK: - Checking the copy

extension TagWriter {
  /// Throws unless a copy has the wanted fields, and all else as the original has it.
  func check(_ draft: FilePath, holds wanted: FieldState) throws {
    if let fault = try firstFault(in: draft, wanted: wanted) {
      throw Failure.leftAlone(because: fault)
    }
  }

  private func firstFault(in draft: FilePath, wanted: FieldState) throws -> String? {
    let copy = try FileSource(draft)
    guard let reread = try TaggedFile(copy, container: container) else {
      return "Its copy could not be read"
    }
    let copiedTags = try FileTags(copy, container: container)
    if let format = stored.firstDifference(from: copiedTags, apartFrom: wanted.fields) {
      return "More than the edit would have changed in its \(format)"
    }
    if let property = firstLostProperty(in: reread, apartFrom: wanted.fields) {
      return "Its \(property.name.withoutControls) would have changed"
    }
    if let field = firstWrongField(in: reread, wanted: wanted) {
      return "Its \(field.label.lowercased()) would not have read back as written"
    }
    if reread.picture != understood.picture {
      return "Its cover would have changed"
    }
    if try Self.soundHash(of: copy) != Self.soundHash(of: source) {
      return "Its sound would have changed"
    }
    return nil
  }

  private func firstLostProperty(
    in copy: TaggedFile, apartFrom fields: Set<Field>
  ) -> TaggedFile.Property? {
    // Whether TagLib trims an ID3v1 comment depends on the track number after it.
    var keptTexts: [String: Set<String>] = [:]
    for property in copy.properties {
      keptTexts[property.name, default: []].insert(property.text.trimmed)
    }
    return understood.properties.first { property in
      if let field = property.key?.editedBy, fields.contains(field) { return false }
      return keptTexts[property.name]?.contains(property.text.trimmed) != true
    }
  }

  private func firstWrongField(in copy: TaggedFile, wanted: FieldState) -> Field? {
    var raw = understood.tags
    for (field, values) in wanted.orderedValues {
      raw.values.removeAll { $0.key.editedBy == field }
      for value in values { raw.add(.field(field), value) }
    }
    let expected = raw.tags(of: path)
    // Typed text reads back as it is, and restored text in an old code page only once repaired.
    let plain = copy.tags.tags(of: path)
    let repaired = TagRepair.repaired(copy.tags).tags(of: path)
    return Field.editable.first { field in
      let readsBack = plain[field] == expected[field] || repaired[field] == expected[field]
      return wanted.values[field] != nil && !readsBack
    }
  }

  private static func soundHash(of source: any ByteSource) throws -> Int {
    let multiplier = 31
    let decoder = try Decoders.open(source)
    // From zero, silence of any length would give the same.
    var hash = 1
    while let sound = try decoder.read() {
      for sample in sound.samples {
        hash = hash &* multiplier &+ Int(sample.bitPattern)
      }
    }
    return hash
  }
}
