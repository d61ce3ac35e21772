import SegueCore
import SegueSystem

/// Writes tags to a listener's file: into a copy, which is checked and then renamed over the original.
enum TagWriter {
  private static let keys: [TagField: RawTags.Key] = [
    .title: .title, .artist: .artist, .album: .album, .albumArtist: .albumartist, .year: .date, .track: .tracknumber,
    .disc: .discnumber, .genre: .genre,
  ]

  /// Gives the edits that put back what the file had, as it spelled it: a whole date, say, and not just its year.
  static func write(_ edits: TagEdits, to link: FilePath) throws -> TagEdits {
    let path = FileSystem.realPath(link) ?? link
    let original = try File.regular(path)
    let status = try original.status()
    guard FileSystem.isWritable(path), status.raw.st_mode & 0o222 != 0 else {
      throw Failure("The file is read-only", kind: .unreadable)
    }
    let container = try Container.identify(FileSource(path)).container
    guard let before = TaggedFile(path, container: container) else {
      throw Failure("Tags cannot be written to this format", kind: .unsupported)
    }
    let old = TagRepair.repaired([before.tags])[0]
    var (fields, inverse, wanted) = ([RawTags.Key: [String]](), TagEdits(), old)
    for (field, text) in edits {
      let key = keys[field] ?? .title
      let replaced = key == .date ? [.date, .year] : [key]
      let (had, new) = (
        replaced.map(old.values).first { !$0.isEmpty } ?? [], values(in: text, for: key, replacing: old)
      )
      (fields[key], inverse[field]) = (new, had.joined(separator: "\n"))
      wanted.fields.removeAll { replaced.contains($0.key) }
      for value in new { wanted.add(key, value) }
    }
    let sound = try soundHash(of: path)
    try FileSystem.replace(path) { copy, draft in
      try original.forEachPiece { try copy.write($0, at: $1) }
      // TagLib does not notice a full disk, so find out first whether there is room for the tags to grow.
      try copy.write([UInt8](repeating: 0, count: 1 << 16), at: status.stamp.size)
      copy.truncate(to: status.stamp.size)
      guard TaggedFile(draft, container: container, writable: true)?.save(fields) == true,
        let after = TaggedFile(draft, container: container), after.picture == before.picture,
        try soundHash(of: draft) == sound,
        case let written = TagRepair.repaired([after.tags])[0].tags(of: path),
        edits.keys.allSatisfy({ written[$0] == wanted.tags(of: path)[$0] })
      else { throw Failure("The rewritten copy did not pass its check, so the file was left as it was") }
      guard try FileSystem.status(path).stamp == status.stamp else {
        throw Failure("The file changed meanwhile, and was left as it is")
      }
      try copy.takePermissions(of: original)
    }
    return inverse
  }

  private static func values(in text: String, for key: RawTags.Key, replacing old: RawTags) -> [String] {
    // "3/12" keeps its total.
    if [.tracknumber, .discnumber].contains(key), Int(text) != nil, let total = old.values(key).first?.cut(at: "/") {
      return ["\(text)/\(total.after)"]
    }
    return text.split { $0 == "\n" || (key == .artist && $0 == ";") }.compactMap(\.trimmed.nonEmpty)
  }

  private static func soundHash(of path: FilePath) throws -> Int {
    let decoder = try Decoders.open(FileSource(path))
    var hash = 0
    while let sound = try decoder.read() { hash = sound.samples.reduce(hash) { $0 &* 31 &+ Int($1.bitPattern) } }
    return hash
  }
}
