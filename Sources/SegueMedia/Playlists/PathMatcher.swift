import SegueCore
import SegueSystem

/// Works out which file a playlist's entry means, though it may have been written on another machine.
package struct PathMatcher {
  package enum Match: Equatable {
    case found(FilePath)
    /// The one song of that file name, in a folder other than the entry's.
    case namesake(FilePath)
    /// Several songs fit equally well. The path is the entry's own.
    case ambiguous(FilePath, count: Int)
    case missing(FilePath)
  }

  private let folder: FilePath
  private let home: FilePath
  private let library: () throws -> [FilePath]
  /// The library's paths by their last part, made when an entry first needs it.
  private var byName: [String: [FilePath]]?

  /// `folder` is the playlist's own.
  package init(folder: FilePath, home: FilePath, library: @escaping () throws -> [FilePath]) {
    self.folder = folder
    self.home = home
    self.library = library
  }

  package mutating func match(_ item: PlaylistFile.Item) throws -> Match {
    let first = item.spellings[0]
    if first.isURL { return .found(first) }
    if let scheme = first.scheme, scheme != "file", scheme != "smb" { return .missing(first) }
    let readings = item.spellings.flatMap { spelling in
      let slashed = FilePath(bytes: spelling.bytes.map { $0 == 0x5C ? 0x2F : $0 })
      let local =
        slashed.bytes.has("file:/") && slashed.scheme == nil
        ? FilePath(bytes: slashed.bytes.dropFirst(5)) : slashed
      return [
        spelling, local, FilePath(local.text.composed),
        local.scheme == nil ? local.percentDecoded : local,
      ]
    }.uniqued().map { $0.expandingTilde(home: home).absolute(in: folder) }
    if let present = readings.first(where: { (try? FileSystem.status($0).isRegular) == true }) {
      return .found(present)
    }
    if byName == nil { byName = Dictionary(grouping: try library()) { Self.comparable($0.name) } }
    var (best, depth) = ([FilePath](), 0)
    for reading in readings {
      let wanted = reading.components.reversed().map(Self.comparable)
      for path in byName?[wanted.first ?? ""] ?? [] {
        let shared =
          path == reading
          ? Int.max
          : zip(wanted, path.components.reversed().lazy.map(Self.comparable)).prefix { $0 == $1 }
            .count
        if shared > depth { (best, depth) = ([], shared) }
        if shared == depth, !best.contains(path) { best.append(path) }
      }
    }
    guard best.count == 1 else {
      return best.isEmpty ? .missing(readings[0]) : .ambiguous(readings[0], count: best.count)
    }
    return depth == 1 && first.bytes.contains { $0 == 0x2F || $0 == 0x5C }
      ? .namesake(best[0]) : .found(best[0])
  }

  /// Other systems ignore case and spell accents either way.
  private static func comparable(_ name: FilePath) -> String { name.text.composed.lowercased() }
}
