import SegueCore
import SegueScreens
import SegueServices
import ServicesTestSupport
import TestSupport

/// A real library of five songs by Tin Orchard, with titles in several scripts.
final class SmallLibrary {
  private static let titles: [String] = [
    "Alpha",
    "Bravo",
    "月光下的小火车站と真夜中の図書館で会いましょう、もう一度だけ",
    "Cafe\u{301} 👩‍👩‍👧 👍🏽 ❤️ time",
    "שיר של בוקר על הים הכחול והרחוק מאוד מאוד",
  ]

  let services: Services
  private let scratch: Scratch

  init() throws {
    scratch = try Scratch()
    services = try scratch.services()
    try services.add(Self.titles.map { tags($0, "Tin Orchard", "Harbours", [.year: "2009"]) })
  }

  func rows(_ ids: [RowID]) throws -> [RowID: Row] {
    try services.library.read { database in
      var rows: [RowID: Row] = [:]
      for id in ids {
        rows[id] = try database.lists.row(id)
      }
      return rows
    }
  }

  func playlists() throws -> [Playlist] {
    try services.library.read { try $0.playlists.all() }
  }
}

/// The whole screen over a small library, with commands noted instead of run.
final class Screen {
  private static let specialKeys: [Character: Key.Special] = [
    "\r": .enter, "\t": .tab, "\u{1B}": .esc,
  ]

  let library: SmallLibrary
  private(set) var state: ScreenState
  private(set) var commands: [Command] = []
  /// Every list that has been asked for.
  private(set) var loads: [ListQuery] = []
  /// While set, lists that are asked for do not arrive, and their effects gather here.
  var heldBack: [Effect]?
  /// While set, every command fails with it.
  var refusal: Failure?
  /// The commands that do not end until a test says so.
  var isSlow: (Command) -> Bool = { _ in false }

  init(width: Int = 80, height: Int = 24, setup: ScreenState.Setup = ScreenState.Setup()) throws {
    library = try SmallLibrary()
    state = ScreenState(setup)
    try send(.resize(width: width, height: height))
  }

  var services: Services { library.services }
  var grid: CellGrid { view(state) }
  var lines: [String] { grid.lines }

  func shows(_ text: String) -> Bool { row(of: text) != nil }

  /// The first row of the screen that has the text.
  func row(of text: String) -> Int? {
    lines.firstIndex { $0.contains(text) }
  }

  func type(_ text: String) throws {
    for character in text {
      try send(.key(Self.specialKeys[character].map(Key.special) ?? .character(character)))
    }
  }

  /// Queues the five songs, and is 1:12 into the first.
  func play() throws {
    var status = PlayerStatus()
    status.queue = EntryList(zip((1...5).entryIDs, (1...5).songIDs).map(Entry.init))
    status.song = try services.library.read { try $0.songs.song(1) }
    status.entry = 1
    status.state = .playing
    status.position = 72
    status.duration = 221
    try send(.status(status))
  }

  func send(_ event: Event) throws {
    for effect in update(&state, event) {
      try perform(effect)
    }
  }

  func perform(_ effect: Effect) throws {
    if let answer = try answer(to: effect) { try send(answer) }
  }

  private func answer(to effect: Effect) throws -> Event? {
    switch effect {
    case .load where heldBack != nil:
      heldBack?.append(effect)
      return nil
    case .load(let query, let whole, let ticket):
      loads.append(query)
      return .listing(.success(try services.listing(query, whole: whole)), for: ticket)
    case .run(let command):
      commands.append(command)
      if isSlow(command) { return nil }
      if let refusal { return .commandFailed(command, refusal) }
      return .commandFinished(command, message: nil, isUndoable: false)
    case .fetchRows(let ids):
      return .rows(try library.rows(ids))
    case .fetchPlaylists(let songs):
      return .playlists(try library.playlists(), toAdd: songs)
    case .fetchSongsToEdit(let selection):
      return .songsToEdit(try services.finder.songs(knownIn: selection), selection)
    case .fetchCover(let song):
      return .cover(song: song.id, isFound: true)
    case .fetchFileTags(let song):
      let tags = (1...40).map { FileTag(name: "CUSTOM \($0)", value: "Value \($0)") }
      return .fileTags(song: song.id, .success(tags))
    case .fetchLyrics(let song):
      return .lyrics(song: song.id, Lyrics("[00:01]First words\n[01:10]Sung right now"))
    case .fetchDevices, .fetchOfflineUsage, .completePath, .prepareSearch, .remember, .session:
      return nil
    }
  }
}
