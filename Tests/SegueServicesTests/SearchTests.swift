import SegueCore
import SegueServices
import SegueSystem
import ServicesTestSupport
import TestSupport
import Testing

private let songs: [Tags] = [
  tags("Cœur Æther", "Łukasz Þór"),
  tags("Ｗｉｄｅ Road"),
  tags("Highway Song", "AC/DC"),
  tags("Loud", "!!!"),
  tags("ฝนตกที่หน้าต่าง"),
  tags("カタカナの夜"),
  tags("कि हम"),
  tags("का हम"),
  tags("Ἀθῆναι"),
  tags("Rock & Roll", "Band", "Live", [.year: "1995", .genre: "Hard Rock"]),
  tags("Roll the Rock", "Band", "Studio", [.year: "2005"]),
  tags("Extraordinary Machines"),
  tags("Lantern"),
  tags("Lanterm"),
  tags("月光下的小火车站"),
]

@Test(arguments: [
  ("coeur aether", ["Cœur Æther"]),
  ("lukasz thor", ["Cœur Æther"]),
  ("wide", ["Ｗｉｄｅ Road"]),
  ("acdc", ["Highway Song"]),
  ("ac dc", ["Highway Song"]),
  ("!!!", ["Loud"]),
  ("หน้า", ["ฝนตกที่หน้าต่าง"]),
  ("かたかな", ["カタカナの夜"]),
  ("夜", ["カタカナの夜"]),
  ("कि", ["कि हम"]),
  ("αθηναι", ["Ἀθῆναι"]),
  ("rock & roll", ["Rock & Roll", "Roll the Rock"]),
  ("\"roll the\"", ["Roll the Rock"]),
  ("rock -live", ["Roll the Rock"]),
  ("band year:1990..1999", ["Rock & Roll"]),
  ("genre:hard", ["Rock & Roll"]),
  ("title:someone", []),
  ("rock and roll", ["Rock & Roll"]),
  ("highway | loud", ["Highway Song", "Loud"]),
  ("roll year:1995 | album:studio", ["Roll the Rock", "Rock & Roll"]),
  ("roll -live | year:1", ["Roll the Rock"]),
  ("band sort:year limit:1", ["Rock & Roll"]),
  ("roll path:band/STUDIO", ["Roll the Rock"]),
  ("loud format:mp3 rating:0", ["Loud"]),
  ("loud format:flac", []),
  ("album:\"studio\" artist:ban", ["Roll the Rock"]),
  ("studio year:", ["Roll the Rock"]),
  ("year:>2000", ["Roll the Rock"]),
  ("hihgway", ["Highway Song"]),
  ("extrordinery", ["Extraordinary Machines"]),
  ("highwaysong", ["Highway Song"]),
  ("lanterm", ["Lanterm", "Lantern"]),
  ("月光下的大火车站", ["月光下的小火车站"]),
  ("loud added:<30d plays:0", ["Loud"]),
  ("loud added:>1y", []),
])
func aQueryFindsItsSongs(query: String, titles: [String]) throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  try services.add(songs)
  #expect(try services.names(in: ListQuery(.songs, filter: query)) == titles)
}

@Test func aSongThatComesBetweenTwoKeysIsFound() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  try services.add([tags("Land")])
  #expect(try services.names(in: ListQuery(.songs, filter: "la")) == ["Land"])
  try services.add([tags("Lamp")])
  #expect(try services.names(in: ListQuery(.songs, filter: "lam")) == ["Lamp"])
}

@Test(arguments: [false, true])
func aLongSearchIsQueuedWholeAndUndoneAsOneEdit(isShuffled: Bool) throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  let songs = [tags("Earlier")] + (0..<600).map { tags("Zed \($0)") }
  try services.add(songs, folder: "m", below: scratch.path)
  try FileSystem.makeFolders(scratch.path / "m")
  // Songs that cannot be played would bring the earlier queue back by themselves.
  for path in try services.library.read({ try $0.assets.libraryPaths() }) {
    try FileSystem.write(silentMP3, to: path)
  }
  try services.run("enqueue --search earlier")
  if isShuffled { try services.run("shuffle on") }
  let before = services.queue.status.queue
  let query = ListQuery(.songs, filter: "z")
  let opening = try services.listing(query, whole: false).rows
  let whole = try services.listing(query).rows.compactMap(\.songID)
  #expect(opening.count < whole.count)

  let finished = Promise<Reply>()
  services.submit(.queue(.play(.list(query), from: opening[3]))) {
    finished.resolve($0.mapError { $0 })
  }
  #expect(try finished.wait().message?.contains("600 songs") == true)
  let queued = services.queue.status.queue.map(\.song)
  if isShuffled {
    #expect(queued.sorted() == whole.sorted())
  } else {
    #expect(queued == whole)
  }

  try services.run("undo")
  #expect(services.queue.status.queue == before)
}

