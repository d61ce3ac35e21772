import SegueCore

/// Reads the `NAME=value` comments of FLAC, Vorbis and Opus. Of those that the library does not
/// keep, such as pictures and lyrics, it reads only the start.
struct CommentReader {
  private struct Comment {
    /// In capitals.
    let name: String
    let key: TagKey
    let text: String
  }

  private static let numberSize: Int = 4
  /// So much of a comment holds its name, and mostly its value too.
  private static let openingSize: Int = 128
  private static let nameLetters: ClosedRange<UInt8> = UInt8(ascii: " ")...UInt8(ascii: "}")

  private let source: any ByteSource
  private var offset: Int

  /// Throws `UnusualFile` for chapters, and for comments that are damaged.
  static func read(_ source: any ByteSource, from start: Int) throws -> RawTags {
    var reader = CommentReader(source: source, offset: start)
    let vendorSize = try reader.takeNumber()
    reader.offset += vendorSize
    let count = try reader.takeNumber()
    guard count <= Limits.tagEntries else { throw UnusualFile() }

    var comments: [Comment] = []
    for _ in 0..<count {
      if let comment = try reader.takeComment() { comments.append(comment) }
    }
    var tags = RawTags()
    tags.values.reserveCapacity(comments.count)
    // Where a field has several names, this order decides among them as TagLib's does.
    for comment in comments.sorted(by: { $0.name < $1.name }) {
      tags.add(comment.key, comment.key.comparableText(comment.text, named: comment.name))
    }
    return tags
  }

  /// Nil for one that is not wanted.
  private mutating func takeComment() throws -> Comment? {
    let size = try takeNumber()
    let end = offset + size
    var bytes = try take(min(size, Self.openingSize))
    guard let equals = bytes.firstIndex(of: UInt8(ascii: "=")) else { throw UnusualFile() }
    guard bytes[..<equals].allSatisfy(Self.nameLetters.contains) else { throw UnusualFile() }
    let name = String(decoding: bytes[..<equals], as: UTF8.self).uppercased()
    guard !name.hasPrefix("CHAPTER") else { throw UnusualFile() }

    guard let key = TagKey(reportedAs: name), key != .extra(.lyrics) else {
      try skip(to: end)
      return nil
    }
    guard size <= Limits.cueSheetBytes else { throw UnusualFile() }
    bytes += try take(end - offset)
    return Comment(name: name, key: key, text: try String(plainValue: bytes[(equals + 1)...]))
  }

  private mutating func takeNumber() throws -> Int {
    try take(Self.numberSize).littleEndian
  }

  private mutating func take(_ count: Int) throws -> [UInt8] {
    let bytes = try source.bytes(count, at: offset)
    guard bytes.count == count else { throw UnusualFile() }
    offset += count
    return bytes
  }

  /// The last byte is read, to see that it is there.
  private mutating func skip(to end: Int) throws {
    guard end > offset else { return }
    offset = end - 1
    _ = try take(1)
  }
}
