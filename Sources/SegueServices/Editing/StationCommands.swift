import SegueCore
import SegueStore

/// Carries out the commands on radio stations.
struct StationCommands {
  let library: Library
  let editor: Editor
  let finder: SongFinder
  let playback: PlaybackCommands

  func run(_ command: StationCommand, console: Console) throws -> Reply {
    switch command {
    case .add(let address, let name):
      return try add(address, named: name)
    case .importFile(let playlist):
      return try importStations(from: playlist, console: console)
    case .play(let name):
      let station = try library.read { try $0.stations.chosen(named: name) }
      return try playback.run(QueueCommand.play(.ids([station.id])), console: console)
    case .rename(let old, let new):
      guard new.tidied != nil else { throw Failure.usage("A station needs a name") }
      return try rename(old, to: Field.title.validated(new))
    case .remove(let name):
      return try remove { [try $0.stations.chosen(named: name)] }
    case .removeSelected(let selection):
      let ids = try finder.ids(knownIn: selection, console: console)
      return try remove { try ids.compactMap($0.songs.song) }
    }
  }

  private func add(_ address: WebAddress, named name: String?) throws -> Reply {
    try editor.editLibrary { database in
      let id = try database.songs.register(unread: .web(address))[0]
      if let known = try database.songs.song(id), known.membership == .station {
        throw Failure("That URL already is the station \"\(known.title)\"")
      }
      var changes: [LibraryChange] = [.memberships([id: .station])]
      if let name { changes.append(try naming(id, name, in: database)) }
      let shown = try name ?? database.songs.song(id)?.title ?? address.description
      return (.several(changes), .station(.added([shown])))
    }
  }

  /// No station is contacted.
  private func importStations(from playlist: Location, console: Console) throws -> Reply {
    let entries: [(address: WebAddress, title: String?)]
    do {
      entries = try finder.looseSongs(console: console).addresses(inPlaylist: playlist)
      guard !entries.isEmpty else { throw Failure("It names no http or https address") }
    } catch {
      throw Failure(error).about(playlist.description)
    }
    return try editor.editLibrary { database in
      let ids = try entries.flatMap { entry in
        try database.songs.register(unread: .web(entry.address), title: entry.title)
      }
      let stations = try ids.uniqued().compactMap(database.songs.song)
        .filter { $0.membership != .station }
      guard !stations.isEmpty else { throw Failure("All of its stations are there already") }
      let change = LibraryChange.memberships(Dictionary(stations.map(\.id), allTo: .station))
      return (change, .station(.added(stations.map(\.title))))
    }
  }

  private func rename(_ old: String, to new: String) throws -> Reply {
    try editor.editLibrary { database in
      let station = try database.stations.chosen(named: old)
      return (try naming(station.id, new, in: database), .station(.renamed(station.title, to: new)))
    }
  }

  private func naming(_ id: SongID, _ name: String, in database: Database) throws -> LibraryChange {
    if let namesake = try database.stations.stations(named: name).first(where: { $0.id != id }) {
      throw Failure("There already is a station \"\(namesake.title)\"")
    }
    return .tags([TagPatch(song: id, edits: [.title: name])])
  }

  /// A favourite would still be listed.
  private func remove(_ find: (Database) throws -> [Song]) throws -> Reply {
    try editor.editLibrary { database in
      let stations = try find(database)
      let ids = stations.map(\.id)
      let changes: [LibraryChange] = [
        .memberships(Dictionary(ids, allTo: .outside)),
        .favourites(Dictionary(ids, allTo: false)),
      ]
      return (.several(changes), .station(.removed(stations.map(\.title))))
    }
  }
}
