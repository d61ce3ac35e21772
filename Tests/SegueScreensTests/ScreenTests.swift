import SegueCore
import SegueScreens
import SegueServices
import ServicesTestSupport
import TestSupport
import Testing

/// The screens over a real library, with commands noted instead of run.
private final class Screen {
  private let scratch: Scratch
  let services: Services
  var state: ScreenState
  var commands: [Command] = []
  /// While set, lists that are asked for do not arrive.
  var heldBack: [Effect]?

  init(width: Int = 80, height: Int = 24, isUnicode: Bool = true) throws {
    scratch = try Scratch()
    services = try scratch.services()
    let titles = [
      "Alpha", "Bravo", "月光下的小火车站と真夜中の図書館で会いましょう、もう一度だけ", "Cafe\u{301} 👩‍👩‍👧 👍🏽 ❤️ time",
      "שיר של בוקר על הים הכחול והרחוק מאוד מאוד",
    ]
    try services.add(titles.map { tags($0, "Tin Orchard", "Harbours", [.year: "2009"]) })
    var setup = ScreenState.Setup()
    setup.isUnicode = isUnicode
    state = ScreenState(setup)
    send(.resize(width: width, height: height))
  }

  var lines: [String] { view(state).lines }
  func shows(_ text: String) -> Bool { lines.contains { $0.contains(text) } }

  func type(_ text: String) {
    let specials: [Character: Key.Special] = ["\r": .enter, "\t": .tab, "\u{1B}": .esc]
    for character in text {
      send(.key(specials[character].map(Key.special) ?? .character(character)))
    }
  }

  func play() throws {
    var status = PlayerStatus()
    status.queue = EntryList((1...5).map { Entry(id: $0, song: $0) })
    (status.song, status.entry) = (try services.library.read { try $0.songs.song(1) }, 1)
    (status.state, status.position, status.duration) = (.playing, 72, 221)
    send(.status(status))
  }

  func send(_ event: Event) { for effect in update(&state, event) { perform(effect) } }

  func perform(_ effect: Effect) {
    switch effect {
    case .load where heldBack != nil: heldBack?.append(effect)
    case .load(let query, let whole, let generation):
      send(
        .listing(
          Result { try services.listing(query, whole: whole) }.mapError(Failure.init),
          generation: generation))
    case .fetchRows(let ids):
      send(
        .rows(
          Dictionary(
            uniqueKeysWithValues: ids.map { id in
              (id, try? services.library.read { try $0.lists.row(id) })
            }))
      )
    case .fetchPlaylists(let songs):
      send(.playlists([Playlist(id: 9, name: "Road Trip")], toAdd: songs))
    case .fetchSongsToEdit(let selection):
      send(.songsToEdit((try? services.songs(in: selection)) ?? [], selection))
    case .fetchCover(let song): send(.cover(song: song.id, isFound: true))
    case .fetchLyrics(let song):
      send(.lyrics(song: song.id, Lyrics("[00:01]First words\n[01:10]Sung right now")))
    case .run(let command):
      commands.append(command)
      send(.finished(message: nil, isUndoable: false, isError: false))
    default: break
    }
  }
}

@Test(arguments: [(80, 24), (120, 36), (250, 70)])
func everyTabReadsWellAtItsSize(width: Int, height: Int) throws {
  let screen = try Screen(width: width, height: height)
  try screen.play()
  let wanted = [
    "1": ["Welcome to Segue", "demo album"], "2": ["Playlists", "Bravo", "5 songs", "2009"],
    "3": ["Queue", "Bravo", "Sung right now", "shuffle off", "repeat off"],
  ]
  for (key, texts) in wanted {
    screen.type(key)
    for text in texts + ["3 Now Playing", "? help"] {
      #expect(screen.shows(text), "\(text) on tab \(key)")
    }
    #expect(
      screen.lines[height - 1].contains("▶ Alpha · Tin Orchard")
        && screen.lines[height - 1].contains("1:12"))
    #expect((view(screen.state).picture != nil) == (key == "3"))
  }
}

@Test(arguments: 76...81, [true, false])
func columnsStayAlignedInAnyScript(width: Int, isUnicode: Bool) throws {
  let screen = try Screen(width: width, isUnicode: isUnicode)
  let rows = screen.lines.filter { $0.contains("Tin Orchard") }
  let starts = rows.map {
    $0[..<$0.firstRange(of: "Tin Orchard")!.lowerBound].unicodeScalars.reduce(0) {
      $0 + $1.cellWidth
    }
  }
  #expect(rows.count == 5 && Set(starts).count == 1)
  #expect(isUnicode || screen.lines.allSatisfy(\.isPlainASCII))
}

@Test func enterWaitsForTheResultsOfWhatWasTyped() throws {
  let screen = try Screen()
  screen.heldBack = []
  screen.type("/bra\r")
  let loads = screen.heldBack ?? []
  screen.heldBack = nil
  for effect in loads.dropLast() { screen.perform(effect) }
  #expect(screen.commands.isEmpty)
  screen.perform(try #require(loads.last))
  #expect(
    screen.commands == [
      .queue(.play(.list(ListQuery(.everything, filter: "bra")), from: RowID(.song, 2)))
    ])
}

@Test func newSongsDoNotMoveTheSelection() throws {
  let screen = try Screen()
  screen.type("j")
  try screen.services.add(
    (0..<50).map { tags("Aardvark \($0)") } + (0..<50).map { tags("Zed \($0)") })
  screen.send(.libraryChanged(isEmpty: false))
  screen.type("a")
  #expect(
    screen.commands == [.queue(.add(.rows([RowID(.song, 2)]), next: false))]
      && screen.lines[4...6].contains { $0.contains("Bravo") })
}

