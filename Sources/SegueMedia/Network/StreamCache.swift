import SegueCore
import SegueSystem

/// The parts of a file that are at hand.
struct ByteRanges: Equatable, Sendable {
  private(set) var ranges: [Range<Int>] = []

  var count: Int { ranges.reduce(0) { $0 + $1.count } }

  mutating func insert(_ new: Range<Int>) {
    guard !new.isEmpty else { return }
    let touching = ranges.filter {
      $0.lowerBound <= new.upperBound && new.lowerBound <= $0.upperBound
    }
    let merged =
      min(
        new.lowerBound, touching.first?.lowerBound ?? .max)..<max(
        new.upperBound, touching.last?.upperBound ?? 0)
    ranges =
      ranges.filter { $0.upperBound < new.lowerBound } + [merged]
      + ranges.filter { $0.lowerBound > new.upperBound }
  }

  mutating func remove(before offset: Int) {
    ranges = ranges.filter { $0.upperBound > offset }.map {
      max(offset, $0.lowerBound)..<$0.upperBound
    }
  }

  /// The first run of missing bytes at or after an offset. The last run has no end.
  func gap(from offset: Int) -> Range<Int> {
    let start = ranges.first { $0.contains(offset) }?.upperBound ?? offset
    return start..<(ranges.first { $0.lowerBound > start }?.lowerBound ?? .max)
  }
}

/// Streams on disk: for each URL a sparse `.data` file, and a `.parts` file that says which bytes of which version it
/// holds. Neither names the URL, which may have a password in it.
package struct StreamCache: Sendable {
  struct Contents: Sendable {
    var validator: String?
    var length: Int?
    var held: ByteRanges = ByteRanges()

    var isComplete: Bool { length.map { held.gap(from: 0).lowerBound >= $0 } ?? false }
  }

  package let folder: FilePath

  package init(folder: FilePath) { self.folder = folder }

  package var usage: (streams: Int, bytes: Int) {
    (entries.count, entries.reduce(0) { $0 + $1.bytes })
  }

  /// Drops the streams used longest ago, except those that are playing, until the rest fit.
  package func trim(to limit: Int) {
    var total = usage.bytes
    for entry in entries where total > limit || limit == 0 {
      guard let file = try? File(entry.data), file.tryLock() else { continue }
      FileSystem.remove(entry.data.withoutExtension.appending(".parts"))
      FileSystem.remove(entry.data)
      total -= entry.bytes
    }
  }

  /// The URL's data file, locked, and what it holds. Nil if another player has it or the cache cannot be written.
  func open(_ url: FilePath) -> (file: File, contents: Contents)? {
    try? FileSystem.makeFolders(folder)
    guard let file = try? File.writable(path(url, ".data")), file.tryLock() else { return nil }
    FileSystem.touch(path(url, ".data"))
    let lines = String(
      decoding: (try? FileSystem.contents(of: path(url, ".parts"), limit: 1 << 20)) ?? [],
      as: UTF8.self
    ).lines
    var contents = Contents(
      validator: lines[0].nonEmpty, length: lines[safe: 1].flatMap { Int($0) })
    let size = (try? file.status().stamp.size) ?? 0
    for line in lines.dropFirst(2) {
      if let (low, high) = line.cut(at: " "), let low = Int(low), let high = Int(high), 0 <= low,
        low < high,
        high <= size
      {
        contents.held.insert(low..<high)
      }
    }
    // Without a validator there is no telling whether new bytes would belong with the old.
    return (file, contents.validator != nil || contents.isComplete ? contents : Contents())
  }

  func save(_ contents: Contents, of url: FilePath, in file: File) {
    let lines =
      [contents.validator?.withoutControls ?? "", contents.length.map(String.init) ?? ""]
      + contents.held.ranges.map { "\($0.lowerBound) \($0.upperBound)" }
    guard (try? file.synchronize()) != nil else { return }
    try? FileSystem.write(Array(lines.joined(separator: "\n").utf8), to: path(url, ".parts"))
  }

  func forget(_ url: FilePath, withData: Bool) {
    FileSystem.remove(path(url, ".parts"))
    if withData { FileSystem.remove(path(url, ".data")) }
  }

  private func path(_ url: FilePath, _ suffix: String) -> FilePath {
    let hashes = [url.bytes.stableHash(), url.bytes.reversed().stableHash()]
    return folder
      / FilePath(hashes.map { String(UInt(bitPattern: $0), radix: 36) }.joined() + suffix)
  }

  private var entries: [(data: FilePath, bytes: Int, used: Int)] {
    let files = ((try? FileSystem.children(of: folder)) ?? []).map { folder / $0.name }.filter {
      $0.fileExtension == "data"
    }
    return files.compactMap { path in
      (try? FileSystem.status(path)).map { (path, $0.diskBytes, $0.stamp.modified) }
    }
    .sorted { $0.2 < $1.2 }
  }
}
