import SegueCore

extension Prompt {
  /// What a prompt asks, and what its answer leads to.
  enum Purpose: Equatable, Sendable {
    case newSource
    case newServer
    case serverUser(address: String)
    case secret(for: Command)
    case newStation
    case stationName(address: String)
    case renameStation(String)
    case importStations
    case relocate(FilePath)
    case newPlaylist(Selection?)
    case saveSearch(String)
    case importPlaylist
    case rename(Playlist)
    case export(Playlist)
  }
}

// MARK: - Answers

extension Prompt.Purpose {
  /// It throws for an answer that is plainly wrong.
  func request(for answer: String, with surroundings: Surroundings) throws -> Request {
    let word = Self.unquoted(answer)
    let path = surroundings.resolver.path(word)
    return switch self {
    case .newSource where WebAddress(answer) != nil, .newServer:
      try Self.requestForUser(at: answer)
    case .serverUser(let address):
      .perform(.source(.addServer(try Server(typed: address, user: answer))))
    case .secret(let command):
      .perform(command.adding(try Secret(answer)))
    case .newStation:
      try Self.requestForName(ofStation: answer)
    case .stationName(let address):
      .perform(.station(try StationCommand(adding: address, named: answer)))
    case .renameStation(let old):
      .perform(.station(.rename(old, to: answer)))
    case .importStations:
      .perform(.station(.importFile(surroundings.resolver.location(word))))
    case .newSource:
      .openDialog(Self.importMenu(for: path, with: surroundings))
    case .relocate(let old):
      .perform(.source(.relocate(old, to: path)))
    case .newPlaylist(let songs):
      .createPlaylist(named: answer, songs: songs)
    case .saveSearch(let search):
      .perform(.playlist(.create(answer, search: search)))
    case .importPlaylist:
      .perform(.playlist(.importFiles([surroundings.resolver.location(word)], name: nil)))
    case .rename(let playlist):
      .perform(.playlist(.rename(.id(playlist.id), to: answer)))
    case .export(let playlist):
      .openDialog(Self.exportMenu(for: playlist, to: path, with: surroundings))
    }
  }

  private static func requestForUser(at address: String) throws -> Request {
    let server = try Server(typed: address, user: nil)
    return .openDialog(
      Prompt(.serverUser(address: server.address.redacted), text: server.user ?? ""))
  }

  private static func requestForName(ofStation address: String) throws -> Request {
    _ = try StationCommand(adding: address, named: "")
    return .openDialog(Prompt(.stationName(address: address)))
  }

  /// A folder that is dragged onto a terminal arrives in quotes.
  private static func unquoted(_ answer: String) -> CommandWord {
    let isQuoted = answer.first == "'" || answer.first == "\""
    return isQuoted ? CommandWord.split(answer).first ?? "" : CommandWord(answer)
  }

  private static func importMenu(for folder: FilePath, with surroundings: Surroundings) -> Menu {
    let items = [
      Menu.Item("Import everything", .perform(.source(.add([folder])))),
      Menu.Item("Choose what to import", .browse(folder)),
    ]
    return Menu(surroundings.abbreviated(folder), items: items)
  }

  private static func exportMenu(
    for playlist: Playlist, to file: FilePath, with surroundings: Surroundings
  ) -> Menu {
    func export(relative: Bool) -> Request {
      .perform(.playlist(.export(.id(playlist.id), to: file, relative: relative)))
    }
    let items = [
      Menu.Item("With absolute paths", export(relative: false)),
      Menu.Item("With paths relative to the file", export(relative: true)),
    ]
    return Menu(surroundings.abbreviated(file), items: items)
  }
}

// MARK: - Questions

extension Prompt.Purpose {
  var title: String {
    switch self {
    case .newSource: "New source"
    case .newServer: "New server"
    case .serverUser(let address): address.withoutControls
    case .secret: "Log in"
    case .newStation, .stationName: "New station"
    case .renameStation(let name): "Rename \(name)"
    case .importStations: "Import stations"
    case .relocate: "Move the source"
    case .newPlaylist: "New playlist"
    case .saveSearch: "New smart playlist"
    case .importPlaylist: "Import a playlist"
    case .rename(let playlist): "Rename \(playlist.name)"
    case .export(let playlist): "Export \(playlist.name)"
    }
  }

  var question: String {
    switch self {
    case .newSource: "Which folder has the music? Or type a Subsonic server's address."
    case .newServer: "What is its address, as in https://music.example.org?"
    case .serverUser: "What is your user name there? Leave it empty for an API key."
    case .secret(let command): (command.secretQuestion?.subject ?? "") + ":"
    case .newStation: "What is the URL of its stream or its playlist?"
    case .stationName: "What is its name? Leave it empty for the station's own."
    case .relocate(let path) where path.isOnServer: "What is its address now?"
    case .relocate: "Where is its folder now?"
    case .newPlaylist: "What is its name?"
    case .saveSearch(let search): "What is the name for “\(search)”?"
    case .importPlaylist, .importStations: "Which M3U, M3U8 or PLS file?"
    case .rename, .renameStation: "What is its new name?"
    case .export: "To which file?"
    }
  }

  var takesPath: Bool {
    switch self {
    case .newSource, .importPlaylist, .importStations, .export: true
    case .relocate(let path): !path.isOnServer
    case .newPlaylist, .saveSearch, .rename, .newServer, .serverUser, .secret: false
    case .newStation, .stationName, .renameStation: false
    }
  }

  var isSecret: Bool {
    if case .secret = self { true } else { false }
  }

  var mayBeLeftEmpty: Bool {
    if case .serverUser = self { return true }
    if case .stationName = self { return true }
    return false
  }

  var warning: String? {
    guard case .secret(let command) = self else { return nil }
    return command.secretQuestion?.warning
  }
}
