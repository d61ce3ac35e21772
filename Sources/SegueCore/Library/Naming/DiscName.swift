/// The name of a folder or an album that says which disc it is: "CD 2", "Tide (Disc Two)".
package struct DiscName: Equatable {
  private static let discWords: [[UInt8]] = ["cd", "disc", "disk", "disque"].map { Array($0.utf8) }
  private static let spelledNumbers: [[UInt8]] =
    "one two three four five six seven eight nine ten".split(separator: " ").map { Array($0.utf8) }
  private static let mostDigits: Int = 3

  /// What stands before the disc. Nil if nothing does.
  package let album: String?
  package let number: Int

  /// Nil for a name without a disc. An import asks for every file, so this works on bytes.
  package init?(_ name: ArraySlice<UInt8>) {
    for start in name.indices {
      let initial = name[start].asciiLowercased
      guard initial == UInt8(ascii: "c") || initial == UInt8(ascii: "d") else { continue }
      let before = name[..<start]
      guard before.last.map(Self.isGap) ?? true else { continue }
      guard let disc = Self.disc(atStartOf: name[start...]) else { continue }
      // "The Disc One Sessions" is no disc, whereas "Disc 1 Early Years" is.
      guard before.isEmpty || Self.isRemark(disc.rest) else { continue }
      number = disc.number
      var title = before
      while let last = title.last, Self.isGap(last) { title.removeLast() }
      album = String(decoding: title, as: UTF8.self).nonEmpty
      return
    }
    return nil
  }

  package init?(_ name: String) {
    self.init(ArraySlice(name.utf8))
  }

  package init?(ofFolder folder: FilePath) {
    let start = folder.bytes.lastIndex(of: UInt8(ascii: "/")).map { $0 + 1 } ?? 0
    self.init(folder.bytes[start...])
  }

  /// The folder that holds a whole album: a song's own, or the one above its disc's.
  package static func albumFolder(of path: FilePath) -> FilePath {
    let folder = path.parent
    return DiscName(ofFolder: folder) == nil ? folder : folder.parent
  }

  private static func isGap(_ byte: UInt8) -> Bool {
    " _-.,:/([{".utf8.contains(byte)
  }

  private static func disc(atStartOf text: ArraySlice<UInt8>)
    -> (number: Int, rest: ArraySlice<UInt8>)?
  {
    let word = text.prefix(while: \.isASCIILetter)
    guard discWords.contains(word.map(\.asciiLowercased)) else { return nil }
    let afterWord = text[word.endIndex...].drop { " _-.#".utf8.contains($0) }

    let digits = afterWord.prefix(while: \.isASCIIDigit)
    if digits.count <= mostDigits, let number = Int(String(latin1: digits)) {
      return (number, afterWord[digits.endIndex...])
    }
    let spelled = afterWord.prefix(while: \.isASCIILetter)
    guard let index = spelledNumbers.firstIndex(of: spelled.map(\.asciiLowercased)) else {
      return nil
    }
    return (index + 1, afterWord[spelled.endIndex...])
  }

  /// Whether it is nothing, "of 3", or something set off by punctuation.
  private static func isRemark(_ rest: ArraySlice<UInt8>) -> Bool {
    let remark = rest.drop { $0 == UInt8(ascii: " ") }
    return remark.first?.isASCIILetter != true || remark.starts(with: "of ".utf8)
  }
}
