import SegueCore

/// How unlikely something is: the negated natural logarithm of its probability. The costs of
/// separate pieces of evidence add up.
typealias Unlikelihood = Double

/// A rough model of the text that is written in a code page.
protocol ScriptModel: Sendable {
  func cost(of readings: [CodePage.Reading]) -> Unlikelihood
}

/// An old encoding.
///
/// uchardet needs more text than an album's tags have, so each code page is scored by how likely
/// its reading of the bytes is, and uchardet's opinion counts as one more piece of evidence.
struct CodePage: Sendable {
  /// Some bytes, and what they say in one code page.
  struct Reading {
    let bytes: [UInt8]
    let text: [Unicode.Scalar]
  }

  /// More texts, or more bytes of one, cost time and tell nothing new.
  private static let mostTexts: Int = 200
  private static let mostBytes: Int = 400
  /// What uchardet's opinion is worth, and that of the rest of the folder.
  private static let opinionWeight: Unlikelihood = 2

  let charset: Charset
  /// What uchardet calls it and its close relatives.
  private let detectedAs: [String]
  /// How unlikely it is before the text is seen.
  private let prior: Unlikelihood
  private let model: any ScriptModel

  init(_ name: String, detectedAs: [String], prior: Unlikelihood, model: any ScriptModel) {
    charset = Charset(name: name)
    self.detectedAs = detectedAs
    self.prior = prior
    self.model = model
  }

  /// The code page that some texts are most likely all in.
  static func guess(_ texts: [[UInt8]], leaningTo favoured: CodePage? = nil) -> CodePage {
    let sample = texts.uniqued().prefix(mostTexts).map { Array($0.prefix(mostBytes)) }
    let detected = Charset(detectedIn: Array(sample.joined(separator: " ".utf8)))
    var best = all[0]
    var lowestCost = Unlikelihood.infinity
    for page in all {
      var cost = page.prior + page.cost(of: sample)
      if page.detectedAs.contains(detected.name) { cost -= opinionWeight }
      if page.charset == favoured?.charset { cost -= opinionWeight }
      if cost < lowestCost {
        best = page
        lowestCost = cost
      }
    }
    return best
  }

  /// Bytes that are not valid in it stay the Latin-1 that they claimed to be.
  func decode(_ bytes: [UInt8]) -> String {
    validText(of: bytes) ?? String(latin1: bytes)
  }

  private func cost(of texts: [[UInt8]]) -> Unlikelihood {
    var readings: [Reading] = []
    for bytes in texts {
      guard let text = validText(of: bytes) else { return .infinity }
      readings.append(Reading(bytes: bytes, text: Array(text.unicodeScalars)))
    }
    return model.cost(of: readings)
  }

  /// A last character that ID3v1 has cut in half is dropped.
  private func validText(of bytes: [UInt8]) -> String? {
    let decoded = charset.decodePrefix(of: bytes)
    // Some taggers keep the last byte of a slot for a zero.
    let fillsSlot = bytes.count >= ID3v1Layout.textSize - 1
    let allowedUnread = fillsSlot ? 1 : 0
    return decoded.unread <= allowedUnread ? decoded.text : nil
  }
}
