import SegueCore

/// Mends tags that claim Latin-1 and hold something else.
enum TagRepair {
  /// Repairs the tags of files from one folder. Those of one album or artist are judged together.
  static func repaired(_ files: [RawTags]) -> [RawTags] {
    var files = files
    var doubtful: [String: [(file: Int, field: Int, bytes: [UInt8])]] = [:]
    for file in files.indices {
      let kin =
        files[file].fields.first { $0.key == .album }
        ?? files[file].fields.first { $0.key == .artist }
      for (index, field) in files[file].fields.enumerated()
      where !field.value.utf8.allSatisfy({ $0 < 0x80 }) {
        guard field.value.unicodeScalars.allSatisfy({ $0.value < 0x100 }) else { continue }
        let bytes = field.value.latin1Bytes
        if let text = utf8(bytes) {
          files[file].fields[index].value = text
        } else if field.claimsLatin1 || isPlainlyGarbled(bytes) {
          doubtful[kin?.value ?? "", default: []].append((file, index, bytes))
        }
      }
    }
    guard !doubtful.isEmpty else { return files }
    let ofFolder =
      doubtful.count > 1
      ? CodePage.guess(
        doubtful.values.flatMap { $0.map(\.bytes) }.sorted { $0.lexicographicallyPrecedes($1) })
      : nil
    for fields in doubtful.values {
      let page = CodePage.guess(fields.map(\.bytes), leaningTo: ofFolder)
      for (file, field, bytes) in fields { files[file].fields[field].value = page.decode(bytes) }
    }
    return files
  }

  /// A short text that names no encoding, such as a broadcast's title.
  static func text(of bytes: [UInt8]) -> String {
    String(validating: bytes, as: UTF8.self) ?? CodePage.guess([bytes]).decode(bytes)
  }

  private static func utf8(_ bytes: [UInt8]) -> String? {
    // ID3v1 cuts text at 30 bytes, maybe within a character.
    let cuts = bytes.count == 30 ? 0...3 : 0...0
    guard
      let text = cuts.lazy.compactMap({ String(validating: bytes.dropLast($0), as: UTF8.self) })
        .first,
      !text.isPlainASCII
    else { return nil }
    // A short text in a double-byte code page can be valid UTF-8 by chance, and then spells rarities.
    let isRare: (Unicode.Scalar) -> Bool = {
      (0x80..<0xA0).contains($0.value) || (0x1B1..<0x218).contains($0.value)
        || (0x21C..<0x2B9).contains($0.value)
        || (0x700..<0x900).contains($0.value)
    }
    return text.unicodeScalars.contains(where: isRare) ? nil : text
  }

  /// Taggers that convert old tags to Unicode keep the garbling: whole words of accented letters.
  private static func isPlainlyGarbled(_ bytes: [UInt8]) -> Bool {
    bytes.split { $0 < 0xA1 }.contains { Set($0).count >= 5 }
  }
}
