import SegueAudio
import SegueCore
import TestSupport
import Testing

@testable import SegueServices

/// What is remembered: plays, the position, bookmarks and modes.
@Suite struct PlaybackRecordTests {
  private func playerOfLongSong(among songs: [SongID]) throws -> PaperPlayer {
    let player = try PaperPlayer(playing: songs)
    player.change(1) { $0.audio.duration = PaperPlayer.longSeconds }
    return player
  }

  @Test func aSongHeardToItsEndCountsOnce() throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.pass(100)
    player.finishTrack()
    try player.control(.stop)
    #expect(player.countedPlays == [1])
  }

  @Test(arguments: [
    (length: 100.0, heard: 49.0, counts: false),
    (length: 100.0, heard: 50.0, counts: true),
    (length: 1000.0, heard: 239.0, counts: false),
    (length: 1000.0, heard: 240.0, counts: true),
  ])
  func aSongThatIsLeftCountsAfterHalfOfItOrFourMinutes(
    length: Double, heard: Double, counts: Bool
  ) throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.change(1) { $0.audio.duration = length }
    player.pass(heard)
    try player.control(.next)
    #expect(player.countedPlays == (counts ? [1] : []))
  }

  @Test(arguments: [
    PlaybackRequest.control(.stop), .clear, .play([2], start: nil), .jump(.position(2)),
    .remove(.position(1)),
  ])
  func everyWayOfLeavingASongCountsIt(request: PlaybackRequest) throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.pass(60)
    try player.request(request)
    #expect(player.countedPlays == [1])
  }

  @Test(arguments: [true, false])
  func seekingIsNotListening(hearsTheEnd: Bool) throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.pass(5)
    try player.control(.seek(.to(90)))
    player.pass(9)
    if hearsTheEnd { player.finishTrack() } else { try player.control(.next) }
    #expect(player.song == 2)
    #expect(player.countedPlays.isEmpty)
  }

  @Test func theStretchesBetweenSeeksAddUp() throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.pass(30)
    try player.control(.seek(.to(5)))
    player.pass(10)
    try player.control(.gain(.track))
    player.pass(10)
    try player.control(.next)
    #expect(player.countedPlays == [1])
  }

  @Test func shortVisitsToALongSongAreNoPlays() throws {
    let player = try playerOfLongSong(among: [2, 1])
    player.change(1) { $0.bookmark = 600 }
    player.finishTrack()
    for _ in 0..<3 {
      player.pass(2)
      try player.request(.jump(.position(2)))
    }
    #expect(player.track?.start == 606)
    #expect(player.countedPlays == [2])
  }

  @Test func whatWasHeardBeforeARestartStillCounts() throws {
    let last = try PaperPlayer(playing: [1, 2])
    last.pass(30)
    try last.control(.seek(.to(70)))
    last.react(to: .quitting)
    #expect(last.saves.last == .position(70, heard: 30))

    let player = PaperPlayer(queue: last.state.queue)
    player.react(to: .started(position: 70, heard: 30))
    try player.control(.resume())
    player.pass(20)
    try player.control(.next)
    #expect(player.countedPlays == [1])
  }

  @Test func aSeekInSilenceIsNoPlay() throws {
    let player = try PaperPlayer(playing: [1, 2])
    try player.control(.pause)
    try player.control(.seek(.to(90)))
    try player.control(.next)
    #expect(player.countedPlays.isEmpty)
  }

  @Test func thePositionIsSavedEveryFourSecondsWhilePlaying() throws {
    let player = try PaperPlayer(playing: [1])
    player.pass(13)
    #expect(player.savedPositions == [4, 8, 12])
    #expect(!player.effects.contains(.publish))
  }

  @Test func aRunStartsPausedWhereTheLastOneEnded() throws {
    let last = try PaperPlayer(playing: [1, 2])
    last.pass(42)
    last.react(to: .quitting)
    let player = PaperPlayer(queue: last.state.queue)
    player.react(to: .started(position: try #require(last.savedPositions.last)))
    #expect(player.status.state == .paused)
    #expect(player.status.position == 42)
    #expect(player.song == 1)
  }

  @Test func nothingChangesAfterQuitting() throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.react(to: .quitting)
    #expect(player.wakeTime == nil)
    player.effects = []
    player.react(to: .engine(.ended))
    #expect(throws: Failure.self) { try player.control(.stop) }
    #expect(player.effects.isEmpty)
  }

  @Test func aProcessThatIsNotThePlayerShowsItselfStopped() throws {
    let queue = try PaperPlayer(playing: [1]).state.queue
    let player = PaperPlayer(queue: queue, isRunning: false)
    player.react(to: .started(position: 42))
    #expect(player.status.state == .stopped)
    #expect(player.status.position == 42)
    #expect(throws: Failure("Nothing is playing")) { try player.control(.seek(.to(1))) }
  }

  /// The paper library stores nothing, as a real one does not while another write holds it.
  @Test func aLongSongGoesOnWhereItWasLeftEvenBeforeThatIsStored() throws {
    let player = try playerOfLongSong(among: [1, 2])
    player.pass(90)
    try player.control(.next)
    #expect(player.saves.contains(.bookmark(90, of: 1)))
    try player.control(.previous)
    #expect(player.track?.start == 90)
  }

  @Test func aLongSongThatComesUpByItselfStartsAtItsBookmark() throws {
    let player = try playerOfLongSong(among: [2, 1])
    player.change(1) { $0.bookmark = 600 }
    #expect(player.upcoming.map(\.start) == [600])
  }

  @Test func aLongSongHeardToItsEndStartsOverNextTime() throws {
    let player = try playerOfLongSong(among: [1, 2])
    try player.control(.repeatMode(.all))
    player.pass(90)
    player.finishTrack()
    #expect(player.saves.contains(.bookmark(nil, of: 1)))
    #expect(player.upcoming.first?.start == 0)
  }

  @Test func aShortSongHasNoBookmark() throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.pass(40)
    try player.control(.next)
    try player.control(.previous)
    #expect(player.track?.start == 0)
  }

  @Test func aLengthLearnedByPlayingIsSavedOnce() throws {
    let player = try PaperPlayer(playing: [1])
    player.change(1) { $0.audio.duration = nil }
    player.audible.duration = 77
    player.react(to: .engine(.changed))
    player.react(to: .engine(.changed))
    #expect(player.saves == [.duration(77, of: 1)])
  }

  @Test func modesComeBackAsTheyWereStoredUnlessTheConfigSetsThem() throws {
    var modes = Modes()
    modes.effects.speed = 1.25
    modes.effects.crossfade = 3
    modes.effects.gainMode = .auto
    modes.effects.equalizer = try Equalizer("1 2 3 4 5 6 7 8 9 -1.5")
    modes.stream.volume = 35
    modes.stream.device = "headphones"
    modes.repeatMode = .one
    #expect(SessionSettings(modes).modes(under: Config()) == modes)

    var config = Config()
    config.crossfade = 9
    #expect(SessionSettings(modes).modes(under: config).effects.crossfade == 9)
  }

  @Test func storedValuesThatMakeNoSenseReadAsTheDefaults() {
    let settings = SessionSettings([
      "speed": "99", "volume": "nan", "repeat": "twice", "equalizer": "1 2", "position": "-1",
    ])
    #expect(settings.modes(under: Config()) == Modes())
    #expect(settings.position == 0)
  }
}
