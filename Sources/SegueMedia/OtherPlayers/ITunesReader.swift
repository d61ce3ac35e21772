import SegueCore
import SegueSystem

/// Gathers what is in the XML library of iTunes or Apple Music, element by element.
///
/// It is a property list, where each `key` names the element after it. Its one dictionary has the
/// `Tracks` and the `Playlists`, and each of those is a dictionary again.
package struct ITunesReader {
  private enum Depth {
    static let library: Int = 2
    static let trackOrPlaylist: Int = 3
    static let property: Int = 4
    static let propertyOfEntry: Int = 6
  }

  private struct Track {
    var id: Int?
    var song: ForeignSong = ForeignSong(at: Place(url: ""))
    var hasFile: Bool = false
    /// Such a rating is only its album's.
    var isRatingComputed: Bool = false
  }

  private struct Playlist {
    var name: String = ""
    var trackIDs: [Int] = []
    var isSmart: Bool = false
    /// False for the lists that iTunes makes itself, and for folders of playlists.
    var isListenersOwn: Bool = true
  }

  private static let newestVersion: Int = 1
  private static let pointsPerStar: Double = 20

  private var gathered: Belongings = Belongings()
  private var section: String = ""
  private var key: String = ""
  private var track: Track = Track()
  private var playlist: Playlist = Playlist()
  private var playlists: [Playlist] = []
  private var places: [Int: Place] = [:]
  private var filelessCount: Int = 0
  private var hasTracks: Bool = false

  package init() {}

  package mutating func take(_ element: XMLReader.Element) throws {
    switch (element.depth, element.name) {
    case (Depth.library, "key"): section = element.text
    case (_, "key"): key = element.text
    case (Depth.library, _): try takeProperty(ofLibrary: element.text)
    case (Depth.trackOrPlaylist, "dict") where section == "Tracks": try finishTrack()
    case (Depth.trackOrPlaylist, "dict") where section == "Playlists":
      playlists.append(exchange(&playlist, with: Playlist()))
    case (Depth.property, _) where section == "Tracks": takeProperty(ofTrack: element)
    case (Depth.property, _): takeProperty(ofPlaylist: element)
    case (Depth.propertyOfEntry, _) where key == "Track ID":
      if let id = Int(element.text) { playlist.trackIDs.append(id) }
    default: break
    }
  }

  package func finish() throws -> Belongings {
    guard hasTracks else { throw Failure("It is not a library of iTunes", kind: .unsupported) }
    var belongings = gathered
    belongings.leaveBehind(filelessCount, "streamed song")
    for playlist in playlists where playlist.isListenersOwn {
      let entries = playlist.trackIDs.compactMap { places[$0] }
      belongings.playlists.append(Belongings.Playlist(name: playlist.name, entries: entries))
      if playlist.isSmart {
        belongings.leftBehind.append("the rules of the smart playlist \(playlist.name)")
      }
    }
    return belongings
  }

  private mutating func takeProperty(ofLibrary text: String) throws {
    switch section {
    case "Major Version" where Int(text) ?? .max > Self.newestVersion:
      throw Failure.newerFormat(text, than: "\(Self.newestVersion)")
    case "Music Folder": gathered.folders = [Place(url: text).location.filePath].compactMap(\.self)
    case "Library Persistent ID": gathered.libraryID = text
    case "Tracks": hasTracks = true
    default: break
    }
  }

  private mutating func takeProperty(ofTrack element: XMLReader.Element) {
    let text = element.text
    switch key {
    case "Track ID": track.id = Int(text)
    case "Location":
      track.song.place = Place(url: text)
      track.hasFile = true
    case "Name": track.song.label.title = text.nonEmpty
    case "Artist": track.song.label.artist = text.nonEmpty
    case "Album": track.song.label.album = text.nonEmpty
    case "Track Number": track.song.label.track = Int(text)
    case "Total Time": track.song.label.seconds = Double(text).map { $0 / 1000 }
    case "Play Count": track.song.tally.plays = Int(text) ?? 0
    case "Play Date UTC": track.song.tally.lastPlayed = Clock.date(fromISO: text)
    case "Date Added": track.song.tally.added = Clock.date(fromISO: text)
    case "Rating": track.song.tally.rating = Stars((Double(text) ?? 0) / Self.pointsPerStar)
    case "Rating Computed": track.isRatingComputed = element.name == "true"
    case "Loved", "Favorited": if element.name == "true" { track.song.tally.isFavourite = true }
    default: break
    }
  }

  private mutating func takeProperty(ofPlaylist element: XMLReader.Element) {
    switch key {
    case "Name": playlist.name = element.text
    case "Smart Criteria": playlist.isSmart = true
    case "Master", "Folder", "Distinguished Kind":
      if element.name != "false" { playlist.isListenersOwn = false }
    default: break
    }
  }

  private mutating func finishTrack() throws {
    var finished = exchange(&track, with: Track())
    guard finished.hasFile else {
      filelessCount += 1
      return
    }
    if finished.isRatingComputed { finished.song.tally.rating = nil }
    if let id = finished.id { places[id] = finished.song.place }
    try gathered.add(finished.song)
  }
}
