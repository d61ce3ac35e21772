import SegueCore
import SegueSystem

/// Gathers the songs among the elements of a server's answer.
struct SongCollector {
  private typealias Element = XMLReader.Element

  /// What servers call a tag that a file lacks.
  private static let placeholders: Set<String> = [
    "[unknown]", "[non-album tracks]", "[Unknown Artist]", "[Unknown Album]", "Unknown Artist",
    "Unknown Album", "Unknown Genre",
  ]
  /// Where a format is not called by its extension in capitals.
  private static let formats: [String: String] = [
    "ogg": "Vorbis", "oga": "Vorbis", "opus": "Opus", "wv": "WavPack", "aif": "AIFF",
  ]
  private static let roles: [String: Field] = ["composer": .composer, "conductor": .conductor]
  private static let plausibleCounts: ClosedRange<Int> = 1...1_000_000_000

  /// Also those that are no songs, such as videos.
  private(set) var entryCount: Int = 0

  /// What the elements inside the next song have said. They end before it does.
  private var lists: [Field: [String]] = [:]
  private var loudness: Loudness = Loudness()
  private var contributor: String?

  /// Gives the song that an element is, if it is one.
  mutating func take(_ element: XMLReader.Element) -> ServerSong? {
    switch element.name {
    case "song", "entry":
      entryCount += 1
      defer {
        lists = [:]
        loudness = Loudness()
      }
      return song(element)
    case "artist":
      contributor = element["name"]
    case "artists", "albumartists", "genres", "contributors", "replaygain":
      if element.parent == "song" || element.parent == "entry" { takeDetail(element) }
    default:
      break
    }
    return nil
  }

  private mutating func takeDetail(_ element: Element) {
    switch element.name {
    case "artists": add(element["name"], to: .artist)
    case "albumartists": add(element["name"], to: .albumArtist)
    case "genres": add(element["name"], to: .genre)
    case "replaygain": loudness = Self.loudness(element)
    default:
      if let field = Self.roles[element["role"] ?? ""] { add(contributor.take(), to: field) }
    }
  }

  private mutating func add(_ name: String?, to field: Field) {
    guard let name = Self.text(name), lists[field, default: []].count < Limits.valuesPerField else {
      return
    }
    lists[field, default: []].append(name)
  }

  private func song(_ element: Element) -> ServerSong? {
    guard element["isdir"] != "true", element["isvideo"] != "true" else { return nil }
    guard let id = Self.identifier(element["id"]) else { return nil }
    var song = ServerSong(id: id)
    song.path = element["path"] ?? ""
    song.fileExtension = element["suffix"]?.tidied?.lowercased() ?? ""
    song.bytes = (element.number("size") ?? 0).clamped(to: 0...(1 << 40))
    song.cover = Self.identifier(element["coverart"])
    song.tags = tags(element)
    song.added = element["created"].flatMap(Clock.date)
    song.lastPlayed = element["played"].flatMap(Clock.date)

    song.marks.isStarred = element["starred"] != nil
    song.marks.rating = (element.number("userrating") ?? 0).clamped(to: 0...Int(Stars.most))
    song.marks.plays = Self.count(element, "playcount") ?? 0

    song.audio.duration = element["duration"].flatMap(Wording.seconds).flatMap { $0 > 0 ? $0 : nil }
    song.audio.codec = Self.formats[song.fileExtension] ?? song.fileExtension.uppercased().nonEmpty
    song.audio.bitRate = Self.count(element, "bitrate")
    song.audio.sampleRate = Self.count(element, "samplingrate")
    song.audio.channels = Self.count(element, "channelcount")
    song.audio.loudness = loudness
    return song
  }

  private func tags(_ element: Element) -> Tags {
    func values(of field: Field, or attribute: String) -> [String] {
      lists[field] ?? [Self.text(element[attribute])].compactMap(\.self)
    }
    var tags = Tags(title: element["title"]?.tidied)
    tags.artists = values(of: .artist, or: "artist")
    tags.album = Self.text(element["album"])
    tags.set(values(of: .albumArtist, or: "displayalbumartist"), for: .albumArtist)
    tags.year = Self.count(element, "year")
    tags.track = Self.count(element, "track")
    tags.disc = Self.count(element, "discnumber")
    tags.set(values(of: .genre, or: "genre"), for: .genre)
    tags.set(values(of: .composer, or: "displaycomposer"), for: .composer)
    tags.set(lists[.conductor] ?? [], for: .conductor)
    tags.set(element["comment"]?.tidied, for: .comment)
    return tags
  }

  private static func loudness(_ element: Element) -> Loudness {
    func number(_ name: String) -> Double? {
      element[name].flatMap { Double($0) }.flatMap { abs($0) <= 100 ? $0 : nil }
    }
    var loudness = Loudness()
    loudness.trackGain = number("trackgain")
    loudness.albumGain = number("albumgain")
    // A server that knows none may say that a peak is 0.
    loudness.trackPeak = number("trackpeak").flatMap { $0 > 0 ? $0 : nil }
    loudness.albumPeak = number("albumpeak").flatMap { $0 > 0 ? $0 : nil }
    return loudness
  }

  private static func text(_ stated: String?) -> String? {
    stated?.tidied.flatMap { placeholders.contains($0) ? nil : $0 }
  }

  private static func identifier(_ stated: String?) -> String? {
    stated.flatMap { $0.utf8.count <= Limits.tagCharacters ? $0 : nil }
  }

  private static func count(_ element: Element, _ name: String) -> Int? {
    element.number(name).flatMap { plausibleCounts.contains($0) ? $0 : nil }
  }
}
