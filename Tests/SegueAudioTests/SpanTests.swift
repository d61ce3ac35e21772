import SegueAudio
import SegueCore
import Testing

struct SpanTests {
  private let rig: Rig
  /// The whole of `Wave.counting`.
  private let asset: Track

  init() throws {
    rig = try Rig()
    asset = try rig.track(1, .counting)
  }

  private func counted(_ frames: Range<Int>) -> [Float] {
    Array(Wave.counting.decoded[frames])
  }

  @Test func aSpanIsHeardFromItsFirstFrameToItsLast() {
    rig.play(asset.song(2, from: 1.2346, to: 2.5001))
    rig.playToTheEnd()
    #expect(rig.heard.firstDifference(from: counted(9877..<20_001)) == nil)
  }

  @Test func aSpanWithoutAnEndRunsToTheEndOfTheAsset() {
    rig.play(asset.song(2, from: 3, to: nil))
    rig.pass(0.5)
    #expect(rig.status.duration == 1)
    rig.playToTheEnd()
    #expect(rig.heard.firstDifference(from: counted(24_000..<32_000)) == nil)
  }

  @Test func positionsAndDurationsCountFromTheStartOfTheSpan() {
    let first = asset.song(2, from: 1, to: 2)
    let second = asset.song(3, from: 2, to: 3.5)
    rig.play(first, second)
    rig.pass(0.25)
    #expect(rig.position.isAbout(0.25))
    #expect(rig.status.duration == 1)

    rig.pass(1)
    #expect(rig.events == [.finished(first, nil), .advanced(second)])
    #expect(rig.position.isAbout(0.25))
    #expect(rig.status.duration == 1.5)
  }

  @Test func aSeekCountsFromTheStartOfTheSpan() {
    var song = asset.song(2, from: 1, to: 3)
    song.start = 1.5
    rig.play(song)
    rig.pass(0.25)
    #expect(rig.position.isAbout(1.75))

    rig.playToTheEnd()
    let fadeFrames = Wave.monoRate / 100
    let afterFade = Array(rig.heard.dropFirst(fadeFrames))
    #expect(afterFade.firstDifference(from: counted((20_000 + fadeFrames)..<24_000)) == nil)
  }

  @Test func aSeekPastTheEndOfASpanGoesOnToTheNextSongsFirstFrame() {
    var first = asset.song(2, from: 0, to: 1)
    first.start = 1.5
    rig.play(first, asset.song(3, from: 1, to: 2))
    rig.playToTheEnd()
    #expect(rig.events.first == .finished(first, nil))
    #expect(rig.heard.count == Wave.monoRate)
    #expect(rig.heard.last == Wave.decoded(15_999))
  }

  @Test func aSpanBeyondTheEndOfItsAssetFails() {
    let song = asset.song(2, from: 10, to: 11)
    rig.play(song)
    rig.playToTheEnd()
    #expect(rig.events.first == .finished(song, Failure("It has no sound", kind: .unsupported)))
  }

  @Test func spansThatDoNotAdjoinEachStartAtTheirOwnFrame() {
    rig.play(asset.song(2, from: 2, to: 3), asset.song(3, from: 0.5, to: 1))
    rig.playToTheEnd()
    let wanted = counted(16_000..<24_000) + counted(4000..<8000)
    #expect(rig.heard.firstDifference(from: wanted) == nil)
  }

  @Test func aSpanOfAnotherAssetIsNotTakenForTheContinuation() throws {
    let other = try rig.track(5, .steady(-7, seconds: 2))
    rig.play(asset.song(2, from: 0, to: 1), other.song(3, from: 1, to: nil))
    rig.playToTheEnd()
    #expect(rig.heard.count(at: -7) == Wave.monoRate)
  }

  @Test(arguments: ["wav", "flac", "mp3", "ogg", "opus", "m4a"])
  func adjoiningSpansSoundBitForBitLikeTheWholeFile(format: String) throws {
    let path = rig.scratch.path / FilePath("noise.\(format)")
    try encodeNoise(seconds: 3, to: path.description)
    let whole = Track(entry: 1, locations: [.file(path)], name: "")
    let reference = try Rig()
    reference.play(whole)
    reference.playToTheEnd()
    try #require(reference.heard.count > 250_000)

    // The middle song is shorter than the pieces that decoders give.
    rig.play(
      whole.song(2, from: 0, to: 1.73333),
      whole.song(3, from: 1.73333, to: 1.74),
      whole.song(4, from: 1.74, to: nil))
    rig.playToTheEnd()
    #expect(rig.heard.firstDifference(from: reference.heard) == nil)
  }
}

extension Track {
  /// A part of the same asset.
  func song(_ entry: EntryID, from start: Double, to end: Double?) -> Track {
    var song = self
    song.entry = entry
    song.span = Span(start: start, end: end)
    return song
  }
}
