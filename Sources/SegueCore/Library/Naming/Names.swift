/// Rules about the names of people and albums.
package enum Names {
  /// Characters that keyboards and typesetters write differently.
  private static let plainForms: [Unicode.Scalar: String] = [
    "’": "'", "‘": "'", "ʼ": "'", "´": "'", "`": "'", "′": "'",
    "“": "\"", "”": "\"", "„": "\"", "″": "\"",
    "‐": "-", "‑": "-", "‒": "-", "–": "-", "—": "-", "−": "-",
    "…": "...", "\u{A0}": " ", "\u{202F}": " ", "\u{3000}": " ",
  ]

  /// These bring in a guest, who is an artist of their own.
  private static let guestWords: Set<String> = ["feat", "ft", "featuring", "f/"]
  /// These may bring in a guest, or be a part of a band's name.
  private static let joiningWords: Set<String> = [
    "&", "+", "/", "x", "×", "and", "with", "w/", "vs", "versus", "meets", "pres", "presents",
    "duet", "und", "mit", "avec", "et", "con", "y", "и",
  ]

  /// Two spellings are one name when they differ in case and typography alone: "Motör" and "Motor"
  /// are different bands.
  package static func identity(_ name: String) -> String {
    let lowered = name.lowercased()
    guard !lowered.isPlainASCII || lowered.utf8.contains(UInt8(ascii: "`")) else { return lowered }
    return lowered.unicodeScalars.map { plainForms[$0] ?? String($0) }.joined()
  }

  /// The people in an artist tag: the lead first, then anyone after "feat.".
  package static func credits(in artist: String) -> [String] {
    guard artist.utf8.contains(UInt8(ascii: " ")) else { return [artist] }
    let words = artist.split(separator: " ")
    for index in words.indices.dropFirst() {
      let marker = Marker(words[index])
      guard guestWords.contains(marker.word) else { continue }
      var guest = ([marker.rest] + words[(index + 1)...]).joined(separator: " ").trimmed
      if marker.opensBracket, guest.last == ")" || guest.last == "]" { guest.removeLast() }
      var lead = words[..<index].joined(separator: " ")
      if lead.last == "," { lead.removeLast() }
      if !guest.isEmpty, !lead.isEmpty { return [lead, guest] }
    }
    return [artist]
  }

  /// The artist who has a part in each of some artist tags, if anyone has.
  static func host(of artists: [String]) -> String? {
    let distinct = artists.uniqued()
    guard distinct.count > 1 else { return distinct.first }
    let lineUps = distinct.map { Set(partners(in: $0).map(identity)) }
    let everPresent = lineUps.reduce(lineUps[0]) { $0.intersection($1) }
    guard !everPresent.isEmpty else { return nil }
    // A duo's name stays whole.
    if let alone = lineUps.firstIndex(of: everPresent) { return distinct[alone] }
    return partners(in: distinct[0]).first { everPresent.contains(identity($0)) }
  }

  /// A name cut wherever it could be several.
  private static func partners(in artist: String) -> [String] {
    artist.split(separator: ",").flatMap { piece in
      piece.split(separator: " ")
        .split { joiningWords.contains(Marker($0).word) }
        .map { $0.joined(separator: " ") }
    }
  }

  /// A word taken apart as in "(Feat.Ben".
  private struct Marker {
    let opensBracket: Bool
    /// In lower case.
    let word: String
    let rest: Substring

    init(_ text: Substring) {
      opensBracket = text.first == "(" || text.first == "["
      let bare = text.dropFirst(opensBracket ? 1 : 0)
      let start = bare.prefix { $0 != "." && $0 != ":" }
      word = start.lowercased()
      rest = bare[start.endIndex...].dropFirst()
    }
  }
}
