/// Finds the paths that end most like another, which may be from a system that ignores case and
/// spells accents either way.
package struct PathTails {
  private struct Entry {
    /// The path's components from the last to the first, each followed by a slash.
    let key: [UInt8]
    let path: FilePath
  }

  private static let slash: UInt8 = UInt8(ascii: "/")

  private let spelling: (FilePath) -> FilePath
  /// Sorted by key, so that paths which end alike lie together.
  private let entries: [Entry]

  /// All paths are compared as `spelling` gives them.
  package init(
    _ paths: some Sequence<FilePath>, spelledBy spelling: @escaping (FilePath) -> FilePath = { $0 }
  ) {
    self.spelling = spelling
    entries = paths.map { Entry(key: Self.key(of: spelling($0)), path: $0) }
      .sorted { FilePath(bytes: $0.key) < FilePath(bytes: $1.key) }
  }

  /// `depth` is how many components they share with it, counted from the end. At 0 there are none.
  package func closest(to path: FilePath) -> (
    paths: some RandomAccessCollection<FilePath>, depth: Int
  ) {
    let key = Self.key(of: spelling(path))
    let place = position(of: key)
    let neighbours = [entries[safe: place - 1], entries[safe: place]].compactMap { $0?.key }
    let tails: [[UInt8]] = neighbours.map { Self.sharedTail(of: key, and: $0) }
    let tail: [UInt8] = tails.max { $0.count < $1.count } ?? []

    let fromFirst = entries[position(of: tail)...]
    let end = fromFirst.partitionPoint { tail.isEmpty || !$0.key.starts(with: tail) }
    let depth: Int = tail.count { $0 == Self.slash }
    return (fromFirst[..<end].lazy.map(\.path), depth)
  }

  private func position(of key: [UInt8]) -> Int {
    entries.partitionPoint { !(FilePath(bytes: $0.key) < FilePath(bytes: key)) }
  }

  private static func sharedTail(of key: [UInt8], and other: [UInt8]) -> [UInt8] {
    let sameCount = zip(key, other).prefix { $0 == $1 }.count
    return key[..<sameCount].lastIndex(of: slash).map { Array(key[...$0]) } ?? []
  }

  private static func key(of path: FilePath) -> [UInt8] {
    let comparable = Array(path.text.composed.lowercased().utf8)
    return comparable.split(separator: slash).reversed().flatMap { $0 + [slash] }
  }
}
