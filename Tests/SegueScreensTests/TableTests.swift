import SegueCore
import ServicesTestSupport
import TestSupport
import Testing

@testable import SegueScreens

@Suite struct TableTests {
  private static let movements: [String] = [
    "I. Allegro con brio", "II. Andante con moto", "III. Scherzo", "IV. Allegro",
  ]

  /// The songs 6 to 9 are a symphony, and 10 is on an album of its own.
  private func screen(width: Int = 80, height: Int = 24) throws -> Screen {
    let screen = try Screen(width: width, height: height)
    let titles = Self.movements.map { "Symphony No. 5 in C minor, Op. 67: " + $0 }
    try screen.add(titles.map { tags($0, "Harbour Orchestra", "Fate") })
    try screen.add([tags("Lamp", "Velvet Semaphore", "Signals")])
    screen.lacksCovers = true
    return screen
  }

  @Test(arguments: [44, 60, 80, 120])
  func theQueueNamesAnAlbumOnceAndKeepsWhatTellsItsSongsApart(width: Int) throws {
    let screen = try screen(width: width)
    try screen.play([10, 6, 7, 8, 9])
    try screen.type("3")
    #expect(screen.lines.count { $0.contains("Harbour Orchestra") } == 1)
    for movement in Self.movements {
      #expect(screen.shows(movement))
    }
  }

  @Test func aSongByItselfKeepsItsArtistAndAlbumInItsRow() throws {
    let screen = try screen(width: 140)
    try screen.play([1, 10, 2])
    try screen.type("3")
    #expect(screen.words().contains { $0.hasPrefix("2 Lamp Velvet Semaphore Signals") })
  }

  @Test func theSelectionStaysInViewAmongHeadings() throws {
    let screen = try screen()
    try screen.play(Array(repeatElement([1, 2, 6, 7, 10], count: 12).joined()))
    try screen.type("3")
    for position in Array(2...60) + (1...59).reversed() {
      let before = try #require(screen.lines.first { $0.contains("▌") })
      let isBelow = Int(before.split { !$0.isNumber }[0]).map { $0 < position } ?? false
      try screen.type(isBelow ? "j" : "k")
      let selected = try #require(screen.lines.first { $0.contains("▌") })
      #expect(selected.split { !$0.isNumber }.first == "\(position)")
    }
  }

  @Test func aSearchOfTheQueueShowsTruePositions() throws {
    let screen = try screen()
    try screen.services.run("enqueue --id 1 --id 2 --id 10")
    try screen.send(.status(screen.services.queue.status))
    try screen.type("3/lamp")
    #expect(screen.words().contains { $0.hasPrefix("3 Lamp") })
  }

  @Test func theQueueSaysHowLongItIsAndHowMuchIsLeft() throws {
    let screen = try screen()
    try screen.services.library.write { database in
      for song in (1...5).songIDs { try database.songs.learnDuration(221, of: song) }
    }
    try screen.play()
    try screen.type("3")
    #expect(screen.shows("1 of 5 songs · 18 min · 17 min left"))
  }

  @Test func columnsKeepNearEachOtherOnAWideScreen() throws {
    let screen = try Screen(width: 250, height: 20, section: "Albums")
    try screen.type(":search alpha\r")
    let line = try #require(screen.lines.first { $0.contains("Alpha") })
    let gaps = line.drop { $0 != "A" }.prefix { $0 != "9" }.split { $0 != " " }
    #expect(gaps.allSatisfy { $0.count < 20 })
  }

  @Test(arguments: 20...130)
  func theStatusLinesCutNoWord(width: Int) throws {
    let title = "Symphony No. 5 in C minor, Op. 67: I. Allegro con brio"
    let message = "Created the playlist Unforgettable Afternoons with 1234 songs. u undoes"
    let screen = try screen(width: width)
    try screen.play([6])
    try screen.send(.message(message, isError: false))
    let whole = "\(title) Harbour Orchestra \(message)".split { " ,:".contains($0) }
    for word in screen.lines.suffix(2).flatMap({ $0.split(separator: " ") }) where word.last == "…"
    {
      // A first word is cut if even that has no room.
      #expect(whole.contains(word.dropLast()) || "Symphony".hasPrefix(word.dropLast()), "\(word)")
    }
  }

  @Test func onlyTheSharedStartOfALongNameIsCut() {
    let typesetter = Typesetter(isUnicode: true)
    let name = "Goldberg Variations, BWV 988: Variation 12"
    let neighbour = "Goldberg Variations, BWV 988: Variation 13"
    #expect(
      typesetter.distinguishing(name, from: [neighbour], within: 24) == "Goldberg Variations… 12")
    #expect(typesetter.distinguishing(name, from: [neighbour], within: 5) == "… 12")
    #expect(typesetter.distinguishing(name, from: [name, "Gold"], within: 24) == name)
    #expect(typesetter.distinguishing(name, from: [neighbour], within: 60) == name)
  }
}
