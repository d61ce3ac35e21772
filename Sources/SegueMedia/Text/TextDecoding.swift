import CUchardet
import SegueCore
import SegueSystem

/// Turns bytes of unknown encoding into text.
package enum TextDecoding {
  private static let loadedEncodings: Monitor<Set<String>> = Monitor([])
  /// Reads a text file in UTF-8, UTF-16 or UTF-32, with or without a byte order mark, or in an old code page.
  package static func decode(_ bytes: [UInt8]) -> String {
    if let unicode = unicode(bytes) { return unicode }
    let lines = bytes.split(separator: 0x0A, omittingEmptySubsequences: false).map(Array.init)
    let page = CodePage.guess(
      Array(lines.lazy.filter { String(validating: $0, as: UTF8.self) == nil }.prefix(200)))
    return lines.map { String(validating: $0, as: UTF8.self) ?? page.decode($0) }.joined(
      separator: "\n")
  }

  /// The text, if the bytes are in one of Unicode's encodings.
  static func unicode(_ bytes: [UInt8]) -> String? {
    if bytes.starts(with: [0xEF, 0xBB, 0xBF]) {
      return String(decoding: bytes.dropFirst(3), as: UTF8.self)
    }
    let marks: [([UInt8], String)] = [
      ([0xFF, 0xFE, 0, 0], "UTF-32LE"), ([0, 0, 0xFE, 0xFF], "UTF-32BE"),
      ([0xFF, 0xFE], "UTF-16LE"),
      ([0xFE, 0xFF], "UTF-16BE"),
    ]
    for (mark, name) in marks where bytes.starts(with: mark) {
      if let text = convert(Array(bytes.dropFirst(mark.count)), from: name) { return text }
    }
    let zeros = bytes.prefix(400).indices.filter { bytes[$0] == 0 }
    if zeros.count * 8 > min(400, bytes.count),
      let text = convert(
        bytes, from: zeros.count { $0 % 2 == 1 } * 2 > zeros.count ? "UTF-16LE" : "UTF-16BE")
    {
      return text
    }
    return String(validating: bytes, as: UTF8.self)
  }

  /// Nil if the bytes are not valid in that encoding. A last character cut in half, as by ID3v1, is dropped.
  static func convert(_ bytes: [UInt8], from encoding: String) -> String? {
    guard let converter = iconv_open("UTF-8", encoding), Int(bitPattern: converter) != -1 else {
      return nil
    }
    // The first of each kind stays open, or iconv would load and unload its tables for every text.
    defer {
      if !loadedEncodings.withLock({ $0.insert(encoding).inserted }) { iconv_close(converter) }
    }
    var input = bytes.map { CChar(truncatingIfNeeded: $0) }
    var output = [CChar](repeating: 0, count: bytes.count * 4 + 8)
    var (unread, room) = (input.count, output.count)
    input.withUnsafeMutableBufferPointer { from in
      output.withUnsafeMutableBufferPointer { to in
        var (source, target) = (from.baseAddress, to.baseAddress)
        iconv(converter, &source, &unread, &target, &room)
        iconv(converter, nil, nil, &target, &room)
      }
    }
    guard unread == 0 || (unread == 1 && bytes.count >= 29) else { return nil }
    return String(
      decoding: output.dropLast(room).map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
  }

  /// uchardet's opinion, which is good on much text and often wrong on little.
  static func detectedCharset(_ bytes: [UInt8]) -> String {
    let detector = uchardet_new()
    defer { uchardet_delete(detector) }
    uchardet_handle_data(detector, bytes.map { CChar(truncatingIfNeeded: $0) }, bytes.count)
    uchardet_data_end(detector)
    return String(cString: uchardet_get_charset(detector)).uppercased()
  }
}
