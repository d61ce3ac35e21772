import SegueCore
import SegueServices
import ServicesTestSupport
import TestSupport
import Testing

extension Services {
  /// The names on the page that a list's first row opens.
  fileprivate func page(ofFirstIn query: ListQuery) throws -> [String] {
    let subject = try #require(try listing(query).rows.first).subject
    if case .album(let id) = subject { return try names(in: ListQuery(.album(id))) }
    if case .artist(let id) = subject { return try names(in: ListQuery(.artist(id))) }
    return []
  }

  fileprivate func albums() throws -> [String] {
    try run("list albums").lines.dropLast()
  }
}

@Test func sortingIgnoresCaseAccentsAndTheAndHonoursSortTags() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  var withSortTag = tags("x", "Ada Zed")
  withSortTag.artistSort = "Zed, Ada"
  let others = ["The Cars", "élan", "beta", "Band 10", "Band 9", "Fox"].map { tags("x", $0) }
  try services.add([withSortTag] + others)

  let expected = ["Band 9", "Band 10", "beta", "The Cars", "élan", "Fox", "Ada Zed"]
  #expect(try services.names("list artists") == expected)
}

@Test func aGuestDoesNotMakeACompilation() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  let alone = tags("a", "Solo", "Guests", [.track: "1"])
  let withGuest = tags("b", "Solo feat. Friend", "Guests", [.track: "2"])
  try services.add([alone, withGuest], folder: "one")
  #expect(try services.albums() == ["Guests\tSolo\t\t2 songs"])
}

@Test func twoArtistsAlbumsOfOneNameInOneFolderStayApart() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  let songs = ["Queen", "Abba"].flatMap { artist in
    ["1", "2"].map { track in tags(artist + track, artist, "Hits", [.track: track]) }
  }
  try services.add(songs, folder: "flat")
  #expect(try services.albums() == ["Hits\tAbba\t\t2 songs", "Hits\tQueen\t\t2 songs"])
}

@Test func oneArtistsAlbumsOfOneNameStayApartByYear() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  try services.add([tags("first", "Same", "Same", [.track: "1", .year: "1994"])], folder: "blue")
  try services.add([tags("other", "Same", "Same", [.track: "1", .year: "2001"])], folder: "green")
  #expect(try services.albums() == ["Same\tSame\t1994\t1 song", "Same\tSame\t2001\t1 song"])
}

@Test func discFoldersMakeOneAlbumWithAHeadingForEach() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  try services.add([tags("p", "P", "Mixed", [.track: "1", .disc: "1"])], folder: "mixed/CD1")
  try services.add([tags("q", "Q", "Mixed", [.track: "1", .disc: "2"])], folder: "mixed/Disc 2")
  #expect(try services.albums() == ["Mixed\tVarious Artists\t\t2 songs"])
  #expect(try services.page(ofFirstIn: ListQuery(.albums)) == ["Disc 1", "p", "Disc 2", "q"])
}

@Test func anArtistsPageHasAlbumsByYearAndGuestSpotsButNoNamesake() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  try services.add([
    tags("a", "Ann", "Later", [.year: "2010"]),
    tags("b", "Ann", "Sooner", [.year: "2001"]),
    tags("duet", "Bo feat. Ann", "Bo's"),
    tags("c", "Anna", "Hers"),
    tags("d", "Änn", "Other"),
  ])
  let page = try services.page(ofFirstIn: ListQuery(.artists))
  #expect(page == ["Albums", "Sooner", "Later", "Appears on", "duet"])
}

@Test func aLargeGenresFirstRowsAreTheStartOfTheWholeList() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  let genres = ["Dub", "Dub", "Ska; Dub", "Ska"]
  try services.add(
    (0..<900).map { tags("Song \($0)", "Band \($0 % 97)", nil, [.genre: genres[$0 % 4]]) })
  guard case .genre(let dub) = try services.listing(ListQuery(.genres)).rows[0].subject else {
    return
  }

  let first = try services.listing(ListQuery(.genre(dub)), whole: false)
  let whole = try services.listing(ListQuery(.genre(dub)))
  #expect(whole.rows.count == 675)
  #expect(!first.isComplete && (300..<675).contains(first.rows.count))
  #expect(whole.rows.starts(with: first.rows))
}

@Test func aQueuesLengthIsRightAfterEachEditAndStep() throws {
  let scratch = try Scratch()
  let services = try scratch.services()
  try services.add((1...3).map { tags("Song \($0)") })
  try services.library.write { database in
    try database.songs.learnDuration(1, of: 1)
    try database.songs.learnDuration(100, of: 2)
  }
  let seconds: [SongID: Double] = [1: 1, 2: 100, 3: 0]
  let songs: [SongID] = (0..<2000).map { $0 == 700 ? 3 : $0 % 3 == 0 ? 2 : 1 }
  var queue = EntryList(zip((1...2000).entryIDs, songs).map(Entry.init))
  let timer = QueueTimer(library: services.library)

  for position in [0, 499, 500, 1300, 1990, 10] {
    let length = try timer.length(of: queue, at: queue[position].id)
    let all = queue.map { seconds[$0.song] ?? 0 }
    #expect(length.total == all.reduce(0, +))
    #expect(length.toCome == all.dropFirst(position + 1).reduce(0, +))
    queue.remove([queue[1500].id])
  }
}
