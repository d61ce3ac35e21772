import SegueCore

/// Takes apart an Icecast stream, in which a block of text follows every `interval` bytes of sound.
package struct IcyFilter {
  private let interval: Int
  private var soundLeft: Int
  /// Nil until the block's length byte has come.
  private var textLeft: Int?
  private var text: [UInt8] = []

  package init?(interval: Int) {
    guard interval > 0 else { return nil }
    (self.interval, soundLeft) = (interval, interval)
  }

  package mutating func filter(_ bytes: [UInt8]) -> (sound: [UInt8], title: String?) {
    var (rest, sound, title) = (bytes[...], [UInt8](), String?.none)
    while !rest.isEmpty {
      if soundLeft > 0 {
        let part = rest.prefix(soundLeft)
        sound += part
        (soundLeft, rest) = (soundLeft - part.count, rest.dropFirst(part.count))
        continue
      }
      let wanted = textLeft ?? Int(rest.removeFirst()) * 16
      let part = rest.prefix(wanted)
      text += part
      (textLeft, rest) = (wanted - part.count, rest.dropFirst(part.count))
      guard textLeft == 0 else { continue }
      if let start = text.firstRange(of: "StreamTitle='".utf8)?.upperBound,
        let end = text[start...].firstRange(of: "';".utf8)?.lowerBound
      {
        title = TagRepair.text(of: Array(text[start..<end])).tidied ?? title
      }
      (soundLeft, textLeft, text) = (interval, nil, [])
    }
    return (sound, title)
  }
}
