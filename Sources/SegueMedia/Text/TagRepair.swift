import SegueCore

/// Mends tags that claim Latin-1 and hold something else.
enum TagRepair {
  /// A value whose bytes are in some code page.
  private struct Suspect {
    let fileIndex: Int
    let valueIndex: Int
    let bytes: [UInt8]
  }

  /// A short text in a double-byte code page can be valid UTF-8 by chance, and then spells these:
  /// controls, rare Latin and phonetic letters, and Syriac and the scripts after it.
  private static let rareScalars: [Range<UInt32>] = [
    0x80..<0xA0, 0x1B1..<0x218, 0x21C..<0x2B9, 0x700..<0x900,
  ]
  private static let firstLatin1Symbol: UInt8 = 0xA1
  /// No word has so many different accented letters in a row.
  private static let garbledRunLetters: Int = 5

  static func repaired(_ tags: RawTags) -> RawTags {
    repaired([tags])[0]
  }

  /// Repairs the tags of files from one folder. Those of one album or artist are judged together.
  static func repaired(_ files: [RawTags]) -> [RawTags] {
    var files = files
    var suspectsByGroup: [String: [Suspect]] = [:]
    for fileIndex in files.indices {
      let original = files[fileIndex]
      for (valueIndex, value) in original.values.enumerated() {
        guard let bytes = bytesReadAsLatin1(in: value.text) else { continue }
        if let text = plausibleUTF8(bytes) {
          files[fileIndex].values[valueIndex].text = text
        } else if value.claimsLatin1 || isPlainlyGarbled(bytes) {
          let suspect = Suspect(fileIndex: fileIndex, valueIndex: valueIndex, bytes: bytes)
          suspectsByGroup[group(of: original), default: []].append(suspect)
        }
      }
    }
    let groups = Array(suspectsByGroup.values)
    let folderPage = groups.count > 1 ? commonCodePage(of: groups) : nil
    for suspects in groups {
      let page = CodePage.guess(suspects.map(\.bytes), leaningTo: folderPage)
      for suspect in suspects {
        files[suspect.fileIndex].values[suspect.valueIndex].text = page.decode(suspect.bytes)
      }
    }
    return files
  }

  /// A short text that names no encoding, such as a broadcast's title.
  static func text(of bytes: [UInt8]) -> String {
    String(validating: bytes, as: UTF8.self) ?? CodePage.guess([bytes]).decode(bytes)
  }

  private static func group(of tags: RawTags) -> String {
    tags.firstText(of: .field(.album)) ?? tags.firstText(of: .field(.artist)) ?? ""
  }

  private static func commonCodePage(of groups: [[Suspect]]) -> CodePage {
    // Sorted, or the guess would depend on the order of a dictionary.
    let texts = groups.joined().map(\.bytes).sorted { $0.lexicographicallyPrecedes($1) }
    return CodePage.guess(texts)
  }

  /// Nil for text that cannot be garbled: ASCII, and any with a character beyond Latin-1.
  private static func bytesReadAsLatin1(in text: String) -> [UInt8]? {
    guard !text.utf8.isAllASCII else { return nil }
    return text.unicodeScalars.allSatisfy { $0.value <= UInt8.max } ? text.latin1Bytes : nil
  }

  private static func plausibleUTF8(_ bytes: [UInt8]) -> String? {
    // ID3v1 may have cut a character of up to four bytes.
    let longestCutOff = bytes.count == ID3v1Layout.textSize ? 3 : 0
    for cutOff in 0...longestCutOff {
      guard let text = String(validating: bytes.dropLast(cutOff), as: UTF8.self) else { continue }
      let isByChance = text.isPlainASCII || text.unicodeScalars.contains(where: isRare)
      return isByChance ? nil : text
    }
    return nil
  }

  private static func isRare(_ scalar: Unicode.Scalar) -> Bool {
    rareScalars.contains { $0.contains(scalar.value) }
  }

  /// Taggers that convert old tags to Unicode keep the garbling: whole words of accented letters.
  private static func isPlainlyGarbled(_ bytes: [UInt8]) -> Bool {
    let accentedRuns = bytes.split { $0 < firstLatin1Symbol }
    return accentedRuns.contains { Set($0).count >= garbledRunLetters }
  }
}