@Test func theEndOfASearchIsItsLastMatch() throws {
  let screen = try Screen()
  try screen.services.add((0..<600).map { tags("Zed \($0)") })
  screen.type("/zed\t")
  #expect(screen.shows("many results"))
  screen.type("G")
  #expect(screen.shows("600 results"))
}

@Test func aRangeIsMovedAsOneAndAnEntryCanBeDragged() throws {
  let screen = try Screen()
  try screen.play()
  screen.type("3jvjJ\u{1B}")
  let row = screen.lines.prefix { !$0.contains("Bravo") }.count
  screen.send(.mouse(Mouse(.press, x: 12, y: row)))
  screen.send(.mouse(Mouse(.drag, x: 12, y: row + 2)))
  #expect(
    screen.commands == [.queue(.move(.ids([2, 3]), to: 3)), .queue(.move(.ids([2]), to: 4))])
}

@Test func theCommandLineCompletesAndHelpIsSearchable() throws {
  let screen = try Screen()
  screen.type(":playli\tpl\tr\t\r")
  #expect(screen.commands == [.playlist(.play(.named("Road Trip"), wait: false))])
  screen.type("?shuff")
  #expect(screen.shows("Turn shuffle on or off") && !screen.shows("Go to Sync"))
}

@Test func editingSeveralSongsChangesOnlyWhatWasTyped() throws {
  let screen = try Screen()
  screen.type("xxe\t\t!\r")
  #expect(
    screen.commands == [
      .song(.edit(.rows([RowID(.song, 1), RowID(.song, 2)]), [.album: "Harbours!"], write: false))
    ])
}

@Test func aStrayClickKeepsWhatWasTyped() throws {
  let screen = try Screen()
  screen.type("e!")
  screen.send(.mouse(Mouse(.press, x: 0, y: 0)))
  screen.type("\r")
  #expect(
    screen.commands == [.song(.edit(.rows([RowID(.song, 1)]), [.title: "Alpha!"], write: false))])
}

@Test func aRefusedAnswerComesBackToBeMended() throws {
  var state = ScreenState(ScreenState.Setup())
  for event in [Event.key(.character("N")), .paste("Road Trip"), .key(.special(.enter))] {
    _ = update(&state, event)
  }
  #expect(!view(state).lines.contains { $0.contains("Road Trip") })
  _ = update(&state, .finished(message: "It is taken", isUndoable: false, isError: true))
  #expect(
    ["› Road Trip", "It is taken"].allSatisfy { text in
      view(state).lines.contains { $0.contains(text) }
    })
}

@Test func choosingAnOrderAgainReversesItAndTotalsStayInView() throws {
  let screen = try Screen()
  screen.type(":sort title\rt\r")
  let rows = ["Bravo", "Alpha"].compactMap { title in screen.lines.firstIndex { $0.contains(title) }
  }
  #expect(rows.count == 2 && rows[0] < rows[1] && screen.shows("5 songs"))
}

@Test func aSearchFromTheArtistsOpensAnArtist() throws {
  let screen = try Screen()
  screen.type(":list artists\r/tin\r")
  #expect(screen.commands.isEmpty && screen.shows("Search › Tin Orchard"))
}

@Test func scatteredEntriesEachMoveByOnePlace() throws {
  let screen = try Screen()
  try screen.play()
  screen.type("3gxjxJ")
  #expect(screen.commands == [.queue(.nudge([1, 3], down: true))])
  var list = EntryList((1...5).map { Entry(id: $0, song: $0) })
  list.nudge([1, 3, 5], down: true)
  #expect(list.map(\.id) == [2, 1, 4, 3, 5])
  list.nudge([2, 1, 5], down: false)
  #expect(list.map(\.id) == [2, 1, 4, 5, 3])
}

@Test func theActionMenuLeadsToASongsArtist() throws {
  let screen = try Screen()
  screen.type(".")
  #expect(screen.shows("Go to Tin Orchard"))
  screen.type("jjjjjjjjj\r")
  #expect(screen.shows("Harbours") && !screen.shows("Bravo"))
}

@Test(arguments: 1...4 as ClosedRange<UInt64>)
func randomKeysClicksAndSizesAlwaysGiveAWholeScreen(seed: UInt64) throws {
  let screen = try Screen()
  try screen.play()
  var random = SeededRandom(seed: seed)
  let keys =
    Keymap.standard.bindings.map(\.key) + Key.Special.allCases.map(Key.special) + [
      .special(.esc), .special(.enter), .character("火"), .control("w"),
    ]
  for _ in 0..<700 {
    switch Int.random(in: 0..<12, using: &random) {
    case 0:
      screen.send(
        .resize(
          width: Int.random(in: 0...12, using: &random) * Int.random(in: 0...12, using: &random),
          height: Int.random(in: 0...32, using: &random)))
    case 1:
      screen.send(
        .mouse(
          Mouse(
            [.press, .drag, .scrollDown].randomElement(using: &random)!,
            x: Int.random(in: -1...90, using: &random),
            y: Int.random(in: -1...30, using: &random))))
    default: screen.send(.key(keys.randomElement(using: &random)!))
    }
    let grid = view(screen.state)
    #expect(
      grid.cells.chunks(of: grid.width).allSatisfy {
        $0.reduce(0) { $0 + Int($1.width) } == grid.width
      })
  }
}
