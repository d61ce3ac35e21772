import SegueAudio
import SegueCore
import TestSupport
import Testing

@testable import SegueServices

/// Songs that cannot be played, and a library that cannot be read.
@Suite struct PlaybackFailureTests {
  private let missing: Failure = Failure("No such file", kind: .notFound)
  private let unreadable: String = "Cannot tell what to play: The library is broken"

  @Test func aSongThatFailsIsReportedRecheckedAndNotCounted() throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.finishTrack(failure: missing)
    #expect(player.song == 2)
    #expect(player.errors == ["Skipped Song 1: No such file"])
    #expect(player.effects.contains(.reportFailure(missing.about("Cannot play /m/1.mp3"))))
    #expect(player.effects.contains(.recheck("/m/1.mp3")))
    #expect(player.countedPlays.isEmpty)
  }

  @Test func aSongThatFailsIsNotRepeated() throws {
    let player = try PaperPlayer(playing: [1, 2], repeating: .one)
    player.finishTrack(failure: missing)
    #expect(player.song == 2)
    #expect(player.track?.entry == 2)
  }

  @Test(arguments: [RepeatMode.all, .one])
  func aRepeatingQueueOfOnlyBadSongsStops(mode: RepeatMode) throws {
    let player = try PaperPlayer(playing: [1, 2], repeating: mode)
    for _ in 0..<3 {
      try #require(player.status.state == .playing)
      player.finishTrack(failure: missing)
    }
    #expect(player.status.state == .stopped)
  }

  @Test(arguments: RepeatMode.allCases, [true, false])
  func aPlayThatFailsGoesBackToTheQueueAndTheMusic(mode: RepeatMode, wasPaused: Bool) throws {
    let player = try PaperPlayer(playing: [1, 2], repeating: mode)
    player.finishTrack()
    player.pass(30)
    if wasPaused { try player.control(.pause) }
    let before = player.status

    // The second comes before the first has been heard to fail.
    try player.request(.play([5], start: nil))
    try player.request(.play([6, 7], start: nil))
    while player.song != before.song?.id {
      try #require(player.status.state == .playing)
      player.finishTrack(failure: missing)
    }
    #expect(player.status.queue == before.queue)
    #expect(player.status.state == before.state)
    #expect(player.status.position == 30)
    #expect(player.errors.last?.hasPrefix("The queue is as it was. Cannot play Song") == true)
    #expect(player.effects.last == .reportEnd)
  }

  @Test func aQueueThatHasBeenHeardOrEditedStaysThoughItEndsInAFailure() throws {
    let heard = try PaperPlayer(playing: [1, 2])
    try heard.request(.play([5, 6], start: nil))
    heard.finishTrack()
    heard.finishTrack(failure: missing)
    #expect(heard.status.queue.map(\.song) == [5, 6])

    let edited = try PaperPlayer(playing: [1, 2])
    try edited.request(.play([5], start: nil))
    try edited.request(.add([6], next: false))
    for _ in 0..<2 { edited.finishTrack(failure: missing) }
    #expect(edited.status.queue.map(\.song) == [5, 6])
  }

  @Test func oneGoodSongKeepsARepeatingQueueGoing() throws {
    let player = try PaperPlayer(playing: [1, 2], repeating: .all)
    for _ in 0..<3 {
      player.finishTrack(failure: missing)
      try #require(player.status.state == .playing)
      player.finishTrack()
    }
    #expect(player.countedPlays == [2, 2, 2])
  }

  @Test func aSongOnAMountThatHangsIsSkippedOnceAScanSaysSo() throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.wait(for: .readingFile)
    #expect(player.effects.contains(.recheck("/m/1.mp3")))
    player.react(to: .libraryChanged(.songs))
    #expect(player.song == 1)
    player.change(1) { $0.isAvailable = false }
    #expect(player.song == 2)
    #expect(player.errors == ["Skipped Song 1: Its source is not responding"])
  }

  @Test func aSongThatIsStillHeardPlaysOnWhenItsSourceGoesOffline() throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.change(1) { $0.isAvailable = false }
    #expect(player.song == 1)
  }

  @Test(arguments: [
    PlaybackRequest.control(.next), .control(.seek(.to(5))), .control(.repeatMode(.all)),
    .control(.shuffle(.songs)), .play([7], start: nil), .add([7], next: true),
    .remove(.position(1)), .jump(.position(2)),
  ])
  func aRequestThatNeedsAnUnreadableLibraryChangesNothing(request: PlaybackRequest) throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.pass(60)
    let before = player.status
    player.effects = []
    player.library.isBroken = true
    #expect(throws: PaperLibrary.failure) { try player.request(request) }
    #expect(player.status == before)
    #expect(player.effects.isEmpty)
  }

  @Test(arguments: [
    PlaybackRequest.control(.pause), .control(.stop), .control(.volume(.to(5))),
    .control(.speed(.to(2))), .clear,
  ])
  func theMusicCanBeSilencedWithoutTheLibrary(request: PlaybackRequest) throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.library.isBroken = true
    try player.request(request)
    #expect(player.orders.count == 1)
  }

  @Test func theMusicPlaysOnThroughAFailedReadAndTheListenerIsTold() throws {
    let player = try PaperPlayer(playing: [1, 2, 3])
    player.library.isBroken = true
    player.react(to: .libraryChanged(.everything))
    #expect(player.errors == [unreadable])
    player.finishTrack()
    #expect(player.status.song?.title == "Song 2")
    #expect(player.status.state == .playing)
    #expect(player.upcomingEntries == [3])
    #expect(player.countedPlays == [1])
  }

  @Test func whenThePlannedTracksRunOutItStopsOnTheNextEntryAndSaysWhy() throws {
    let player = try PaperPlayer(playing: PaperPlayer.songIDs)
    player.library.isBroken = true
    for _ in 0...TrackPlanner.tracksAhead {
      player.effects = []
      player.finishTrack()
    }
    #expect(player.status.state == .stopped)
    #expect(player.errors == [unreadable])
    #expect(player.effects.contains(.reportFailure(Failure(unreadable, kind: .storage))))

    player.library.isBroken = false
    try player.control(.resume())
    #expect(player.song == 14)
  }

  @Test func aFailedReadAtTheStartKeepsTheLastRunsPosition() throws {
    let player = PaperPlayer(queue: try PaperPlayer(playing: [1, 2]).state.queue)
    player.library.isBroken = true
    player.react(to: .started(position: 42))
    player.react(to: .engine(.changed))
    #expect(player.errors == [unreadable])
    #expect(player.savedPositions == [42])

    player.library.isBroken = false
    try player.control(.resume())
    #expect(player.track?.start == 42)
  }
}
