import SegueCore
import SegueMedia

/// Carries out the commands that tell of songs and change none.
struct SongReports {
  let finder: SongFinder
  let artwork: ArtworkActor
  let status: PlayerStatus
  let console: Console

  private var helper: MediaHelper { MediaHelper(program: finder.helperProgram) }

  func lyrics(of selection: Selection) throws -> Reply {
    let location = try location(of: selection)
    let lyrics: Lyrics?
    do {
      if let song = try songOnServer(at: location) {
        lyrics = try artwork.ask { try $0.lyrics(of: song) }
        if lyrics == nil, song.asset.isOffline { throw Failure("Its server is offline") }
      } else {
        lyrics = try location.filePath.flatMap(helper.lyrics)
      }
    } catch {
      throw Failure(error).about(location.description)
    }
    guard let lines = lyrics?.lines else {
      let places = location.filePath == nil ? "" : " in its tags or in a .lrc file beside it"
      throw Failure("\(location) has no lyrics\(places)")
    }
    let texts = lines.map { line in
      guard let time = line.time else { return line.text }
      return "\(Wording.clock(time))\t\(line.text)"
    }
    let json = lines.map { JSON(["time": $0.time, "text": $0.text]) }
    return Reply(texts.joined(separator: "\n"), json: json)
  }

  func snapshot(of selection: Selection, at time: Double?, to picture: FilePath) throws -> Reply {
    let location = try location(of: selection)
    let isPlaying = status.song?.location == location && status.state != .stopped
    let presentTime = isPlaying && location.mayBeVideo ? status.position : nil
    do {
      if let song = try songOnServer(at: location) {
        try artwork.ask { try $0.saveCoverFromServer(of: song, side: nil, to: picture) }
      } else {
        try helper.savePicture(of: location, at: time ?? presentTime, side: nil, to: picture)
      }
    } catch {
      throw Failure(error).about(location.description)
    }
    return Reply("Saved \(picture)")
  }

  func retagging(of selection: Selection, by rule: TagRule) throws -> [TagChange] {
    rule.changes(to: try finder.songs(knownIn: selection))
  }

  private func songOnServer(at location: Location) throws -> Song? {
    guard case .server = location else { return nil }
    return try finder.songs(knownIn: .locations([location])).first
  }

  /// A file that is named need not be in the library. Of a search's songs, the best is meant.
  private func location(of selection: Selection) throws -> Location {
    guard case .locations(let locations, _) = selection else {
      let first = try finder.find(selection, console: console).songs[0]
      return try finder.songs(knownIn: .ids([first]))[0].location
    }
    guard locations.count == 1 else { throw Failure.usage("Name one song") }
    return locations[0]
  }
}
