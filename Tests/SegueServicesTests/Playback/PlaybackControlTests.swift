import SegueAudio
import SegueCore
import TestSupport
import Testing

@testable import SegueServices

/// Seeking, the settings of the sound, and the timers.
@Suite struct PlaybackControlTests {
  @Test(arguments: [
    (Adjustment.to(30), 30.0), (.by(5), 15), (.by(-60), 0), (.to(500), 100),
  ])
  func aSeekStaysWithinTheSong(adjustment: Adjustment, position: Double) throws {
    let player = try PaperPlayer(playing: [1])
    player.pass(10)
    try player.control(.seek(adjustment))
    #expect(player.track?.start == position)
    #expect(player.status.seeks == 1)
    #expect(player.savedPositions.last == position)
  }

  @Test func aBroadcastShowsWhatIsOnAndCannotBeSoughtIn() throws {
    let player = try PaperPlayer(playing: [1])
    player.audible.broadcast = Broadcast(title: "The News")
    #expect(player.status.song?.title == "The News")
    #expect(player.status.song?.tags.album == "Song 1")
    #expect(throws: Failure("A broadcast cannot be sought in")) {
      try player.control(.seek(.by(5)))
    }
  }

  @Test func settingTheVolumeUnmutesAndStaysInRange() throws {
    let player = PaperPlayer()
    #expect(try player.control(.mute(nil)) == .muted(true))
    #expect(try player.control(.volume(.by(20))) == .volume(100))
    #expect(!player.status.isMuted)
    #expect(try player.control(.volume(.by(-120))) == .volume(0))
    #expect(player.orders.last == .setStream(player.state.modes.stream))
    #expect(player.saves.last == .modes(player.state.modes))
  }

  @Test func theMixersVolumeIsKeptAndNotSentBack() {
    let player = PaperPlayer()
    player.react(to: .engine(.volumeChanged(40, isMuted: true)))
    #expect(player.status.volume == 40)
    #expect(player.effects == [.save(.modes(player.state.modes)), .publish])
  }

  @Test func stepsOfSpeedComeBackToExactlyOne() throws {
    let player = PaperPlayer()
    for step in [0.1, 0.1, 0.1, -0.3] {
      try player.control(.speed(.by(step)))
    }
    #expect(player.orders.last == .setEffects(Effects()))
  }

  @Test func aNewGainModeReloadsTheSongWhereItIs() throws {
    let player = try PaperPlayer(playing: [1])
    player.change(1) { $0.audio.loudness.trackGain = -20 }
    player.pass(10)
    try player.control(.gain(.track))
    #expect(player.track?.gain == 0.1)
    #expect(player.track?.start == 10)
    #expect(player.status.state == .playing)
  }

  @Test func theSleepTimerPausesAtItsTime() throws {
    let player = try PaperPlayer(playing: [1])
    try player.control(.sleep(seconds: 30))
    player.pass(29)
    #expect(player.status.state == .playing)
    player.pass(10)
    #expect(player.status.state == .paused)
    #expect(player.status.position == 30)
    #expect(player.status.sleep == nil)
  }

  @Test(arguments: [PlaybackCommand.sleep(seconds: 30), .sleepAfterSong])
  func aCancelledSleepTimerDoesNothing(timer: PlaybackCommand) throws {
    let player = try PaperPlayer(playing: [1, 2])
    try player.control(timer)
    #expect(try player.control(.sleep(seconds: nil)) == .sleepCancelled)
    player.pass(60)
    #expect(player.upcomingEntries == [2])
    #expect(player.status.state == .playing)
  }

  @Test(arguments: RepeatMode.allCases)
  func sleepingAfterASongPausesAtTheStartOfTheNext(mode: RepeatMode) throws {
    let player = try PaperPlayer(playing: [1, 2], repeating: mode)
    try player.control(.sleepAfterSong)
    player.finishTrack()
    #expect(player.song == 2)
    #expect(player.status.state == .paused)
    #expect(player.status.sleep == nil)
  }

  @Test func aLongWaitForTheSoundServerEndsInAPause() throws {
    let player = try PaperPlayer(playing: [1])
    player.wait(for: .noSoundServer(cause: "Gone"), soundProblem: "Gone")
    player.pass(Limits.soundWaitSeconds - 1)
    // Further news of the outage does not start the wait anew.
    player.react(to: .engine(.changed))
    #expect(player.status.state == .waiting)
    player.pass(1)
    #expect(player.status.state == .paused)
    #expect(player.errors == ["Paused: there has been nothing to play through"])
    #expect(player.effects.contains(.reportFailure(Failure("Gone", kind: .soundServer))))
    #expect(player.effects.contains(.reportEnd))
  }

  @Test func aServerThatReturnsInTimeEndsTheWait() throws {
    let player = try PaperPlayer(playing: [1])
    player.wait(for: .noSoundServer(cause: "Gone"), soundProblem: "Gone")
    player.audible = Audible(state: .playing)
    player.react(to: .engine(.changed))
    #expect(player.state.soundWaitEnd == nil)
  }

  @Test func aPausedPlayerAsksForNoWakeUp() throws {
    let player = try PaperPlayer(playing: [1])
    #expect(player.wakeTime != nil)
    try player.control(.pause)
    player.react(to: .engine(.changed))
    #expect(player.wakeTime == nil)
  }

  @Test func aTickThatComesEarlyAsksForAnother() throws {
    let player = try PaperPlayer(playing: [1])
    let due = player.wakeTime
    player.react(to: .tick)
    #expect(player.effects == [.wake(at: due)])
  }
}
