import SegueCore
import TestSupport
import Testing

@testable import SegueStore

struct NarrowingTests {
  private static let words = [
    "lantern", "lanterns", "lantern-light", "land", "landing", "lamp", "don't", "do", "火车", "é",
    "a",
  ]

  private let test: TestLibrary

  init() throws { test = try TestLibrary() }

  private func store(_ all: [Tags]) throws {
    try test.store(
      all.enumerated().map { number, tags in
        var song = newSong(FilePath("/m/\(tags.album ?? "")/\(number).mp3"), tags)
        song.membership = .library
        return song
      })
  }

  /// All that the screen shows of a search.
  private func found(_ text: String, after recent: RecentMatches) throws -> [RowID] {
    try test.library.read { database in
      let search = SongSearch(try SearchQuery(text), in: database, after: recent) {
        try database.vocabulary()
      }
      let songs = try search.find(atLeast: 1)
      let artists = try search.names(of: .artists, beside: songs, limit: 3)
      let albums = try search.names(of: .albums, beside: songs, limit: 3)
      return artists + albums + songs.songs.map(RowID.song)
    }
  }

  @Test func typingFindsWhatAFreshSearchDoes() throws {
    var random = SeededRandom(seed: 1)
    func name() -> String {
      let count = Int.random(in: 1...2, using: &random)
      return Self.words.shuffled(using: &random).prefix(count).joined(separator: " ")
    }
    try store((0..<400).map { _ in tags(name(), name(), name()) })

    let recent = RecentMatches()
    let slips = ["", "", "", "", "", "", "", "", "", "", "x", "\"", " -", " title:"]
    for _ in 0..<25 {
      var typed = ""
      for letter in "\(name()) \(name())" {
        typed += String(letter) + (slips.randomElement(using: &random) ?? "")
        if Int.random(in: 0..<10, using: &random) == 0 { typed.removeLast() }
        #expect(try found(typed, after: recent) == found(typed, after: RecentMatches()), "\(typed)")
      }
    }
  }

  @Test func oneMoreLetterIsAnsweredWithoutTheIndex() throws {
    try store([tags("Lamp"), tags("Land")])
    let recent = RecentMatches()
    let both = try found("la", after: recent)
    try test.library.write { try $0.run("DELETE FROM song_index") }

    #expect(try found("lam", after: RecentMatches()).isEmpty)
    #expect(try found("lam", after: recent) == [both[0]])
  }
}
