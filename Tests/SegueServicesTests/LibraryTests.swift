import SegueCore
import SegueServices
import SegueSystem
import ServicesTestSupport
import TestSupport
import Testing

@testable import SegueStore

@Test func sortingIgnoresCaseAccentsAndTheAndHonoursSortTags() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  var sorted = tags("x", "Ada Zed")
  sorted.artistSort = "Zed, Ada"
  try services.add(
    [sorted] + ["The Cars", "élan", "beta", "Band 10", "Band 9", "Fox"].map { tags("x", $0) })
  #expect(
    try services.names("list artists") == [
      "Band 9", "Band 10", "beta", "The Cars", "élan", "Fox", "Ada Zed",
    ])
}

@Test func albumsAreToldApartAndKeptTogether() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  try services.add(
    [
      tags("a", "Solo", "Guests", [.track: "1"]),
      tags("b", "Solo feat. Friend", "Guests", [.track: "2"]),
    ], folder: "one"
  )
  try services.add(
    ["Queen", "Abba"].flatMap { artist in
      ["1", "2"].map { tags(artist + $0, artist, "Hits", [.track: $0]) }
    },
    folder: "flat")
  try services.add([tags("first", "Same", "Same", [.track: "1", .year: "1994"])], folder: "blue")
  try services.add([tags("other", "Same", "Same", [.track: "1", .year: "2001"])], folder: "green")
  try services.add([tags("p", "P", "Mixed", [.track: "1", .disc: "1"])], folder: "mixed/CD1")
  try services.add([tags("q", "Q", "Mixed", [.track: "1", .disc: "2"])], folder: "mixed/Disc 2")
  #expect(
    try services.run("list albums").lines.dropLast() == [
      "Hits\tAbba\t\t2 songs", "Hits\tQueen\t\t2 songs", "Same\tSame\t1994\t1 song",
      "Same\tSame\t2001\t1 song",
      "Guests\tSolo\t\t2 songs",
      "Mixed\tVarious Artists\t\t2 songs",
    ])
  let mixed = try #require(services.listing(ListQuery(.albums, filter: "mixed")).rows.first)
  #expect(try services.names(in: ListQuery(.album(mixed.id))) == ["Disc 1", "p", "Disc 2", "q"])
}

@Test func anArtistsPageHasAlbumsByYearAndGuestSpotsButNoNamesake() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  try services.add([
    tags("a", "Ann", "Later", [.year: "2010"]), tags("b", "Ann", "Sooner", [.year: "2001"]),
    tags("duet", "Bo feat. Ann", "Bo's"),
    tags("c", "Anna", "Hers"), tags("d", "Änn", "Other"),
  ])
  let rows = try services.listing(ListQuery(.artists)).rows
  let ann = try #require(
    zip(rows, services.names(in: ListQuery(.artists))).first { $1 == "Ann" }?.0)
  #expect(
    try services.names(in: ListQuery(.artist(ann.id))) == [
      "Albums", "Sooner", "Later", "Appears on", "duet",
    ])
}

@Test(arguments: 1...4 as ClosedRange<UInt64>)
func anyRunOfEditsUndoneRestoresTheStart(seed: UInt64) throws {
  let scratch = try Scratch()
  for number in 0..<6 {
    let frames = [
      "TIT2": "Song \(number)", "TPE1": "Artist \(number % 3)", "TALB": "Album \(number / 3)",
    ].map {
      ($0, [3] + Array($1.utf8))
    }
    try scratch.write(
      FilePath("m/\(number / 3)/\(number).mp3"), id3(version: 4, frames) + silentMP3)
  }
  let services = try scratch.services()
  for line in ["import m", "playlist create A", "playlist add A m", "enqueue m/0"] {
    try services.run(line)
  }
  func state() throws -> [String] {
    let lists =
      ["songs", "albums", "artists", "genres", "playlists", "queue"].map { "list " + $0 } + [
        "search song"
      ]
    return try (lists + services.names("list playlists").map { "playlist show '\($0)'" }).map {
      try services.run($0).lines.joined(separator: "|")
    }
  }
  var random = SeededRandom(seed: seed)
  var states = [try state()]
  for _ in 0..<30 {
    let (name, other) = (
      ["A", "B", "C"].randomElement(using: &random)!,
      ["A", "B", "C"].randomElement(using: &random)!
    )
    let song = Int.random(in: 0..<6, using: &random)
    let path = "m/\(song / 3)/\(song).mp3"
    let edits = [
      "playlist create \(name)", "playlist delete \(name)", "playlist rename \(name) \(other)",
      "playlist duplicate \(name)", "playlist add \(name) \(path)",
      "playlist remove \(name) 1", "playlist move \(name) 1 2", "queue save \(name)",
      "favourite add \(path)",
      "remove \(path)", "enqueue \(path)", "queue remove 1",
      "edit \(path) --set artist=\(name) --set album=\(other)",
      "edit m/0 --set genre=\(name) --set year=1999",
      "edit \(path) --set title=\(name) --write",
    ]
    if (try? services.run(edits.randomElement(using: &random)!)) != nil {
      states.append(try state())
    }
  }
  #expect(states.count > 10)
  for (command, expected) in [
    ("undo", Array(states.reversed().dropFirst())), ("redo", Array(states.dropFirst())),
  ] {
    for wanted in expected {
      try services.run(command)
      try #require(try state() == wanted)
    }
  }
  #expect(try services.library.problems().isEmpty)
}
