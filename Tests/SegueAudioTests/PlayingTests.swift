import SegueAudio
import SegueCore
import Testing

struct PlayingTests {
  /// The length of the fade at a cut: a hundredth of a second.
  private static let fadeFrames: Int = Wave.monoRate / 100

  private let rig: Rig

  init() throws {
    rig = try Rig()
  }

  @Test func theTrackChangesWhenItIsHeardNotWhenItIsDecoded() throws {
    let first = try rig.track(1, .steady(1000, seconds: 1))
    let second = try rig.track(2, .steady(2000, seconds: 1))
    rig.play(first, second)

    rig.pass(0.95)
    #expect(rig.events.isEmpty)
    #expect(rig.position.isAbout(0.95))

    rig.pass(0.1)
    #expect(rig.events == [.finished(first, nil), .advanced(second)])
    #expect(rig.position.isAbout(0.05))

    rig.pass(1)
    #expect(rig.events.last == .ended)
    #expect(rig.status.state == .stopped)
  }

  @Test func tracksFollowEachOtherWithoutAGap() throws {
    let first = Wave.steady(1000, seconds: 1)
    let second = Wave.steady(2000, seconds: 1)
    rig.play(try rig.track(1, first), try rig.track(2, second))
    rig.playToTheEnd()
    #expect(rig.heard.firstDifference(from: first.decoded + second.decoded) == nil)
  }

  @Test func aPauseHoldsTheClockAndLosesNoSample() throws {
    rig.play(try rig.track(1, .steady(1000, seconds: 2)))
    rig.pass(0.5)
    rig.engine.setPlaying(false)
    rig.pass(1)
    #expect(rig.status.state == .paused)
    #expect(rig.position.isAbout(0.5))
    #expect(rig.sink.isPaused)

    rig.engine.setPlaying(true)
    rig.playToTheEnd()
    // What faded out is heard again, fading in.
    #expect(rig.heard.count == 2 * Wave.monoRate + Self.fadeFrames)
  }

  @Test func aPauseAnywhereInABlockHasAWholeFade() throws {
    rig.play(try rig.track(1, .steady(1000, seconds: 20)))
    for frames in stride(from: 200, to: 3000, by: 37) {
      rig.catchUp()
      rig.sink.pass(Double(frames) / Double(Wave.monoRate))
      rig.engine.setPlaying(false)
      rig.catchUp()
      #expect(rig.sink.queued.count == Self.fadeFrames)
      rig.pass(0.2)
      rig.engine.setPlaying(true)
    }
  }

  @Test func aLateEditTakesBackWhatTheSinkAlreadyHeld() throws {
    let first = Wave.steady(1000, seconds: 1)
    let replacement = Wave.steady(3000, seconds: 1)
    rig.play(try rig.track(1, first), try rig.track(2, .steady(2000, seconds: 1)))
    rig.pass(0.9)
    #expect(rig.sink.queued.count(at: 2000) > 0)

    rig.engine.follow(entry: 1, with: [try rig.track(3, replacement)])
    rig.playToTheEnd()
    #expect(rig.heard.firstDifference(from: first.decoded + replacement.decoded) == nil)
  }

  @Test func aMissingTrackIsReportedInItsTurn() throws {
    let missing = Track(entry: 9, locations: [.file(rig.scratch.path / "gone.mp3")], name: "")
    let first = try rig.track(1, .steady(1000, seconds: 0.5))
    let last = try rig.track(2, .steady(2000, seconds: 0.5))
    rig.play(first, missing, last)
    rig.pass(0.4)
    #expect(rig.events.isEmpty)

    rig.playToTheEnd()
    let failure = Failure("No such file or directory", kind: .notFound)
    #expect(rig.events.contains(.finished(missing, failure)))
    #expect(rig.heard.count == Wave.monoRate)
  }

  @Test func theNextLocationIsTriedWhenOneWillNotOpen() throws {
    var track = try rig.track(1, .steady(1000, seconds: 0.5))
    track.locations.insert(.file(rig.scratch.path / "gone.mp3"), at: 0)
    rig.play(track)
    rig.playToTheEnd()
    #expect(rig.events == [.finished(track, nil), .ended])
    #expect(rig.heard.count(at: 1000) == Wave.monoRate / 2)
  }
}
