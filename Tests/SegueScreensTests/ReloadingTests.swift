import SegueCore
import SegueServices
import ServicesTestSupport
import TestSupport
import Testing

@testable import SegueScreens

@Suite struct ReloadingTests {
  private static let kindsOfChange: [ChangeSet] = [
    .songs, .favourites, .plays, .playlists, .sources, .offlineCopies,
  ]

  /// The kinds of change that make the visible list load again.
  private func changesThatReload(_ screen: Screen) throws -> ChangeSet {
    var reloading: ChangeSet = []
    for change in Self.kindsOfChange {
      let loadsBefore = screen.loads.count
      try screen.send(.libraryChanged(change, isEmpty: false))
      if screen.loads.count > loadsBefore { reloading.insert(change) }
    }
    return reloading
  }

  private static let changesByKeys: [(keys: String, changes: ChangeSet)] = [
    ("2", .songs),
    (":list albums\r", .songs),
    (":sort plays\r", [.songs, .plays]),
    ("/alpha", [.songs, .playlists, .favourites]),
    ("/-plays:0", [.songs, .playlists, .favourites, .plays]),
    ("/is:offline", [.songs, .playlists, .favourites, .offlineCopies]),
    (":list playlists\r", [.songs, .playlists, .favourites, .plays, .offlineCopies]),
    ("1", [.songs, .sources]),
    ("3", []),
  ]

  @Test func aListingFromBeforeAnEditDoesNotReleaseTheKeysThatWaitForIt() {
    var page = ListPage(ListQuery(.playlists), title: "Playlists")
    _ = page.beginLoad(visibleRows: 10)
    page.outdate()
    page.awaitReload()
    _ = page.finishLoad(with: Listing())
    #expect(page.isAwaited)
  }

  @Test(arguments: changesByKeys)
  func aListReloadsOnlyForChangesThatCanTouchIt(keys: String, changes: ChangeSet) throws {
    let screen = try Screen()
    try screen.type(keys)
    #expect(try changesThatReload(screen) == changes)
  }

  @Test(arguments: [("is:favourite", ChangeSet.favourites), ("played:<1w", .plays)])
  func aSmartPlaylistReloadsForWhatItSearchesFor(search: String, change: ChangeSet) throws {
    let screen = try Screen()
    try screen.services.run("playlist create Clever --search \(search)")
    try screen.type(":list playlists\r")
    let row = try #require(screen.row(of: "Clever"))
    try screen.send(.mouse(Mouse(.press, x: 10, y: row)))
    try screen.type("l")
    #expect(screen.shows("Playlists › Clever"))
    #expect(try changesThatReload(screen) == [.songs, .playlists, change])
  }

  @Test func aSectionThatWasLeftReloadsWhenItIsShownAgain() throws {
    let screen = try Screen()
    try screen.type(":list albums\r")
    try screen.services.add([tags("Newcomer")])
    try screen.send(.libraryChanged(.songs, isEmpty: false))
    try screen.type(":list songs\r")
    #expect(screen.shows("Newcomer"))
  }

  @Test func aNewFavouriteGetsItsHeartWithoutAReload() throws {
    let screen = try Screen()
    let loadsBefore = screen.loads.count
    try screen.type("*")
    let star = try #require(screen.commands.first)
    _ = try screen.services.run(star, console: Console())
    #expect(!screen.shows("Alpha ♥"))

    try screen.send(.libraryChanged(.favourites, isEmpty: false))
    #expect(screen.shows("Alpha ♥"))
    #expect(screen.loads.count == loadsBefore)
  }
}
