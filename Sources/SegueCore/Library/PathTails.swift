/// Finds the paths that end most like another, which may be from a system that ignores case and
/// spells accents either way.
package struct PathTails: Sendable {
  package struct Closest {
    package let paths: [FilePath]
    /// How many components they share with the path, counted from the end. At 0 there are none.
    package let depth: Int
  }

  private struct Entry {
    /// The path's components from the last to the first, each followed by a slash.
    let key: [UInt8]
    let path: FilePath
  }

  private static let slash: UInt8 = UInt8(ascii: "/")

  private let spelling: @Sendable (FilePath) -> FilePath
  /// Sorted by key, so that paths which end alike lie together.
  private let entries: [Entry]

  /// All paths are compared as `spelling` gives them.
  package init(
    _ paths: some Sequence<FilePath>,
    spelledBy spelling: @escaping @Sendable (FilePath) -> FilePath = { $0 }
  ) {
    self.spelling = spelling
    entries = paths.map { Entry(key: Self.key(of: spelling($0)), path: $0) }
      .sorted { $0.key.lexicographicallyPrecedes($1.key) }
  }

  /// Of many that are equally close, it gives at least `enough`.
  package func closest(to path: FilePath, enough: Int = .max) -> Closest {
    let key = Self.key(of: spelling(path))
    let place = entries.partitionPoint { !$0.key.lexicographicallyPrecedes(key) }
    let before = entries[safe: place - 1].map { Self.sharedTail(of: key, and: $0.key) } ?? []
    let after = entries[safe: place].map { Self.sharedTail(of: key, and: $0.key) } ?? []
    let tail = before.count > after.count ? before : after
    guard !tail.isEmpty else { return Closest(paths: [], depth: 0) }

    let earlier = entries[..<place].reversed().prefix(enough).prefix { $0.key.starts(with: tail) }
    let later = entries[place...].prefix(enough).prefix { $0.key.starts(with: tail) }
    let paths = earlier.reversed().map(\.path) + later.map(\.path)
    return Closest(paths: paths, depth: tail.count { $0 == Self.slash })
  }

  private static func sharedTail(of key: [UInt8], and other: [UInt8]) -> ArraySlice<UInt8> {
    let sameCount = key.indices.prefix { $0 < other.count && key[$0] == other[$0] }.count
    return key[..<sameCount].lastIndex(of: slash).map { key[...$0] } ?? []
  }

  private static func key(of path: FilePath) -> [UInt8] {
    var rest = comparable(path)[...]
    var key: [UInt8] = []
    key.reserveCapacity(rest.count + 1)
    while !rest.isEmpty {
      let name = rest[(rest.lastIndex(of: slash).map { $0 + 1 } ?? rest.startIndex)...]
      rest = rest.dropLast(name.count + 1)
      if name.isEmpty { continue }
      key += name
      key.append(slash)
    }
    return key
  }

  private static func comparable(_ path: FilePath) -> [UInt8] {
    // Unicode's rules are slow, and most paths need none of them.
    if path.bytes.allSatisfy(Unicode.ASCII.isASCII) { return path.bytes.map(\.asciiLowercased) }
    return Array(path.text.composed.lowercased().utf8)
  }
}
