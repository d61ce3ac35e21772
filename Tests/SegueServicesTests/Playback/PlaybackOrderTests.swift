import SegueAudio
import SegueCore
import TestSupport
import Testing

@testable import SegueServices

/// What plays next: by itself, on a skip, with repeat and with shuffle.
@Suite struct PlaybackOrderTests {
  @Test func theQueuePlaysThroughAndThenStartsAgainFromTheTop() throws {
    let player = try PaperPlayer(playing: [5, 6])
    player.finishTrack()
    #expect(player.song == 6)
    player.finishTrack()
    #expect(player.status.state == .stopped)
    #expect(player.status.entry == nil)
    #expect(player.effects.last == .reportEnd)
    try player.control(.resume())
    #expect(player.song == 5)
  }

  @Test func theEngineIsKeptTwelveTracksAhead() throws {
    let player = try PaperPlayer(playing: PaperPlayer.songIDs)
    #expect(player.upcomingEntries == (2...13).entryIDs)
    player.finishTrack()
    #expect(player.upcomingEntries == (3...14).entryIDs)
  }

  @Test func repeatAllGoesRoundAndRepeatOneStays() throws {
    let player = try PaperPlayer(playing: [1, 2, 3], repeating: .all)
    #expect(player.upcomingEntries == [2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1])
    #expect(try player.control(.repeatMode(nil)) == .repeatMode(.one))
    #expect(Set(player.upcomingEntries) == [1])
    #expect(try player.control(.repeatMode(nil)) == .repeatMode(.off))
    #expect(player.upcomingEntries == [2, 3])
  }

  @Test func aSongThatRepeatsCountsAsASeek() throws {
    let player = try PaperPlayer(playing: [1, 2], repeating: .one)
    player.finishTrack()
    #expect(player.song == 1)
    #expect(player.status.seeks == 1)
  }

  @Test func aSkipLeavesASongThatRepeatsAndWrapsRound() throws {
    let player = try PaperPlayer(playing: [1, 2], repeating: .one)
    try player.control(.next)
    #expect(player.song == 2)
    try player.control(.next)
    #expect(player.song == 1)
  }

  @Test func aSkipFromTheLastSongStops() throws {
    let player = try PaperPlayer(playing: [1])
    try player.control(.next)
    #expect(player.status.state == .stopped)
    #expect(player.song == nil)
  }

  @Test func aSkipWhilePausedStaysPaused() throws {
    let player = try PaperPlayer(playing: [1, 2])
    try player.control(.toggle)
    try player.control(.next)
    #expect(player.song == 2)
    #expect(player.status.state == .paused)
  }

  @Test(arguments: [(seconds: 3.0, song: 1), (seconds: 3.5, song: 2)])
  func previousRestartsASongAfterThreeSeconds(seconds: Double, song: SongID) throws {
    let player = try PaperPlayer(playing: [1, 2])
    try player.control(.next)
    player.pass(seconds)
    try player.control(.previous)
    #expect(player.song == song)
    #expect(player.status.position == 0)
  }

  @Test func previousOnTheFirstSongRestartsIt() throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.pass(1)
    try player.control(.previous)
    #expect(player.song == 1)
    #expect(player.status.position == 0)
  }

  @Test func aStepMovesThroughAStoppedQueueWithoutPlaying() throws {
    let player = try PaperPlayer(playing: [1, 2])
    try player.control(.stop)
    var visited: [SongID?] = []
    for forward in [false, true, true] {
      try player.control(.step(forward: forward))
      #expect(player.status.state == .stopped)
      visited.append(player.song)
    }
    #expect(visited == [1, 2, nil])
  }

  @Test func unavailableSongsArePassedOverInBothDirections() throws {
    let player = try PaperPlayer(playing: [1, 2, 3])
    player.change(2) { $0.isAvailable = false }
    #expect(player.upcomingEntries == [3])
    try player.control(.next)
    #expect(player.song == 3)
    try player.control(.previous)
    #expect(player.song == 1)
  }

  @Test func anUnavailableSongIsTriedOnlyWhenItIsAskedForByName() throws {
    let player = PaperPlayer()
    player.change(1) { $0.isAvailable = false }
    #expect(try player.request(.play([1, 2], start: nil)) == .playing(count: 2))
    #expect(player.song == 2)
    try player.request(.play([1, 2], start: 0))
    #expect(player.song == 1)
    #expect(try player.request(.play([1], start: nil)) == .playingSong(title: "Song 1"))
  }

  @Test func shufflingChangesWhatFollowsButNotWhatPlays() throws {
    let player = try PaperPlayer(playing: PaperPlayer.songIDs)
    player.pass(10)
    #expect(try player.control(.shuffle(nil)) == .shuffle(.songs))
    let shuffled = player.queuedSongs
    #expect(shuffled != PaperPlayer.songIDs)
    #expect(player.upcomingEntries == shuffled[1...12].map(\.rawValue).entryIDs)
    #expect(player.status.position == 10)

    try player.control(.shuffle(.songs))
    #expect(player.queuedSongs == shuffled)
    try player.control(.shuffle(.off))
    #expect(player.upcomingEntries == (2...13).entryIDs)
  }

  @Test(arguments: [PlaybackCommand.resume(), .toggle, .next, .previous, .seek(.to(1))])
  func anEmptyQueueRefusesToPlay(command: PlaybackCommand) {
    #expect(throws: Failure.self) { try PaperPlayer().control(command) }
  }
}
