import SegueAudio
import SegueCore
import TestSupport
import Testing

@testable import SegueServices

/// What the engine is told of a song.
@Suite struct PlaybackTrackTests {
  @Test func aTrackCarriesItsSongsSpanAndLocation() throws {
    let player = try PaperPlayer(playing: [1, 2])
    let span = Span(start: 30, end: 130)
    player.change(2) { $0.span = span }
    #expect(player.upcoming.first?.span == span)
    #expect(player.upcoming.first?.locations == [.file("/m/2.mp3")])
  }

  @Test func anOfflineCopyIsTriedBeforeTheOriginal() throws {
    let player = try PaperPlayer(playing: [1, 2])
    player.change(2, .offlineCopies) { $0.hasOfflineCopy = true }
    #expect(player.upcoming.first?.locations == [.file("/copies/2"), .file("/m/2.mp3")])
  }

  @Test func aChosenCacheModeHoldsForItsLocationAlone() throws {
    let player = PaperPlayer()
    let location = try #require(player.library.all[2]).location
    try player.request(.chooseCache(.off, for: [location]))
    try player.request(.play([1, 2, 3], start: nil))
    #expect(player.upcoming.map(\.network.cache) == [.off, .stream])
  }

  @Test func onlyASongAfterOneOfItsAlbumContinuesIt() throws {
    let player = try PaperPlayer(playing: [1, 2, 3, 4, 5])
    for id in [1, 2].songIDs { player.change(id) { $0.albumID = 7 } }
    for id in [4, 5].songIDs { player.change(id) { $0.tags.album = "Not imported" } }
    #expect(player.upcoming.map(\.continuesAlbum) == [true, false, false, true])
  }

  @Test(
    arguments: [
      (GainMode.off, [1, 1, 1]), (.track, [0.1, 0.1, 0.1]), (.album, [0.01, 0.01, 0.01]),
      (.auto, [0.01, 0.01, 0.1]),
    ] as [(GainMode, [Float])])
  func autoGainIsTheAlbumsOnlyBesideAnotherOfItsSongs(mode: GainMode, gains: [Float]) throws {
    let player = try PaperPlayer(playing: [9, 1, 2, 3])
    for id in [1, 2, 3].songIDs {
      player.change(id) { song in
        song.albumID = id == 3 ? 8 : 7
        song.audio.loudness.trackGain = -20
        song.audio.loudness.albumGain = -40
      }
    }
    try player.control(.gain(mode))
    #expect(player.upcoming.map(\.gain) == gains)
  }

  @Test func aGainNeverLiftsASongAboveFullScale() {
    var loudness = Loudness()
    loudness.trackGain = 20
    #expect(GainMode.album.factor(for: loudness, isAmongItsAlbum: false) == 1)
    loudness.trackPeak = 0.5
    #expect(GainMode.album.factor(for: loudness, isAmongItsAlbum: false) == 2)
  }
}
