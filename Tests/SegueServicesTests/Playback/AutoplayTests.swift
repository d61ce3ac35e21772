import SegueCore
import TestSupport
import Testing

@testable import SegueServices

@Suite struct AutoplayTests {
  private func autoplaying(_ songs: [SongID]) throws -> PaperPlayer {
    let player = try PaperPlayer(playing: songs)
    player.pass(1)
    try player.control(.autoplay(true))
    return player
  }

  @Test func songsAreAskedForOnceAndOnlyWhenTheQueueRunsLow() throws {
    let player = try autoplaying([1, 2, 3, 4])
    player.finishTrack()
    #expect(player.mixOrders.isEmpty)
    player.finishTrack()
    player.pass(20)
    #expect(player.mixOrders.map(\.seeds) == [[2, 3, 4]])
  }

  @Test func theEngineHasThemBeforeTheLastSongEndsAndIsNotInterrupted() throws {
    let player = try autoplaying([1])
    player.effects = []
    player.choose([7, 8])
    #expect(player.upcomingEntries == [2, 3])
    #expect(player.orders.allSatisfy { if case .follow = $0 { true } else { false } })
    #expect(player.status.picks.mapValues(\.isByAutoplay) == [2: true, 3: true])
  }

  @Test(arguments: [true, false])
  func theyGiveWayToWhatTheListenerQueues(next: Bool) throws {
    let player = try autoplaying([1])
    player.choose([7, 8, 9])
    player.finishTrack()
    try player.request(.add([2], next: next))
    #expect(player.queuedSongs == [1, 7, 2])
    #expect(player.mixOrders.last?.seeds.last == 2)
  }

  @Test func turningItOffTakesAwayThoseStillToCome() throws {
    let player = try autoplaying([1, 2])
    player.choose([7, 8])
    try player.control(.autoplay(false))
    #expect(player.queuedSongs == [1, 2])
    #expect(player.upcomingEntries == [2])
  }

  @Test(arguments: [PlaybackCommand.shuffle(.songs), .repeatMode(.all)])
  func theyAreNeitherShuffledInNorRepeated(command: PlaybackCommand) throws {
    let player = try autoplaying([1, 2])
    player.choose([7, 8])
    try player.control(command)
    #expect(player.queuedSongs == [1, 2])
  }

  @Test func anAnswerForAnEarlierQueueIsDroppedAndAskedForAgain() throws {
    let player = try autoplaying([1])
    try player.request(.add([2], next: false))
    player.choose([7, 8])
    #expect(player.queuedSongs == [1, 2])
    #expect(player.mixOrders.map(\.seeds) == [[1], [1, 2]])
  }

  @Test func aLateAnswerStartsTheMusicAgainUnlessTheListenerHasStoppedIt() throws {
    let player = try autoplaying([1])
    player.finishTrack()
    player.choose([7, 8, 9])
    #expect(player.song == 7)
    #expect(player.status.state == .playing)

    let stopped = try autoplaying([1])
    stopped.finishTrack()
    try stopped.control(.stop)
    stopped.choose([7, 8, 9])
    #expect(stopped.queuedSongs == [1])
  }

  @Test func songsThatTheListenerRemovesAreAvoidedNextTime() throws {
    let player = try autoplaying([1])
    player.choose([7, 8])
    try player.request(.remove(.ids([2, 3])))
    #expect(player.mixOrders.last?.queued == [1, 7, 8])
  }

  @Test func anEmptyAnswerIsNotAskedForAgain() throws {
    let player = try autoplaying([1])
    player.choose([])
    player.pass(20)
    player.finishTrack()
    #expect(player.mixOrders.count == 1)
    #expect(player.status.state == .stopped)
  }

  @Test func nothingFollowsABookOrAQueueThatRepeats() throws {
    let repeating = try PaperPlayer(playing: [1], repeating: .all)
    repeating.pass(1)
    try repeating.control(.autoplay(true))
    #expect(repeating.mixOrders.isEmpty)

    let reading = try PaperPlayer(playing: [1])
    reading.change(1) { $0.tags.set("Audiobook", for: .genre) }
    reading.pass(1)
    try reading.control(.autoplay(true))
    reading.finishTrack()
    #expect(reading.mixOrders.isEmpty)
  }

  @Test func songsThatAllFailDoNotGoOnForEver() throws {
    let player = try autoplaying([1])
    for _ in 0..<30 where player.track != nil {
      player.choose([7, 8])
      player.finishTrack(failure: Failure("Bad"))
    }
    #expect(player.status.state == .stopped)
    #expect(player.queuedSongs.count < 20)
  }
}
