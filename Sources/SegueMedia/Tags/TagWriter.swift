import SegueCore
import SegueSystem

/// Writes tags to a listener's file: into a copy, which is checked and then renamed over the original.
enum TagWriter {
  static func write(_ edits: TagEdits, to link: FilePath) throws {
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
    let sound = try soundHash(of: path)
    try FileSystem.replace(path) { copy, draft in
      try original.forEachPiece { try copy.write($0, at: $1) }
      // TagLib does not notice a full disk, so find out first whether there is room for the tags to grow.
      try copy.write([UInt8](repeating: 0, count: 1 << 16), at: status.stamp.size)
      copy.truncate(to: status.stamp.size)
      guard TaggedFile(draft, container: container, writable: true)?.save(edits) == true,
        let after = TaggedFile(draft, container: container), after.picture == before.picture,
        try soundHash(of: draft) == sound,
        case let written = TagRepair.repaired([after.tags])[0].tags(of: path),
        case let wanted = written.applying(edits),
        edits.allSatisfy({ written[$0.key] == wanted[$0.key] || [.disc, .genre, .albumArtist].contains($0.key) })
      else { throw Failure("The rewritten copy did not pass its check, so the file was left as it was") }
      guard try FileSystem.status(path).stamp == status.stamp else {
        throw Failure("The file changed meanwhile, and was left as it is")
      }
      try copy.takePermissions(of: original)
    }
  }

  private static func soundHash(of path: FilePath) throws -> Int {
    let decoder = try Decoders.open(FileSource(path))
    var hash = 0
    while let sound = try decoder.read() { hash = sound.samples.reduce(hash) { $0 &* 31 &+ Int($1.bitPattern) } }
    return hash
  }
}
