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

  /// While set, no song has a cover.
  var lacksCovers: Bool = false

  /// It starts in Songs, unless it is told of another section or of none.
  init(
    width: Int = 80, height: Int = 24, section: String? = "Songs",
    setup: ScreenState.Setup = ScreenState.Setup()
  ) throws {
    var setup = setup
    setup.settings["section"] = section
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

  /// The part of each line from a column on, with single spaces between its words.
  func words(from column: Int = 0) -> [String] {
    lines.map { line in
      line.dropFirst(column).split { $0.isWhitespace || "│┃▌".contains($0) }.joined(separator: " ")
    }
  }

  func press(_ key: Key) throws {
    try send(.key(key))
  }

  /// Adds songs, and tells the screen.
  func add(_ songs: [Tags]) throws {
    try services.add(songs)
    try send(.libraryChanged(.songs, isEmpty: false))
  }

  func type(_ text: String) throws {
    for character in text {
      try send(.key(Self.specialKeys[character].map(Key.special) ?? .character(character)))
    }
  }

  /// Queues some songs, and is 1:12 into the first.
  func play(_ songs: [SongID] = (1...5).songIDs, from file: FilePath? = nil) throws {
    var status = PlayerStatus()
    status.queue = EntryList(zip((1...songs.count).entryIDs, songs).map(Entry.init))
    status.song = try services.library.read { try $0.songs.song(songs[0]) }
    if let file { status.song?.asset.location = .file(file) }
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
    case .fetchSongsToEdit(let selection, let form):
      return .songsToEdit(try services.finder.songs(knownIn: selection), selection, in: form)
    case .findRows(let initial, let query):
      let rows = try services.library.read { try $0.lists.rows(withInitial: initial, in: query) }
      return .rowsFound(rows, initial)
    case .fetchQueueLength(let queue, let current):
      return .queueLength(try QueueTimer(library: services.library).length(of: queue, at: current))
    case .fetchCover(let song):
      return .cover(song: song.id, isFound: !lacksCovers, accent: RGB(20, 20, 120))
    case .fetchVideoSize(let song):
      return .video(song: song.id, PixelSize(width: 1280, height: 720))
    case .fetchFileTags(let song):
      let tags = (1...40).map { FileTag(name: "CUSTOM \($0)", value: "Value \($0)") }
      return .fileTags(song: song.id, .success(tags))
    case .fetchLyrics(let song):
      return .lyrics(song: song.id, Lyrics("[00:01]First words\n[01:10]Sung right now"))
    case .fetchDevices, .fetchOfflineUsage, .fetchSummary, .completePath, .prepareSearch, .remember,
      .session:
      return nil
    }
  }
}
