import SegueAudio
import SegueCore
import SegueStore
import SegueSystem
import TestSupport
import Testing

@testable import SegueAudioTests
@testable import SegueServices

/// The rules and their actor, judged by what is heard and what is stored.
@Suite struct PlaybackSoundTests {
  @Test func aQueueLongerThanTheEnginesListIsHeardWholeAndEachSongCounted() throws {
    let lengths = Array(repeating: 0.25, count: TrackPlanner.tracksAhead + 4)
    let player = try AudiblePlayer(lengths: lengths)
    try player.playAll()
    try player.engine.playToTheEnd()
    #expect(player.secondsHeard == lengths)
    #expect(try player.storedPlays() == lengths.map { _ in 1 })
    #expect(player.status.entry == nil)
  }

  @Test func anEditInTheLastMomentDecidesWhatIsHeard() throws {
    let player = try AudiblePlayer(lengths: [1, 1, 1])
    try player.playAll()
    try player.engine.pass(0.9)
    try player.request(.remove(.position(2)))
    try player.engine.playToTheEnd()
    #expect(player.secondsHeard == [1, 0, 1])
  }

  @Test func repeatOnePlaysASongAgainUntilItIsTurnedOff() throws {
    let player = try AudiblePlayer(lengths: [1, 1])
    try player.request(.control(.repeatMode(.one)))
    try player.playAll()
    try player.engine.pass(2.5)
    try player.request(.control(.repeatMode(.off)))
    try player.engine.playToTheEnd()
    #expect(player.secondsHeard == [3, 1])
    #expect(try player.storedPlays() == [3, 1])
  }

  @Test func sleepingAfterASongLetsNothingOfTheNextBeHeard() throws {
    let player = try AudiblePlayer(lengths: [1, 1])
    try player.playAll()
    try player.engine.pass(0.9)
    try player.request(.control(.sleepAfterSong))
    try player.engine.pass(1)
    #expect(player.secondsHeard == [1, 0])
    #expect(player.status.state == .paused)
    #expect(player.status.entry == 2)
  }

  @Test func theActorWakesForTheSleepTimer() throws {
    let player = try AudiblePlayer(lengths: [2])
    try player.playAll()
    try player.request(.control(.sleep(seconds: 0.1)))
    try player.engine.pass(0.2)
    // Its alarm goes by the real clock, and then finds that the manual one has passed the time.
    let deadline = Clock.now + 30
    while player.status.state == .playing, Clock.now < deadline { Clock.sleep(0.01) }
    #expect(player.status.state == .paused)
  }

  @Test func aMissingFileIsSkippedAndWhoeverWaitsIsTold() throws {
    let player = try AudiblePlayer(lengths: [0.5, nil, 0.5])
    try player.playAll()
    let hearing = try player.queue.ask { $0.hear() }
    try player.engine.playToTheEnd()
    #expect(player.secondsHeard == [0.5, 0, 0.5])
    #expect(player.errors == ["Skipped Song 2: No such file or directory"])
    #expect(hearing.current.failures.map(\.kind) == [.notFound])
    #expect(hearing.current.isOver)
  }

  @Test func aLibraryThatCannotBeReadGivesAnErrorAndLosesNoSoundAndNoPlay() throws {
    let player = try AudiblePlayer(lengths: [1, 1, 1])
    try player.playAll()
    try player.engine.pass(0.5)
    try player.setLibraryBroken(true)
    #expect(throws: Failure.self) { try player.request(.control(.next)) }
    try player.engine.pass(1)
    #expect(player.errors.contains { $0.hasPrefix("Cannot tell what to play: ") })
    #expect(player.status.song?.title == "Song 2")
    #expect(throws: Failure.self) { try player.queue.keeper.flush() }

    try player.setLibraryBroken(false)
    try player.engine.playToTheEnd()
    #expect(player.secondsHeard == [1, 1, 1])
    #expect(try player.storedPlays() == [1, 1, 1])
  }

  @Test func controlsAndEditsDoNotWaitForALongWrite() throws {
    let player = try AudiblePlayer(lengths: [2, 2, 2])
    try player.playAll()
    let write = LongWrite(to: player.library)
    try player.engine.pass(1.5)
    let requests: [PlaybackRequest] = [
      .control(.next), .control(.pause), .control(.seek(.to(1))), .control(.volume(.to(40))),
      .remove(.position(3)), .add([player.songs[0]], next: true),
    ]
    try requests.forEach(player.request)
    try player.engine.pass(0.2)
    #expect(try write.finish() == .whenAsked)

    let next = try player.statusAfterRestart()
    #expect(next.queue.map(\.id) == [1, 2, 4])
    #expect(next.entry == 2)
    #expect(next.position == 1)
    #expect(next.volume == 40)
    #expect(try player.storedPlays() == [1, 0, 0])
  }

  @Test func whatTheRulesAnticipateIsWhatTheEngineThenSays() throws {
    let scratch = try Scratch()
    let engine = ManualEngine()
    let link = engine.link
    let path = try scratch.write("1.wav", Wave.steady(1000, seconds: 4).file)
    var track = Track(entry: 1, locations: [.file(path)], name: "")
    track.start = 1
    let orders: [EngineOrder] = [
      .setPlaying(true), .load(track, upcoming: [], playing: true, fadesIn: false),
      .setPlaying(true), .setPlaying(false), .setPlaying(true),
      .load(track, upcoming: [], playing: false, fadesIn: false), .stop,
    ]
    for order in orders {
      var anticipated = link.audible
      anticipated.anticipate(order)
      link.give(order)
      #expect(link.audible == anticipated)
      try engine.pass(0.2)
    }
  }
}

/// Holds the library's writer from when it is made, as a large edit would.
private struct LongWrite {
  enum Ending {
    case whenAsked, timedOut
  }

  private enum Stage {
    case waiting, holding, askedToEnd
  }

  private let stage: Monitor<Stage> = Monitor(.waiting)
  private let ending: Promise<Ending> = Promise()

  init(to library: Library) {
    Thread.detach("long write") { [stage, ending] in
      let outcome = Result<Ending, any Error> {
        try library.write { _ in
          stage.update { $0 = .holding }
          return stage.wait(seconds: 60) { $0 == .askedToEnd } ? .whenAsked : .timedOut
        }
      }
      ending.resolve(outcome)
    }
    stage.wait(seconds: 60) { $0 == .holding }
  }

  func finish() throws -> Ending {
    stage.update { $0 = .askedToEnd }
    return try ending.wait()
  }
}
