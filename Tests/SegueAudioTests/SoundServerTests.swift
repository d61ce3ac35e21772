import SegueAudio
import SegueCore
import Testing

struct SoundServerTests {
  private let rig: Rig

  init() throws {
    rig = try Rig()
    rig.play(try rig.track(1, .steady(1000, seconds: 2)))
    rig.pass(0.5)
  }

  @Test func withoutAServerItWaitsAndThenGoesOnFromTheSameFrame() {
    rig.sink.isServerUp = false
    rig.sink.close()
    rig.catchUp(with: [.lost("Gone")])
    rig.pass(3)
    #expect(rig.status.state == .waiting)
    #expect(rig.status.waitingReason == .noSoundServer(cause: "No sound server"))
    #expect(rig.position.isAbout(0.5))

    rig.sink.isServerUp = true
    rig.playToTheEnd()
    #expect(rig.heard.count == 2 * Wave.monoRate)
  }

  @Test func aSuspendedDeviceHoldsTheClockAndIsGivenAsTheReason() {
    rig.sink.isSuspended = true
    rig.pass(1)
    #expect(rig.status.state == .waiting)
    #expect(rig.status.waitingReason == .deviceSuspended)
    #expect(rig.position.isAbout(0.5))

    rig.sink.isSuspended = false
    rig.pass(0.1)
    #expect(rig.status.state == .playing)
    #expect(rig.status.waitingReason == nil)
  }

  @Test func theServerMayLiftItsOwnPause() {
    rig.catchUp(with: [.pauseRequested])
    #expect(rig.status.state == .paused)
    #expect(rig.events == [.interrupted(.serverRequest)])
    rig.catchUp(with: [.resumeAllowed])
    #expect(rig.status.state == .playing)
  }

  @Test func theServerCannotLiftAPauseThatHadAnotherCause() {
    rig.catchUp(with: [.deviceGone])
    rig.catchUp(with: [.pauseRequested, .resumeAllowed])
    #expect(rig.status.state == .paused)
    #expect(rig.events == [.interrupted(.deviceGone)])
  }

  @Test func theServerCannotLiftItsPauseOnceTheListenerHasPausedToo() {
    rig.catchUp(with: [.pauseRequested])
    rig.engine.setPlaying(false)
    rig.catchUp()
    rig.catchUp(with: [.resumeAllowed])
    #expect(rig.status.state == .paused)
  }

  @Test func aTrackInAFormatThatTheServerRefusesFailsAndTheNextPlays() throws {
    let refused = try rig.track(2, .steady(2000, seconds: 0.5, rate: 11_025))
    let last = try rig.track(3, .steady(3000, seconds: 0.5))
    rig.sink.refusedRate = 11_025
    rig.engine.follow(entry: 1, with: [refused, last])
    rig.playToTheEnd()
    #expect(rig.events.contains(.finished(refused, Failure("Refused", kind: .unsupported))))
    #expect(rig.heard.count(at: 3000) == Wave.monoRate / 2)
  }
}
