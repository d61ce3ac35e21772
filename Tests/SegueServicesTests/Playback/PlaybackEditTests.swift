import SegueAudio
import SegueCore
import TestSupport
import Testing

@testable import SegueServices

/// How playback follows edits of the queue and changes in the library.
@Suite struct PlaybackEditTests {
  @Test(arguments: [
    (PlaybackRequest.add([9], next: false), [2, 3, 4]),
    (.add([9], next: true), [4, 2, 3]),
    (.remove(.position(2)), [3]),
    (.move(.position(3), to: 2), [3, 2]),
    (.nudge([1], down: true), [3]),
  ])
  func anEditChangesWhatFollowsWithoutACut(edit: PlaybackRequest, upcoming: [EntryID]) throws {
    let player = try PaperPlayer(playing: [1, 2, 3])
    try player.request(edit)
    #expect(player.upcomingEntries == upcoming)
    #expect(player.orders == [.follow(1, with: player.upcoming)])
    #expect(player.saves == [.queue(player.state.queue)])
  }

  @Test func theRestOfAListIsShuffledInAmongItsOpeningWithoutACut() throws {
    let player = try PaperPlayer(playing: [1, 2, 3, 4])
    try player.control(.shuffle(.songs))
    player.effects = []
    try player.request(.complete(player.state.queue.listed, with: [5, 6, 7, 8, 9]))
    #expect(player.queuedSongs.first == 1)
    #expect(player.queuedSongs.sorted() == [1, 2, 3, 4, 5, 6, 7, 8, 9])
    #expect(player.queuedSongs.prefix(4).sorted() != [1, 2, 3, 4])
    #expect(player.orders == [.follow(1, with: player.upcoming)])
  }

  @Test func theRestOfAListFollowsWhatWasQueuedMeanwhile() throws {
    let player = try PaperPlayer(playing: [1, 2])
    let opening = player.state.queue.listed
    try player.request(.add([9], next: true))
    try player.request(.complete(opening, with: [3, 4]))
    #expect(player.queuedSongs == [1, 9, 2, 3, 4])
  }

  @Test func theRestOfAListIsLeftOutOfAQueueThatWasReplaced() throws {
    let player = try PaperPlayer(playing: [1, 2])
    let opening = player.state.queue.listed
    try player.request(.play([9], start: nil))
    try player.request(.complete(opening, with: [3, 4]))
    #expect(player.queuedSongs == [9])
  }

  @Test(arguments: [PlayState.playing, .paused, .stopped])
  func removingTheCurrentSongGoesToTheNextInTheSameState(state: PlayState) throws {
    let player = try PaperPlayer(playing: [1, 2])
    if state == .paused { try player.control(.pause) }
    if state == .stopped { try player.control(.stop) }
    #expect(try player.request(.remove(.position(1))) == .removed(count: 1))
    #expect(player.song == 2)
    #expect(player.status.state == state)
  }

  @Test func aSongRemovedJustAsItBeginsIsLeftAgain() throws {
    let player = try PaperPlayer(playing: [1, 2, 3])
    let begun = try #require(player.upcoming.first)
    try player.request(.remove(.position(2)))
    player.react(to: .engine(.advanced(begun)))
    #expect(player.song == 3)
    #expect(player.track?.entry == 3)
  }

  @Test(arguments: [false, true])
  func songsAddedToAQueueThatHasEndedComeLastAndPlayFirst(next: Bool) throws {
    let player = try PaperPlayer(playing: [1])
    player.finishTrack()
    try player.request(.add([2], next: next))
    #expect(player.queuedSongs == [1, 2])
    #expect(player.status.state == .stopped)
    try player.control(.resume())
    #expect(player.song == 2)
  }

  @Test func undoingAnEditThatLeftTheMusicAloneLeavesItAloneToo() throws {
    let player = try PaperPlayer(playing: [1, 2, 3])
    let before = try player.edit(.remove(.position(3)))
    player.finishTrack()
    player.pass(10)
    try player.request(.restore(before))
    #expect(player.song == 2)
    #expect(player.status.position == 10)
    #expect(player.upcomingEntries == [3])
  }

  @Test(arguments: [PlaybackRequest.clear, .play([7], start: nil), .remove(.position(1))])
  func undoingAnEditThatLeftASongGoesBackIntoIt(edit: PlaybackRequest) throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.pass(30)
    try player.request(.restore(player.edit(edit)))
    #expect(player.queuedSongs == [1, 2])
    #expect(player.song == 1)
    #expect(player.status.position == 30)
    #expect(player.status.state == .playing)
  }

  @Test func undoingDoesNotEndAPause() throws {
    let player = try PaperPlayer(playing: [1])
    let before = try player.edit(.play([2], start: nil))
    try player.control(.pause)
    try player.request(.restore(before))
    #expect(player.song == 1)
    #expect(player.status.state == .paused)
  }

  @Test(arguments: [ChangeSet.plays, .playlists])
  func aChangeThatCannotMatterIsIgnored(changes: ChangeSet) throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.library.isBroken = true
    player.react(to: .libraryChanged(changes))
    #expect(player.effects.isEmpty)
  }

  @Test func aNewFavouriteIsShownWithoutTroublingTheEngine() throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.change(1, .favourites) { $0.isFavourite = true }
    #expect(player.status.song?.isFavourite == true)
    #expect(player.effects == [.publish])
  }
}
