import CTagLib
import SegueCore

/// A file's text fields as its tags have them, under TagLib's names.
package struct RawTags: Equatable, Sendable {
  package struct Field: Equatable, Sendable {
    package var key: Key
    package var value: String
    /// Whether the tag claimed Latin-1, as tags in old code pages falsely do.
    package var claimsLatin1: Bool
    /// Which of the file's tags it is from; the lowest that has a key decides it.
    package var layer: Int
  }

  package enum Key: String, CaseIterable, Sendable {
    case title, artist, artists, album, albumartist, composer, genre, tracknumber, discnumber, date,
      year, originaldate
    case compilation, titlesort, artistsort, albumsort, albumartistsort, lyrics
    case trackGain = "replaygaintrackgain"
    case trackPeak = "replaygaintrackpeak"
    case albumGain = "replaygainalbumgain"
    case albumPeak = "replaygainalbumpeak"
    case r128trackgain, r128albumgain

    /// Reads a name in any case and with any spacing, and the other names that taggers use.
    init?(named name: String) {
      func plain(_ text: some Sequence<UInt8>) -> String {
        String(
          decoding: text.filter { !" _-".utf8.contains($0) }.map(\.asciiLowercased), as: UTF8.self)
      }
      // Only lyrics have more after their name: a language or a description.
      let first = plain(name.utf8.prefix { !":-".utf8.contains($0) })
      let word = first.hasSuffix("lyrics") ? first : plain(name.utf8)
      guard let key = Key(rawValue: word) ?? Self.aliases[word] else { return nil }
      self = key
    }

    private static let aliases: [String: Key] = [
      "track": .tracknumber, "disc": .discnumber, "unsyncedlyrics": .lyrics,
      "syncedlyrics": .lyrics,
    ]
  }

  package var fields: [Field] = []

  mutating func add(_ key: Key, _ value: String, claimsLatin1: Bool = false, layer: Int = 0) {
    guard value.utf8.contains(where: { $0 > 0x20 }), fields.count < 1000 else { return }
    let limit = key == .lyrics ? Limits.lyricsBytes : Limits.tagCharacters * 4
    let kept = value.utf8.count > limit ? String(value.unicodeScalars.prefix(limit)) : value
    fields.append(Field(key: key, value: kept, claimsLatin1: claimsLatin1, layer: layer))
  }

  func values(_ key: Key) -> [String] {
    guard let layer = fields.first(where: { $0.key == key })?.layer else { return [] }
    return fields.filter { $0.key == key && $0.layer == layer }.map(\.value)
  }

  private func text(_ key: Key) -> String? {
    fields.indices.first { fields[$0].key == key }.flatMap { fields[$0].value.tidied }
  }

  /// The fields, understood. A file with no title takes its name.
  package func tags(of path: FilePath) -> Tags {
    var tags = Tags(title: text(.title) ?? path.titleFromName, album: text(.album))
    let named = values(text(.artist) == nil ? .artists : .artist).flatMap {
      $0.utf8.contains(0x3B) ? $0.split(separator: ";").map(String.init) : [$0]
    }
    tags.artists = Array(named.compactMap(\.tidied).prefix(Limits.artistsPerSong))
    if tags.artists.count > 1 { tags.artists = tags.artists.uniqued() }
    (tags.albumArtist, tags.composer, tags.genre) = (
      text(.albumartist), text(.composer), text(.genre).flatMap(Self.genre)
    )
    if let artist = tags.albumArtist, artist.utf8.count <= 15,
      ["va", "various", "various artists"].contains(artist.lowercased())
    {
      tags.albumArtist = Album.variousArtists
    }
    tags.track = text(.tracknumber).flatMap(Self.number)
    tags.disc =
      text(.discnumber).flatMap(Self.number) ?? AlbumGrouping.discNumber(ofFolder: path.parent)
    // A record's side comes before its track number.
    if tags.disc == nil, let side = text(.tracknumber)?.utf8, side.count <= 3,
      let letter = side.first?.asciiLowercased,
      (97...104).contains(letter)
    {
      (tags.disc, tags.track) = (Int(letter) - 96, tags.track ?? 1)
    }
    tags.year =
      text(.date).flatMap(Self.year) ?? text(.year).flatMap(Self.year)
      ?? text(.originaldate).flatMap(Self.year)
    tags.isCompilation = text(.compilation) == "1"
    (tags.titleSort, tags.artistSort) = (text(.titlesort), text(.artistsort))
    (tags.albumSort, tags.albumArtistSort) = (text(.albumsort), text(.albumartistsort))
    return tags
  }

  var loudness: Loudness {
    func number(_ key: Key, in range: ClosedRange<Double>) -> Double? {
      text(key).flatMap {
        Double($0.replacing(",", with: ".").prefix { "+-.".contains($0) || $0.isNumber })
      }.flatMap {
        range.contains($0) ? $0 : nil
      }
    }
    // R128 gains count in 256ths of a decibel toward a level 5 dB below ReplayGain's.
    func r128(_ key: Key) -> Double? { number(key, in: -32768...32767).map { $0 / 256 + 5 } }
    var loudness = Loudness()
    loudness.trackGain = r128(.r128trackgain) ?? number(.trackGain, in: -64...64)
    loudness.albumGain = r128(.r128albumgain) ?? number(.albumGain, in: -64...64)
    (loudness.trackPeak, loudness.albumPeak) = (
      number(.trackPeak, in: 0.0001...64), number(.albumPeak, in: 0.0001...64)
    )
    return loudness
  }

  private static func digitRuns(_ text: String) -> [Substring.UTF8View] {
    text.utf8.split { !$0.isASCIIDigit }
  }
  private static func value(_ digits: some Sequence<UInt8>) -> Int {
    digits.reduce(0) { $0 * 10 + Int($1 - 0x30) }
  }

  private static func number(_ text: String) -> Int? {
    guard text.utf8.first != 0x2F, let digits = digitRuns(text).first, digits.count <= 6 else {
      return nil
    }
    return value(digits) > 0 ? value(digits) : nil
  }

  /// Finds the year in 2009-11-23, 23/11/2009, Nov 2009, 20091123 or 23.11.09.
  private static func year(_ text: String) -> Int? {
    if text.utf8.count == 4, let year = Int(text), (1000...2200).contains(year) { return year }
    let runs = digitRuns(text)
    let whole = runs.flatMap { run in
      run.count == 8 ? [run.prefix(4), run.suffix(4)] : run.count >= 4 ? [run.prefix(4)] : []
    }
    let years = whole.map(value)
    if let year = years.first(where: (1860...2200).contains)
      ?? years.first(where: (1000..<1860).contains)
    {
      return year
    }
    guard whole.isEmpty, runs.count != 2, let short = runs.last, short.count == 2,
      value(short) > 0 || runs.count == 3
    else { return nil }
    return value(short) + (value(short) < 40 ? 2000 : 1900)
  }

  /// Reads "Rock", "17", "(17)" and "(17)Hard Rock".
  private static func genre(_ text: String) -> String? {
    guard let first = text.utf8.first, first == 0x28 || first.isASCIIDigit else { return text }
    var (rest, numbers) = (Substring(text), [Int]())
    while rest.first == "(", let close = rest.firstIndex(of: ")"),
      let number = Int(rest[..<close].dropFirst())
    {
      numbers.append(number)
      rest = rest[close...].dropFirst()
    }
    guard let number = Int(rest) ?? (rest.isEmpty ? numbers.first : nil), (0...255).contains(number)
    else {
      return rest.trimmed.nonEmpty
    }
    return genreName(number)
  }

  /// The genre with a number in ID3v1's list.
  static func genreName(_ number: Int) -> String? {
    var name = [CChar](repeating: 0, count: 64)
    segue_tags_genre(Int32(number), &name, name.count)
    return String(nulTerminated: name).nonEmpty
  }
}

extension String {
  init(nulTerminated text: [CChar]) {
    self.init(
      decoding: text.prefix { $0 != 0 }.map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
  }
}
