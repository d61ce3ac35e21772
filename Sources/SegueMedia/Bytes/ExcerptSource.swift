import SegueCore
import SegueSystem

/// A regular file of which a few parts are wanted, such as its tags. On a distant mount each
/// request is slow and each byte is paid for, so it fetches little, and fetches nothing twice.
final class ExcerptSource: ByteSource {
  private struct Excerpt {
    let range: Range<Int>
    let bytes: [UInt8]
  }

  /// The system fetches whole pages.
  private static let pageSize: Int = 1 << 12
  /// So much at each end holds all that is wanted of most files.
  static let endSize: Int = 1 << 14
  /// Requests start small, and double while the file is read straight on.
  private static let requestSizes: ClosedRange<Int> = (1 << 13)...(1 << 18)
  /// Many files are open at once, so each keeps little.
  private static let mostKeptBytes: Int = 1 << 19

  let file: File
  let stamp: FileStamp
  /// How long the file system took at most, to open it or to give some bytes.
  private(set) var slowestRequestSeconds: Double = 0
  /// Whether it lets the song that is playing go first.
  var givesWay: Bool = false
  /// The one that was used last comes last.
  private var excerpts: [Excerpt] = []

  /// A caller that has just seen the path to be a regular file saves two look-ups by passing its
  /// `stamp`.
  convenience init(_ path: FilePath, stamp: FileStamp? = nil) throws {
    let started = Clock.now
    try self.init(stamp == nil ? File.regular(path) : File(path), stamp: stamp)
    slowestRequestSeconds = Clock.now - started
  }

  init(_ file: File, stamp: FileStamp? = nil) throws {
    self.file = file
    self.stamp = try stamp ?? file.status().stamp
    let isReadWhole = self.stamp.size <= 2 * Self.endSize
    if !isReadWhole { file.stopReadingAhead() }
  }

  var length: Int? { stamp.size }

  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    guard offset < stamp.size else { return 0 }
    let part = try part(at: offset, wanting: buffer.count)
    part.withUnsafeBytes { buffer.copyMemory(from: $0) }
    return part.count
  }

  /// At least one byte, and at most `count`.
  private func part(at offset: Int, wanting count: Int) throws -> ArraySlice<UInt8> {
    if let index = excerpts.lastIndex(where: { $0.range.contains(offset) }) {
      if index < excerpts.count - 1 { excerpts.append(excerpts.remove(at: index)) }
    } else {
      try fetch(request(for: offset..<(offset + count)), reaching: offset)
    }
    let excerpt = excerpts[excerpts.count - 1]
    return excerpt.bytes.part(offset - excerpt.range.lowerBound, count)
  }

  /// What to fetch for some bytes, the first of which is not at hand.
  private func request(for wanted: Range<Int>) -> Range<Int> {
    let start = Self.startOfPage(at: wanted.lowerBound)
    let leastEnd = max(start + requestSize(at: start), wanted.upperBound)
    let pages = start..<Self.startOfPage(at: leastEnd + Self.pageSize - 1)
    return unfetchedPart(of: takingInTail(pages), around: wanted.lowerBound)
  }

  private func requestSize(at start: Int) -> Int {
    guard start > 0 else { return Self.endSize }
    guard let last = excerpts.last?.range, last.upperBound == start, last.lowerBound > 0 else {
      return Self.requestSizes.lowerBound
    }
    return (2 * last.count).clamped(to: Self.requestSizes)
  }

  /// A request that touches the file's tail fetches all of that.
  private func takingInTail(_ range: Range<Int>) -> Range<Int> {
    let tailStart = Self.startOfPage(at: max(0, stamp.size - Self.endSize))
    guard range.upperBound >= tailStart else { return range }
    return min(range.lowerBound, tailStart)..<stamp.size
  }

  private func unfetchedPart(of range: Range<Int>, around offset: Int) -> Range<Int> {
    var start = range.lowerBound
    var end = range.upperBound
    for excerpt in excerpts {
      if excerpt.range.upperBound <= offset {
        start = max(start, excerpt.range.upperBound)
      } else {
        end = min(end, excerpt.range.lowerBound)
      }
    }
    return start..<end
  }

  private func fetch(_ range: Range<Int>, reaching offset: Int) throws {
    if givesWay { RightOfWay.giveWay() }
    let started = Clock.now
    let bytes = try file.read(range.count, at: range.lowerBound)
    slowestRequestSeconds = max(slowestRequestSeconds, Clock.now - started)
    let fetched = range.prefix(bytes.count)
    guard fetched.contains(offset) else { throw Failure.cutShortWhileRead }
    while !excerpts.isEmpty, keptBytes + bytes.count > Self.mostKeptBytes {
      excerpts.removeFirst()
    }
    excerpts.append(Excerpt(range: fetched, bytes: bytes))
  }

  private var keptBytes: Int { excerpts.reduce(0) { $0 + $1.bytes.count } }

  private static func startOfPage(at offset: Int) -> Int { offset - offset % pageSize }
}
