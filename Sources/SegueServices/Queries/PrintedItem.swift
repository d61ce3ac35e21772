import SegueCore
import SegueSystem

/// One line of a printed list, or one element of its JSON. Scripts rely on both, so a column or a
/// key is never moved or taken away.
protocol PrintedItem: JSONConvertible {
  var columns: [String?] { get }
}

extension Row {
  /// Nil for what only the screen shows.
  var printed: (any PrintedItem)? {
    switch self {
    case .song(let song): song
    case .album(let album): album
    case .artist(let artist): artist
    case .genre(let genre): genre
    case .composer(let composer): composer
    case .playlist(let playlist): playlist
    case .source(let source): source
    case .folder(let folder): folder
    case .item(let item): item
    case .work, .heading: nil
    }
  }
}

extension Song: PrintedItem {
  var columns: [String?] {
    [title, tags.artist, tags.album, audio.duration.map(Wording.clock), location.description]
  }
}

/// A song of the queue or of a mix.
struct PickedSong: PrintedItem {
  let song: Song
  /// Nil for one that the listener has chosen.
  let pick: Pick?

  var columns: [String?] { song.columns }

  var json: JSON {
    song.json.adding(["why": pick?.reason, "autoplay": pick?.isByAutoplay ?? false])
  }
}

struct HeardSong: PrintedItem {
  let song: Song
  let listen: Listen

  var columns: [String?] {
    song.columns + [
      Clock.text(listen.date, format: "%Y-%m-%d %H:%M"), Wording.clock(listen.seconds),
    ]
  }

  var json: JSON {
    song.json.adding([
      "heard_at": listen.date,
      "heard_seconds": listen.seconds,
      "skipped": listen.ending == .skipped,
    ])
  }
}

struct Station: PrintedItem {
  let song: Song

  var columns: [String?] { [song.title, song.location.description] }
  var json: JSON { song.json.adding(["name": song.title, "url": song.location.redacted]) }
}

extension Album: PrintedItem, JSONConvertible {
  var columns: [String?] {
    let columns = [title, artist, year.map(String.init), Wording.count(totals.songs, "song")]
    let addsNothing = edition == nil || edition == year.map(String.init)
    return addsNothing ? columns : columns + [edition]
  }

  package var json: JSON {
    JSON([
      "id": id,
      "album": title,
      "album_artist": artist,
      "year": year,
      "tracks": totals.songs,
      "duration": totals.duration,
      "edition": edition,
    ])
  }
}

extension Artist: PrintedItem, JSONConvertible {
  var columns: [String?] { [name] }

  package var json: JSON {
    JSON(["id": id, "name": name, "artist": name, "albums": albums, "tracks": totals.songs])
  }
}

extension Genre: PrintedItem, JSONConvertible {
  var columns: [String?] { [name] }

  package var json: JSON { JSON(["id": id, "name": name, "tracks": totals.songs]) }
}

extension Composer: PrintedItem, JSONConvertible {
  var columns: [String?] { [name] }

  package var json: JSON { JSON(["id": id, "name": name, "works": works, "tracks": totals.songs]) }
}

extension NumberedChapter: PrintedItem {
  var columns: [String?] { [String(number), title, Wording.clock(start)] }
}

extension Playlist: PrintedItem, JSONConvertible {
  var columns: [String?] { [name, Wording.count(totals.songs, "song")] }

  package var json: JSON {
    JSON([
      "id": id,
      "name": name,
      "tracks": totals.songs,
      "duration": totals.duration,
      "search": search,
      "built_in": isBuiltIn,
      "file": file,
    ])
  }
}

extension Source: PrintedItem {
  var columns: [String?] { [path.description, state, Wording.count(songs, "song"), problem] }
}

extension SourceItem: PrintedItem, JSONConvertible {
  var columns: [String?] { [path.description, reason] }

  package var json: JSON { JSON(["path": path, "reason": reason]) }
}

extension SongFolder: PrintedItem, JSONConvertible {
  var columns: [String?] { [path.description, Wording.count(totals.songs, "song")] }

  package var json: JSON {
    JSON(["path": path, "tracks": totals.songs, "duration": totals.duration])
  }
}

extension TagChange: PrintedItem, JSONConvertible {
  var columns: [String?] { [song.location.description] + assignments }

  package var json: JSON {
    let tags = fields.map { (key: $0.name, value: edits[$0].json) }
    return JSON(["id": song.id, "path": song.location.redacted, "tags": JSON.object(tags)])
  }

  private var assignments: [String] { fields.map { "\($0.name)=\(edits[$0] ?? "")" } }
}

struct DeviceItem: PrintedItem {
  let name: String
  let label: String

  var columns: [String?] { [name, label] }
  var json: JSON { JSON(["name": name, "description": label]) }
}
