import SegueCore
import SegueSystem

/// Writes tags to a listener's file: into a copy, which is checked and then renamed over the original.
///
/// Only the entries of the edited fields are made anew, and all other bytes are copied. TagLib cannot do that: it
/// writes back what it has understood of a tag, and drops or rewrites the rest. Here it is the second opinion.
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
    guard let tagged = TaggedFile(path, container: container) else {
      throw Failure.unwritableFormat
    }
    understood = tagged
    stored = try FileTags(source, container: container)
  }

  /// Gives the write that puts back what the file had, byte for byte.
  func write(_ write: TagWrite) throws -> TagWrite {
    let original = try File.regular(path)
    guard FileSystem.isWritable(path), try original.status().raw.st_mode & 0o222 != 0 else {
      throw Failure("The file is read-only", kind: .unreadable)
    }
    let old = TagRepair.repaired([understood.tags])[0]
    let wanted =
      switch write {
      case .edits(let edits): FieldState(edits, over: old, at: path)
      case .restoring(let state): state
      }
    let (changes, replaced) = try stored.changes(toReach: wanted, known: understood.properties)
    if !changes.isEmpty {
      try FileSystem.replace(path) { copy, draft in
        try source.copy(with: changes) { try copy.write($0) }
        try check(draft, holds: wanted)
        guard try FileSystem.status(path).stamp == source.stamp else {
          throw Failure("The file changed meanwhile, and was left as it is")
        }
        try copy.takePermissions(of: original)
      }
    }
    let oldValues = Dictionary(
      uniqueKeysWithValues: wanted.keys.map { ($0, old.values(writtenAs: $0)) })
    return .restoring(FieldState(values: oldValues, entries: replaced))
  }

  /// Throws unless a copy has the wanted fields, and all else as the original has it.
  func check(_ draft: FilePath, holds wanted: FieldState) throws {
    func refusal(_ reason: String) -> Failure {
      Failure("\(reason), so the file was left as it was")
    }
    let copy = try FileSource(draft)
    guard let reread = TaggedFile(draft, container: container) else {
      throw refusal("Its copy could not be read")
    }
    if let format = stored.firstDifference(
      from: try FileTags(copy, container: container), apartFrom: wanted.keys)
    {
      throw refusal("More than the edit would have changed in its \(format)")
    }
    if let name = firstLostField(in: reread, apartFrom: wanted.keys) {
      throw refusal("Its \(name.withoutControls) would have changed")
    }
    if let field = firstWrongField(in: reread, wanted: wanted) {
      throw refusal("Its \(field.label.lowercased()) would not have read back as written")
    }
    guard reread.picture == understood.picture else {
      throw refusal("Its cover would have changed")
    }
    guard try Self.soundHash(of: copy) == Self.soundHash(of: source) else {
      throw refusal("Its sound would have changed")
    }
  }

  private func firstLostField(in copy: TaggedFile, apartFrom keys: Set<RawTags.Key>) -> String? {
    // Whether TagLib trims an ID3v1 comment depends on the track number after it.
    let kept = Set(copy.properties.map { [$0.name, $0.value.trimmed] })
    let lost = understood.properties.first { property in
      let isEdited = RawTags.Key(named: property.name).map { keys.contains($0.writtenAs) } ?? false
      return !isEdited && !kept.contains([property.name, property.value.trimmed])
    }
    return lost?.name
  }

  private func firstWrongField(in copy: TaggedFile, wanted: FieldState) -> TagField? {
    var expected = understood.tags
    expected.fields.removeAll { wanted.keys.contains($0.key.writtenAs) }
    for (key, values) in wanted.orderedValues {
      for value in values { expected.add(key, value) }
    }
    // Typed text reads back as it is, and restored text in an old code page only once it is repaired.
    let readings = ([copy.tags] + TagRepair.repaired([copy.tags])).map { $0.tags(of: path) }
    return TagField.allCases.first { field in
      wanted.keys.contains(field.key)
        && !readings.contains { $0[field] == expected.tags(of: path)[field] }
    }
  }

  private static func soundHash(of source: any ByteSource) throws -> Int {
    let decoder = try Decoders.open(source)
    // From zero, silence of any length would give the same.
    var hash = 1
    while let sound = try decoder.read() {
      hash = sound.samples.reduce(hash) { $0 &* 31 &+ Int($1.bitPattern) }
    }
    return hash
  }
}
