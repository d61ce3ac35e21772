import SegueAudio
import SegueCore
import SegueStore

/// Carries out the commands that only print.
struct ReportCommands {
  let library: Library
  let lists: ListLoader
  let queue: QueueActor
  let finder: SongFinder
  let mixes: MixCommands
  let artwork: ArtworkActor
  let notices: Notices

  func run(_ command: ReportCommand, console: Console) throws -> Reply {
    let songs = SongReports(
      finder: finder, artwork: artwork, status: queue.status, console: console)
    switch command {
    case .lyrics(let selection):
      return try songs.lyrics(of: selection)
    case .snapshot(let selection, let picture, let time):
      return try songs.snapshot(of: selection, at: time, to: picture)
    case .similar(let selection, let limit):
      return try mixes.printSimilar(to: selection, limit: limit, console: console)
    case .retagging(let selection, let rule):
      try print(songs.retagging(of: selection, by: rule), to: console)
    case .status(follow: false, let format):
      let status = queue.status
      return Reply(try format.map(status.formatted) ?? status.line, json: status)
    case .status(follow: true, let format):
      try StatusFollower(queue: queue, notices: notices, format: format, console: console).run()
    case .list(let subject):
      try list(subject, console: console)
    case .playlist(let name):
      try print(to: console) { database in
        try database.lists.listing(of: .playlist(database.playlists.chosen(.named(name)).id))
      }
    case .search(let text, let limit):
      try search(text, limit: limit, console: console)
    }
    return .written
  }

  private func list(_ subject: ReportCommand.Subject, console: Console) throws {
    let query: ListQuery
    switch subject {
    case .songs: query = ListQuery(.songs, order: .artist)
    case .albums: query = ListQuery(.albums, order: .artist)
    case .artists: query = ListQuery(.artists)
    case .genres: query = ListQuery(.genres)
    case .composers: query = ListQuery(.composers)
    case .duplicates: query = ListQuery(.duplicates)
    case .stations:
      return try print(library.read { try $0.stations.all().map(Station.init) }, to: console)
    case .playlists: query = ListQuery(.playlists)
    case .sources: query = ListQuery(.sources)
    case .skipped: query = ListQuery(.skipped)
    case .queue: return try listQueue(console: console)
    case .history: return try listHistory(console: console)
    case .folders: return try print(library.read { try $0.songFolders.all() }, to: console)
    case .chapters: return try listChapters(console: console)
    case .devices: return try listDevices(console: console)
    }
    try print(to: console) { try lists.listing(query, whole: true, in: $0) }
  }

  private func listQueue(console: Console) throws {
    let status = queue.status
    try library.read { database in
      try ListPrinter.print(status.queue, to: console) { entry in
        let pick = status.picks[entry.id]
        return try database.songs.song(entry.song).map { PickedSong(song: $0, pick: pick) }
      }
    }
  }

  private func listHistory(console: Console) throws {
    try library.read { database in
      try ListPrinter.print(database.listens.all(), to: console) { listen in
        try database.songs.song(listen.song).map { HeardSong(song: $0, listen: listen) }
      }
    }
  }

  private func listChapters(console: Console) throws {
    guard let song = queue.status.song else { throw Failure("Nothing is playing") }
    try print(song.numberedChapters, to: console)
  }

  private func listDevices(console: Console) throws {
    let devices = try PulseConnection.devices()
    try print(devices.map { DeviceItem(name: $0.name, label: $0.label) }, to: console)
  }

  private func print(_ items: [any PrintedItem], to console: Console) throws {
    try ListPrinter.print(items, to: console) { $0 }
  }

  private func search(_ text: String, limit: Int, console: Console) throws {
    try print(to: console) { database in
      let search = lists.search(try SearchQuery(text), in: database)
      let found = try search.find(atLeast: limit)
      let hasMatches = !found.songs.isEmpty && !found.isAllCorrected
      if let doubt = search.query.doubt(hasMatches: hasMatches) { console.warn(doubt) }
      if found.isAllCorrected, let correction = found.correction, !console.wantsJSON {
        console.warn("Searched for \"\(correction)\" instead")
      }
      return Listing(.rows(found.songs.prefix(limit).map(RowID.song)))
    }
  }

  private func print(to console: Console, _ load: (Database) throws -> Listing) throws {
    try library.read { database in
      let listing = try load(database)
      try ListPrinter.print(listing.rows.indices, to: console) { index in
        let id = listing.rows.content(at: index)
        return try (listing.details[id] ?? database.lists.row(id))?.printed
      }
    }
  }
}
