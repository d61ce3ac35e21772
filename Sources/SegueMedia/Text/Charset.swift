import CUchardet
import SegueCore
import SegueSystem

/// A text encoding, which uchardet can name and iconv can convert.
struct Charset: Hashable, Sendable {
  static let western: Charset = Charset(name: "CP1252")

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
    let detector = uchardet_new()
    defer { uchardet_delete(detector) }
    uchardet_handle_data(detector, bytes.map(CChar.init(truncatingIfNeeded:)), bytes.count)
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
    let mostBytesForOne = 4
    let roomToFlush = 8
    let capacity = input.count * mostBytesForOne + roomToFlush
    var unread = input.count
    let output = [UInt8](unsafeUninitializedCapacity: capacity) { buffer, count in
      input.withUnsafeBytes { bytes in
        // iconv's signature lacks a `const`: it only reads its input.
        let start = UnsafeMutableRawPointer(mutating: bytes.baseAddress)
        var source = start?.assumingMemoryBound(to: CChar.self)
        var target = UnsafeMutableRawPointer(buffer.baseAddress)?.assumingMemoryBound(
          to: CChar.self)
        var room = capacity
        iconv(converter, &source, &unread, &target, &room)
        // Hebrew and Vietnamese hold a letter back in case a mark follows. Flushing also forgets
        // the byte order, so it waits for the end.
        if unread <= 1 { iconv(converter, nil, nil, &target, &room) }
        count = capacity - room
      }
    }
    input = input.suffix(unread)
    return String(decoding: output, as: UTF8.self)
  }
}