@Test func nothingTypedIsAnError() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  try services.add(songs)
  let pieces = [
    "\"", "*", "%", "-", ":", "(", ")", "^", "AND", "NOT", "NEAR", " ", "ro", "夜", "title:",
    "year:", "..", "<",
    "9999999999999999999", "is:", "\u{0}", "\u{301}", "'", "{",
  ]
  var random = SeededRandom(seed: 3)
  for _ in 0..<400 {
    let length = Int.random(in: 1...6, using: &random)
    let text = (0..<length).map { _ in pieces.randomElement(using: &random)! }.joined()
    for scope in [ListQuery.Scope.everything, .albums, .paths(below: nil), .genre(1)] {
      #expect(throws: Never.self, "\(text)") {
        try services.listing(ListQuery(scope, filter: text))
      }
    }
  }
  #expect(throws: SearchQuery.tooLong) { try SearchQuery(String(repeating: "a", count: 1_000_000)) }
}

@Test func aWholeTitleComesFirstHoweverManyMatchAndAllCanBeReached() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  try services.add((0..<1200).map { tags("Going Home \($0)", "Homer", "Home Again") })
  try services.add(
    (0..<400).map { tags("Home", "Singer \($0)") } + [tags("Home", "Loved"), tags("Homeward")])
  let loved = try #require(services.listing(ListQuery(.songs, filter: "loved")).rows.first)
  _ = try services.run(.song(.favourite(.rows([loved]), true)), console: Console())
  let first = try services.listing(ListQuery(.songs, filter: "home"), whole: false)
  let whole = try services.listing(ListQuery(.songs, filter: "home"))
  #expect(first.rows.first == loved)
  #expect(!first.isComplete)
  #expect(whole.rows.starts(with: first.rows))
  #expect(Set(whole.rows).count == 1602)
}

@Test func aTitleRanksAboveAnAlbumAndAnExactNameAboveAPrefix() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  try services.add([
    tags("A", "X", "Deep Blue Sea"), tags("Bluebird"), tags("Blue Sky"), tags("Blue"),
    tags("B", "Blues Band"),
    tags("C", "Blue"),
  ])
  #expect(try services.names("search blue") == ["Blue", "C", "Blue Sky", "Bluebird", "B", "A"])
  #expect(
    try services.names(in: ListQuery(.everything, filter: "blue")).prefix(5) == [
      "Artists", "Blue", "Blues Band", "Albums", "Deep Blue Sea",
    ])
  let corrected = try services.listing(ListQuery(.everything, filter: "bleubird"))
  #expect(corrected.correction == "bluebird" && corrected.isAllCorrected)
}

@Test func aNameOfAnySymbolsIsFound() throws {
  let symbols = (0x21...0x2BFF).compactMap(Unicode.Scalar.init).map(Character.init)
    .filter { ($0.isPunctuation || $0.isSymbol) && String($0).tidied != nil }
  var random = SeededRandom(seed: 15)
  let mixtures = (0..<200).map { _ in String(symbols.prefix(60).shuffled(using: &random).prefix(3))
  }
  let singles = symbols.prefix(150) + symbols.shuffled(using: &random).prefix(150)
  let names = (singles.map(String.init) + mixtures + ["( )", "-_-", "| |", "\"!\""]).uniqued()
  let scratch = try Scratch()
  let services = try scratch.services()
  try services.add(names.map { tags($0) })
  let unfound = try names.filter {
    try !services.names(in: ListQuery(.songs, filter: $0)).contains($0)
  }
  #expect(unfound == [])
}

@Test(arguments: ["sonata 2", "work:sonata", "quill"])
func theMovementsOfAWorkComeInTheirOrder(query: String) throws {
  let movements = ["I. Very slowly and with feeling", "II. Fast", "III. Adagio", "IV. A rondo"]
  let titles = movements.map { "Sonata 2: " + $0 }
  let scratch = try Scratch()
  let services = try scratch.services()
  let songs = zip(titles, 1...).map { tags($0, "Quill", "Tide", [.track: String($1)]) }
  try services.add(songs.reversed())
  #expect(try services.names(in: ListQuery(.songs, filter: query)) == titles)
}

@Test(arguments: [
  ("compser:quill", "There is no filter \"compser:\". Did you mean \"composer\"?"),
  ("member is:loud", "\"is:\" takes favourite, offline or missing; not \"loud\""),
  ("re:member", nil),
  ("member length:", nil),
])
func aSearchSaysWhatItHasNotUnderstood(query: String, doubt: String?) throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  try services.add([tags("Re:member")])
  #expect(try services.listing(ListQuery(.songs, filter: query)).doubt == doubt)
}
