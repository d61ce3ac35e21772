import SegueCore
import TestSupport
import Testing

@testable import SegueServices

struct PlaybackPartsTests {
  private func playerWithBook(of files: [SongID], then music: [SongID]) throws -> PaperPlayer {
    let player = PaperPlayer()
    for id in files { player.library.all[id]?.tags.genre = "Audiobook" }
    try player.request(.play(files + music, start: nil))
    return player
  }

  private func speeds(givenBy player: PaperPlayer) -> [Double] {
    player.effects.compactMap { effect in
      if case .engine(.setEffects(let effects)) = effect { effects.speed } else { nil }
    }
  }

  @Test func aBooksSpeedLastsThroughItsFilesAndEndsWithThem() throws {
    let player = try playerWithBook(of: [1, 2], then: [3])
    #expect(try player.control(.speed(.to(1.5))) == .bookSpeed(1.5))
    #expect(player.upcoming.map(\.entry) == [2])
    player.finishTrack()
    #expect(speeds(givenBy: player) == [1.5])
    player.finishTrack()
    #expect(player.track?.entry == 3)
    #expect(speeds(givenBy: player) == [1.5, 1])
    try player.control(.previous)
    #expect(speeds(givenBy: player) == [1.5, 1, 1.5])
  }

  @Test func chaptersAreSteppedThroughAndLeadOnToTheNextSong() throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.change(1) { $0.chapters = [0, 30, 60].map { Chapter(start: $0, title: "At \($0)") } }
    try player.control(.chapter(.next))
    #expect(player.audible.position == 30)
    player.pass(10)
    try player.control(.chapter(.previous))
    #expect(player.audible.position == 30)
    try player.control(.chapter(.previous))
    #expect(player.audible.position == 0)
    #expect(throws: Failure("Song 1 has 3 chapters")) { try player.control(.chapter(.number(4))) }
    try player.control(.chapter(.number(3)))
    try player.control(.chapter(.next))
    #expect(player.track?.entry == 2)
    #expect(throws: Failure("Song 2 has no chapters")) { try player.control(.chapter(.next)) }
  }

  @Test func aDiscThatIsDividedWhileItPlaysGoesOnInTheRightTrack() throws {
    let player = try PaperPlayer(playing: [1, 2, 1])
    player.pass(70)
    player.library.all[11]?.span = Span(start: 0, end: 60)
    player.library.all[12]?.span = Span(start: 60, end: nil)
    player.library.tracksByDisc = [1: [11, 12]]
    player.react(to: .libraryChanged(.songs))
    #expect(player.state.queue.order.map(\.song) == [11, 12, 2, 11, 12])
    #expect(player.state.queue.currentPosition == 1)
    #expect(player.track?.start == 10)
    #expect(player.audible.isPlaying)
  }
}
