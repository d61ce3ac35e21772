import SegueCore
import TestSupport
import Testing

@testable import SegueServices

@Suite struct ListenTests {
  @Test func eachListenIsLoggedWithWhatWasHeardAndHowItEnded() throws {
    let player = try PaperPlayer(playing: [1, 2, 3, 4, 5])
    player.pass(10)
    try player.control(.seek(.to(80)))
    player.pass(5)
    try player.control(.next)
    player.finishTrack()
    player.pass(60)
    try player.control(.next)
    try player.control(.next)
    player.pass(3)
    try player.control(.stop)
    #expect(
      player.listens == [
        .listen(to: 1, seconds: 15, .skipped),
        .listen(to: 2, seconds: 100, .played),
        .listen(to: 3, seconds: 60, .played),
        .listen(to: 5, seconds: 3, .left),
      ])
  }

  @Test func aSongThatAnUndoLeavesIsLogged() throws {
    let player = try PaperPlayer(playing: [1])
    let before = try player.edit(.play([2], start: nil))
    player.pass(7)
    try player.request(.restore(before))
    #expect(player.listens == [.listen(to: 2, seconds: 7, .left)])
  }

  @Test func aStreamOfUnknownLengthIsLoggedAsFarAsItWasHeard() throws {
    let player = try PaperPlayer(playing: [1])
    player.change(1) { $0.audio.duration = nil }
    player.pass(40)
    player.finishTrack()
    #expect(player.listens == [.listen(to: 1, seconds: 40, .played)])
  }
}
