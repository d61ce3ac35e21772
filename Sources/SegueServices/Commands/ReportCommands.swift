import SegueAudio
import SegueCore
import SegueStore
import SegueSystem

extension Services {
  private typealias Item = (fields: [String?], json: () -> JSON)

  func run(_ command: ReportCommand, console: Console) throws -> Reply {
    switch command {
    case .status(false, let format):
      let status = queue.status
      return Reply(try format.map(status.formatted) ?? status.line, json: status)
    case .status(true, let format): try followStatus(format: format, console: console)
    case .list(.devices):
      let devices = try PulseConnection.devices()
      try print(devices, to: console) { device in
        (
          [device.name, device.label], { JSON(["name": device.name, "description": device.label]) }
        )
      }
    case .list(let subject):
      let scopes: [ReportCommand.Subject: ListQuery.Scope] = [
        .albums: .albums, .artists: .artists, .genres: .genres, .playlists: .playlists,
        .sources: .sources,
        .skipped: .skipped, .queue: .queue,
      ]
      let query = ListQuery(
        scopes[subject] ?? .songs, order: [.songs, .albums].contains(subject) ? .artist : nil)
      try print(to: console) { try search.loader.listing(query, whole: true, in: $0) }
    case .playlist(let name):
      try print(to: console) { try $0.lists.listing(of: .playlist($0.playlists.named(name).id)) }
    case .search(let text, let limit):
      try print(to: console) { database in
        let found = try search.loader.search(text, in: database).find(atLeast: limit)
        if found.isAllCorrected, let correction = found.correction, !console.wantsJSON {
          console.warn("Searched for \"\(correction)\" instead")
        }
        return Listing(.rows(found.songs.prefix(limit).map { RowID(.song, $0) }))
      }
    }
    return .written
  }

  private func print(to console: Console, _ load: (Database) throws -> Listing) throws {
    try library.read { database in
      let listing = try load(database)
      try print(listing.rows.indices, to: console) { index in
        let id = listing.rows.content(at: index)
        return try (listing.details[id] ?? database.lists.row(id)).flatMap(Self.item)
      }
    }
  }

  /// Writes as it goes, so that a list of any length takes little memory.
  private func print<Element>(
    _ elements: some Sequence<Element>, to console: Console, _ describe: (Element) throws -> Item?
  ) throws {
    var (text, isFirst) = (console.wantsJSON ? "[" : "", true)
    for element in elements {
      guard let item = try describe(element) else { continue }
      text +=
        console.wantsJSON
        ? (isFirst ? "" : ",\n") + item.json().text
        : item.fields.map { $0?.withoutControls ?? "" }.joined(separator: "\t") + "\n"
      isFirst = false
      guard text.utf8.count > 1 << 15 else { continue }
      try console.write(text)
      text = ""
    }
    try console.write(text + (console.wantsJSON ? "]\n" : ""))
  }

  private static func item(_ row: Row) -> Item? {
    switch row {
    case .song(let song):
      return (
        [
          song.title, song.tags.artist, song.tags.album, song.audio.duration.map(Wording.clock),
          song.path.description,
        ],
        { song.json }
      )
    case .album(let album):
      return (
        [
          album.title, album.artist, album.year.map(String.init),
          Wording.count(album.totals.songs, "song"),
        ],
        { album.json }
      )
    case .artist(let artist):
      return (
        [artist.name],
        {
          JSON([
            "id": artist.id, "name": artist.name, "artist": artist.name, "albums": artist.albums,
            "tracks": artist.totals.songs,
          ])
        }
      )
    case .genre(let genre):
      return (
        [genre.name], { JSON(["id": genre.id, "name": genre.name, "tracks": genre.totals.songs]) }
      )
    case .playlist(let playlist):
      return ([playlist.name, Wording.count(playlist.totals.songs, "song")], { playlist.json })
    case .source(let source):
      return (
        [
          source.path.description, source.state, Wording.count(source.songs, "song"),
          source.problem,
        ], { source.json }
      )
    case .item(let file):
      return (
        [file.path.description, file.reason], { JSON(["path": file.path, "reason": file.reason]) }
      )
    case .heading: return nil
    }
  }

  /// Prints the status whenever it changes; a template that shows the position changes every second.
  private func followStatus(format: String?, console: Console) throws {
    let changes = Monitor(0)
    let subscription = notices.subscribe { if $0 == .playerChanged { changes.update { $0 += 1 } } }
    defer { withExtendedLifetime(subscription) {} }
    var last: (status: PlayerStatus, line: String)?
    while !console.hasLeft() {
      let (seen, status) = (changes.current, queue.status)
      let line =
        console.wantsJSON ? status.json.text : try format.map(status.formatted) ?? status.line
      var still = status
      still.position = 0
      if format != nil && !console.wantsJSON ? line != last?.line : still != last?.status {
        try console.write(line + "\n")
      }
      last = (still, line)
      let ticks = status.state == .playing && format?.contains("{position}") == true
      changes.wait(
        seconds: ticks
          ? (status.position.rounded(.down) + 1.01 - status.position) / status.effects.speed : 30
      ) { $0 != seen }
    }
  }
}
