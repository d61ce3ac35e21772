import SegueCore

/// Gathers what is in Rhythmbox's `rhythmdb.xml` and `playlists.xml`, element by element.
package struct RhythmboxReader {
  private static let newestVersion: Double = 2
  /// What it writes in English for a tag that is not there.
  private static let noTag: String = "Unknown"
  private static let nounsOfOtherEntries: KeyValuePairs<String, String> = [
    "iradio": "radio station", "podcast-feed": "podcast",
  ]

  package private(set) var belongings: Belongings = Belongings()
  private var song: ForeignSong = ForeignSong(at: Place(url: ""))
  private var entries: [Place] = []
  private var entryCounts: [String: Int] = [:]

  package init() {}

  package mutating func take(_ element: XMLReader.Element) throws {
    switch (element.parent, element.name) {
    case ("entry", _): takeProperty(element)
    case ("rhythmdb", "entry"): try finishEntry(ofType: element["type"] ?? "")
    case ("playlist", "location"): entries.append(Place(url: element.text))
    case ("rhythmdb-playlists", "playlist"): finishPlaylist(element)
    case (nil, "rhythmdb"): try finishDatabase(version: element["version"] ?? "")
    case (nil, "rhythmdb-playlists"): break
    case (nil, _): throw Failure("It is not a file of Rhythmbox's", kind: .unsupported)
    default: break
    }
  }

  private mutating func takeProperty(_ element: XMLReader.Element) {
    let text = element.text
    let tag = text == Self.noTag ? nil : text.nonEmpty
    switch element.name {
    case "location": song.place = Place(url: text)
    case "title": song.label.title = tag
    case "artist": song.label.artist = tag
    case "album": song.label.album = tag
    case "track-number": song.label.track = Int(text)
    case "duration": song.label.seconds = Double(text)
    case "play-count": song.tally.plays = Int(text) ?? 0
    case "last-played": song.tally.lastPlayed = Int(text)
    case "first-seen": song.tally.added = Int(text)
    case "rating": song.tally.rating = Stars(text)
    default: break
    }
  }

  private mutating func finishEntry(ofType type: String) throws {
    let finished = exchange(&song, with: ForeignSong(at: Place(url: "")))
    if type == "song" { try belongings.add(finished) } else { entryCounts[type, default: 0] += 1 }
  }

  private mutating func finishPlaylist(_ element: XMLReader.Element) {
    let playlist = Belongings.Playlist(
      name: element["name"] ?? "", entries: exchange(&entries, with: []))
    switch element["type"] {
    case "automatic": belongings.leftBehind.append("the automatic playlist \(playlist.name)")
    case "queue" where playlist.entries.isEmpty: break
    default: belongings.playlists.append(playlist)
    }
  }

  private mutating func finishDatabase(version: String) throws {
    guard Double(version) ?? .infinity <= Self.newestVersion else {
      throw Failure.newerFormat(version, than: "\(Self.newestVersion)")
    }
    for (type, noun) in Self.nounsOfOtherEntries {
      belongings.leaveBehind(entryCounts[type] ?? 0, noun)
    }
  }
}
