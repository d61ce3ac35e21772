import SegueCore

/// Takes apart an Icecast stream, in which a block of text follows every `interval` bytes of sound.
package struct IcyFilter {
  private enum Expected {
    case sound(count: Int)
    /// The byte that starts a block and says how long it is.
    case textLength
    case text(count: Int)
  }

  private static let textLengthUnit: Int = 16

  private let interval: Int
  private var expected: Expected
  /// As much of the block as has come.
  private var text: [UInt8] = []

  package init?(interval: Int) {
    guard interval > 0 else { return nil }
    self.interval = interval
    expected = .sound(count: interval)
  }

  /// The sound among the stream's next bytes, and the last title that they complete.
  package mutating func filter(_ bytes: [UInt8]) -> (sound: [UInt8], title: String?) {
    var sound: [UInt8] = []
    var title: String?
    var rest = bytes[...]
    while !rest.isEmpty {
      switch expected {
      case .sound(let count):
        let part = rest.prefix(count)
        rest.removeFirst(part.count)
        sound += part
        expected = part.count < count ? .sound(count: count - part.count) : .textLength
      case .textLength:
        expected = .text(count: Int(rest.removeFirst()) * Self.textLengthUnit)
      case .text(let count):
        let part = rest.prefix(count)
        rest.removeFirst(part.count)
        text += part
        if part.count < count {
          expected = .text(count: count - part.count)
        } else {
          title = Self.title(in: text) ?? title
          text = []
          expected = .sound(count: interval)
        }
      }
    }
    return (sound, title)
  }

  /// A title may have apostrophes of its own, so it ends only at one with a semicolon after it.
  private static func title(in text: [UInt8]) -> String? {
    guard let start = text.firstRange(of: "StreamTitle='".utf8)?.upperBound else { return nil }
    guard let end = text[start...].firstRange(of: "';".utf8)?.lowerBound else { return nil }
    return TagRepair.text(of: Array(text[start..<end])).tidied
  }
}
