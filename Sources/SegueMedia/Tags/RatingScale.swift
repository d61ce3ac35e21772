import SegueCore

/// How a tag writes a rating. Its name tells which way it is.
enum RatingScale {
  /// ID3's popularimeter, from 1 to 255.
  case byte
  /// From 0 to 1, as in FMPS_RATING and in RATING with someone's address.
  case fraction
  /// From 1 to 99.
  case windowsMedia
  /// From 1 to 5, or above that in percent.
  case starsOrPercent

  /// For each half star. The whole ones are those of Windows, and the halves MediaMonkey's.
  private static let bytes: [Int] = [13, 1, 54, 64, 118, 128, 186, 196, 242, 255]
  /// Any other byte counts as the whole star whose range starts below it.
  private static let byteRangeStarts: [Int] = [1, 32, 96, 160, 224]
  private static let windowsMediaValues: [Int] = [10, 1, 20, 25, 40, 50, 65, 75, 90, 99]
  private static let windowsMediaRangeStarts: [Int] = [1, 13, 38, 63, 87]
  private static let percentPerStar: Double = 20

  init(ofTagNamed name: String) {
    let plain = name.lowercased()
    if plain.hasPrefix("pop") || plain.hasPrefix("id3:pop") {
      self = .byte
    } else if plain.contains("fmps") || plain.hasPrefix("rating:") {
      self = .fraction
    } else {
      self = plain.hasPrefix("wm/") ? .windowsMedia : .starsOrPercent
    }
  }

  /// Nil for a song that is unrated, and for nonsense.
  func stars(in text: String) -> Stars? {
    guard let number = Double(text.trimmed.replacing(",", with: ".")) else { return nil }
    switch self {
    case .byte:
      return Self.stars(number, among: Self.bytes, rangeStarts: Self.byteRangeStarts)
    case .windowsMedia:
      return Self.stars(
        number, among: Self.windowsMediaValues, rangeStarts: Self.windowsMediaRangeStarts)
    case .fraction:
      return Stars(number * Stars.most)
    case .starsOrPercent:
      if number > Stars.most { return Stars(number / Self.percentPerStar) }
      let isFraction = number < 1 && number != 0.5
      return Stars(isFraction ? number * Stars.most : number)
    }
  }

  func text(of stars: Stars) -> String {
    switch self {
    case .byte: String(Self.bytes[stars.halves - 1])
    case .windowsMedia: String(Self.windowsMediaValues[stars.halves - 1])
    case .fraction: Wording.decimal(stars.count / Stars.most)
    // The players that count stars know no halves, and those that know halves count in percent.
    case .starsOrPercent:
      stars.isWhole ? stars.text : Wording.decimal(stars.count * Self.percentPerStar)
    }
  }

  private static func stars(_ number: Double, among halves: [Int], rangeStarts: [Int]) -> Stars? {
    if let index = halves.firstIndex(where: { Double($0) == number }) {
      return Stars(Double(index + 1) / 2)
    }
    return Stars(Double(rangeStarts.count { Double($0) <= number }))
  }
}
