import SegueCore
import SegueScreens
import ServicesTestSupport
import TestSupport
import Testing

@Suite struct DrawingTests {
  @Test(arguments: [(80, 24), (120, 36), (250, 70)])
  func everyTabReadsWellAtItsSize(width: Int, height: Int) throws {
    let screen = try Screen(width: width, height: height)
    try screen.play()
    let textsByKey = [
      "1": ["Welcome to Segue", "demo album"],
      "2": ["Playlists", "Bravo", "5 songs", "2009"],
      "3": ["Queue", "Bravo", "Sung right now", "shuffle off", "repeat off"],
    ]
    for (key, texts) in textsByKey {
      try screen.type(key)
      for text in texts + ["3 Now Playing", "? help"] {
        #expect(screen.shows(text), "\(text) on tab \(key)")
      }
      let miniPlayer = screen.lines[height - 1]
      #expect(miniPlayer.contains("▶ Alpha · Tin Orchard"))
      #expect(miniPlayer.contains("1:12"))
      let hasCard = key == "2" && width > 160
      #expect(screen.grid.pictures.count == (key == "3" || hasCard ? 1 : 0))
    }
  }

  @Test(arguments: 76...81, [true, false])
  func columnsStayAlignedInAnyScript(width: Int, isUnicode: Bool) throws {
    var setup = ScreenState.Setup()
    setup.isUnicode = isUnicode
    let screen = try Screen(width: width, setup: setup)
    let artistColumns = screen.lines.compactMap { line -> Int? in
      guard let artist = line.firstRange(of: "Tin Orchard") else { return nil }
      return line[..<artist.lowerBound].unicodeScalars.map(\.cellWidth).reduce(0, +)
    }
    #expect(artistColumns.count == 5)
    #expect(Set(artistColumns).count == 1)
    #expect(screen.lines.allSatisfy(\.isPlainASCII) == !isUnicode)
  }

  @Test func aDialogTakesThePictureAwayButTheCommandLineDoesNot() throws {
    let screen = try Screen()
    try screen.play()
    try screen.type("3:")
    #expect(screen.grid.pictures.count == 1)
    try screen.type("\u{1B}?")
    #expect(screen.grid.pictures.isEmpty)
  }

  @Test(arguments: 1...6 as ClosedRange<UInt64>)
  func randomKeysClicksAndSizesAlwaysGiveAWholeScreen(seed: UInt64) throws {
    let screen = try Screen()
    try screen.play()
    var events = RandomEvents(seed: seed)
    for _ in 0..<700 {
      try screen.send(events.next())
      let grid = screen.grid
      let rowWidths = grid.cells.chunks(of: grid.width).map { row in
        row.reduce(0) { $0 + Int($1.width) }
      }
      #expect(Set(rowWidths) == [grid.width])
    }
  }
}

/// Mostly keys that do something, and now and then a click or a new size, often a tiny one.
private struct RandomEvents {
  private static let boundKeys: [Key] = Keymap.standard.bindings.map(\.key)
  private static let otherKeys: [Key] = [
    .special(.esc), .special(.enter), .character("火"), .control("w"),
  ]
  private static let keys: [Key] = boundKeys + otherKeys + Key.Special.allCases.map(Key.special)
  private static let mouseActions: [Mouse.Action] = [.press, .drag, .scrollDown]

  private var random: SeededRandom

  init(seed: UInt64) {
    random = SeededRandom(seed: seed)
  }

  mutating func next() -> Event {
    switch number(in: 0...11) {
    case 0: .resize(width: number(in: 0...15) * number(in: 0...15), height: number(in: 0...45))
    case 1: .mouse(Mouse(pick(Self.mouseActions), x: number(in: -1...130), y: number(in: -1...30)))
    default: .key(pick(Self.keys))
    }
  }

  private mutating func number(in range: ClosedRange<Int>) -> Int {
    Int.random(in: range, using: &random)
  }

  private mutating func pick<Element>(_ elements: [Element]) -> Element {
    elements[number(in: 0...(elements.count - 1))]
  }
}
