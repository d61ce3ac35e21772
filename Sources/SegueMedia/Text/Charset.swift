import CUchardet
import Glibc
import SegueCore
import SegueSystem

/// A text encoding, which uchardet can name and iconv can convert.
struct Charset: Hashable, Sendable {
  static let western: Charset = Charset(name: "CP1252")

  /// uchardet is slow, so of a large file it sees this much, around the first byte beyond ASCII.
  private static let sampleSize: Int = 1 << 16
  /// iconv fills a buffer of this size at a time.
  private static let pieceSize: Int = 1 << 12

  /// The first converter of each charset stays open, or iconv would load and unload its tables
  /// for every text.
  private static let loaded: Monitor<Set<Charset>> = Monitor([])

  /// In capitals. Empty if uchardet had no opinion.
  let name: String

  init(name: String) {
    self.name = name
  }

  /// uchardet's opinion, which is good on much text and often wrong on little.
  init(detectedIn bytes: [UInt8]) {
    let firstBeyondASCII = bytes.firstIndex { $0 >= 0x80 } ?? 0
    let sample = bytes.dropFirst(max(0, firstBeyondASCII - Self.sampleSize / 2))
      .prefix(Self.sampleSize)
    let detector = uchardet_new()
    defer { uchardet_delete(detector) }
    uchardet_handle_data(detector, sample.map(CChar.init(truncatingIfNeeded:)), sample.count)
    uchardet_data_end(detector)
    name = String(cString: uchardet_get_charset(detector)).uppercased()
  }

  /// The text, with U+FFFD for each byte that means nothing in this charset.
  func decode(_ bytes: [UInt8]) -> String {
    var text = ""
    var rest = bytes[...]
    let isKnown = withConverter { converter in
      while !rest.isEmpty {
        text += Self.convert(&rest, with: converter)
        if rest.popFirst() != nil { text += "\u{FFFD}" }
      }
    }
    return isKnown ? text : String(decoding: bytes, as: UTF8.self)
  }

  /// The text up to the first byte that means nothing in this charset, and the count of the bytes
  /// from there on.
  func decodePrefix(of bytes: [UInt8]) -> (text: String, unread: Int) {
    var text = ""
    var rest = bytes[...]
    withConverter { text = Self.convert(&rest, with: $0) }
    return (text, rest.count)
  }

  /// False if iconv does not know the charset.
  @discardableResult
  private func withConverter(_ body: (iconv_t) -> Void) -> Bool {
    // To iconv, no name means the locale's charset.
    guard !name.isEmpty, let converter = iconv_open("UTF-8", name) else { return false }
    guard Int(bitPattern: converter) != -1 else { return false }
    body(converter)
    let isFirst = Self.loaded.withLock { $0.insert(self).inserted }
    if !isFirst { iconv_close(converter) }
    return true
  }

  /// Takes as many bytes as are valid off the start of `input`, and gives their text.
  private static func convert(_ input: inout ArraySlice<UInt8>, with converter: iconv_t) -> String {
    var text = ""
    var unread = input.count
    input.withUnsafeBytes { bytes in
      // iconv's signature lacks a `const`: it only reads its input.
      let start = UnsafeMutableRawPointer(mutating: bytes.baseAddress)
      var source = start?.assumingMemoryBound(to: CChar.self)
      var isPieceFull = true
      while isPieceFull {
        text += piece { target, room in
          let result = iconv(converter, &source, &unread, &target, &room)
          isPieceFull = result == -1 && errno == E2BIG
        }
      }
    }
    // Hebrew and Vietnamese hold a letter back in case a mark follows. Flushing also forgets the
    // byte order, so it waits for the end.
    if unread <= 1 {
      text += piece { target, room in iconv(converter, nil, nil, &target, &room) }
    }
    input = input.suffix(unread)
    return text
  }

  /// The text that `fill` puts in a buffer. It moves `target` on and lowers `room` as iconv does.
  private static func piece(
    filledBy fill: (_ target: inout UnsafeMutablePointer<CChar>?, _ room: inout Int) -> Void
  ) -> String {
    withUnsafeTemporaryAllocation(byteCount: pieceSize, alignment: 1) { buffer in
      var target = buffer.baseAddress?.assumingMemoryBound(to: CChar.self)
      var room = buffer.count
      fill(&target, &room)
      return String(decoding: buffer.dropLast(room), as: UTF8.self)
    }
  }
}
