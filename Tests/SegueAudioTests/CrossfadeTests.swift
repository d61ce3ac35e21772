import Glibc
import SegueAudio
import SegueCore
import Testing

/// One song sounds only on the left and the other only on the right, so each can be followed
/// through the mix. Both last three seconds, and the crossfade one.
struct CrossfadeTests {
  private static let level: Int16 = 16_384
  private static let second: Int = Wave.stereoRate
  /// The length of the fade at a cut.
  private static let cutFrames: Int = second / 100

  private let rig: Rig
  private let leftSong: Track
  private let rightSong: Track

  init() throws {
    rig = try Rig()
    leftSong = try rig.track(1, .steady(left: Self.level, right: 0, seconds: 3))
    rightSong = try rig.track(2, .steady(left: 0, right: Self.level, seconds: 3))
    setCrossfade(1)
  }

  private func setCrossfade(_ seconds: Double, speed: Double = 1) {
    var effects = Effects()
    effects.crossfade = seconds
    effects.speed = speed
    rig.engine.setEffects(effects)
  }

  private var heardFrames: Int { rig.heard.count / 2 }
  private var heardSeconds: Double { Double(heardFrames) / Double(Self.second) }

  /// The frames that have some of both songs.
  private var overlapFrames: Int {
    zip(rig.heard.leftChannel, rig.heard.rightChannel).count { $0 != 0 && $1 != 0 }
  }

  /// The frame after the last that has any of the left song.
  private var endOfLeftSong: Int? {
    rig.heard.leftChannel.lastIndex { $0 != 0 }.map { $0 + 1 }
  }

  // MARK: Its length and its curve

  @Test func theSongsOverlapForExactlyItsLength() {
    rig.play(leftSong, rightSong)
    rig.playToTheEnd()
    #expect(heardFrames == 5 * Self.second)
    #expect(endOfLeftSong == 3 * Self.second)
    // The new song's first frame is at no volume at all.
    #expect(overlapFrames == Self.second - 1)
  }

  @Test func oneFallsAsACosineAndTheOtherRisesAsASineSoThePowerIsConstant() throws {
    rig.play(leftSong, rightSong)
    rig.playToTheEnd()
    try #require(heardFrames == 5 * Self.second)
    let falling = rig.heard.leftChannel
    let rising = rig.heard.rightChannel
    let full = Wave.decoded(Self.level)
    var worstError: Float = 0
    for frame in falling.indices {
      let progress = Float(frame - 2 * Self.second) / Float(Self.second)
      let angle = progress.clamped(to: 0...1) * Float.pi / 2
      worstError = max(worstError, abs(falling[frame] - full * cosf(angle)))
      worstError = max(worstError, abs(rising[frame] - full * sinf(angle)))
    }
    #expect(worstError < 1e-6)
  }

  @Test func theNextSongIsThePresentOneFromTheStartOfTheFade() {
    rig.play(leftSong, rightSong)
    rig.pass(1.95)
    #expect(rig.events.isEmpty)
    rig.pass(0.3)
    #expect(rig.events == [.finished(leftSong, nil), .advanced(rightSong)])
    #expect(rig.position.isAbout(0.25))
  }

  @Test func itTakesAtMostHalfOfTheSongThatEnds() {
    setCrossfade(10)
    rig.play(leftSong, rightSong)
    rig.playToTheEnd()
    #expect(heardSeconds == 4.5)
  }

  @Test func itTakesAtMostHalfOfTheSongThatBegins() throws {
    rig.play(leftSong, try rig.track(3, .steady(left: 0, right: Self.level, seconds: 0.5)))
    rig.playToTheEnd()
    #expect(endOfLeftSong == 3 * Self.second)
    #expect(heardSeconds == 3.25)
  }

  @Test func itsLengthIsAsHeardWhateverTheSpeed() {
    setCrossfade(0.5, speed: 2)
    rig.play(leftSong, rightSong)
    rig.playToTheEnd()
    #expect(abs(heardSeconds - 2.5) < 0.02)
  }

  @Test func songsOfDifferentFormatsAreFadedTogether() throws {
    rig.play(try rig.track(3, .steady(Self.level, seconds: 3)), rightSong)
    rig.playToTheEnd()
    #expect(heardSeconds.isAbout(5))
  }

  @Test func itBeginsBeforeTheEndOfTheSpanNotOfTheAsset() {
    rig.play(leftSong.song(3, from: 0.25, to: 2.5), rightSong.song(4, from: 1, to: nil))
    rig.playToTheEnd()
    #expect(heardSeconds == 3.25)
    #expect(endOfLeftSong == 9 * Self.second / 4)
    #expect(overlapFrames == Self.second - 1)
  }

  // MARK: When there is none

  @Test func thereIsNoneWhenItIsOff() {
    setCrossfade(0)
    rig.play(leftSong, rightSong)
    rig.playToTheEnd()
    #expect(rig.heard.count(at: Self.level) == 6 * Self.second)
    #expect(overlapFrames == 0)
  }

  @Test func thereIsNoneWithinAnAlbum() {
    var next = rightSong
    next.continuesAlbum = true
    rig.play(leftSong, next)
    rig.playToTheEnd()
    #expect(rig.heard.count(at: Self.level) == 6 * Self.second)
    #expect(overlapFrames == 0)
  }

  @Test func theLastSongPlaysToItsEndAtFullVolume() {
    rig.play(leftSong)
    rig.playToTheEnd()
    #expect(rig.heard.count(at: Self.level) == 3 * Self.second)
  }

  @Test(arguments: [true, false])
  func aSongPlaysToItsEndAtFullVolumeWhenTheNextCannotBeOpened(isLast: Bool) {
    let gone = Track(entry: 3, locations: [.file(rig.scratch.path / "gone.wav")], name: "")
    rig.engine.load(leftSong, upcoming: isLast ? [gone] : [gone, rightSong], playing: true)
    rig.pass(2.9)
    #expect(rig.events.isEmpty)
    rig.playToTheEnd()
    #expect(rig.heard.leftChannel.count(at: Self.level) == 3 * Self.second)
    #expect(overlapFrames == 0)
  }

  @Test func aSongIsHeardOutWhenTheNextBreaksOffDuringIt() {
    // Its span promises ten seconds, of which the file has a quarter of one.
    rig.play(leftSong, rightSong.song(3, from: 2.75, to: 12.75))
    rig.playToTheEnd()
    #expect(overlapFrames == Self.second / 4 - 1)
    #expect(endOfLeftSong == 3 * Self.second)
  }

  @Test func aSkipBeforeItCutsWithoutAnOverlap() {
    rig.play(leftSong, rightSong)
    rig.pass(1.5)
    rig.play(rightSong)
    rig.playToTheEnd()
    #expect(endOfLeftSong == 3 * Self.second / 2 + Self.cutFrames - 1)
    #expect(overlapFrames == 0)
  }

  // MARK: Commands around it

  @Test func aSeekDuringItSilencesTheOldSong() {
    rig.play(leftSong, rightSong)
    rig.pass(2.5)
    #expect(overlapFrames > 0)

    var sought = rightSong
    sought.start = 2
    rig.play(sought)
    rig.playToTheEnd()
    let cut = 5 * Self.second / 2 + Self.cutFrames
    #expect(endOfLeftSong == cut - 1)
    #expect(heardFrames == cut + Self.second)
  }

  @Test func aSkipDuringItSilencesBothSongs() throws {
    rig.play(leftSong, rightSong)
    rig.pass(2.5)
    #expect(overlapFrames > 0)

    let third = Wave.steady(left: -100, right: -100, seconds: 1)
    rig.play(try rig.track(3, third))
    rig.playToTheEnd()
    let cut = 5 * Self.second / 2 + Self.cutFrames
    let afterCut = Array(rig.heard.dropFirst(2 * cut))
    #expect(afterCut.firstDifference(from: third.decoded) == nil)
  }

  @Test func aPauseDuringItLosesNoneOfIt() {
    rig.play(leftSong, rightSong)
    rig.pass(2.5)
    rig.engine.setPlaying(false)
    rig.pass(1)
    rig.engine.setPlaying(true)
    rig.playToTheEnd()
    #expect(endOfLeftSong == 3 * Self.second + Self.cutFrames)
    #expect(heardFrames == 5 * Self.second + Self.cutFrames)
  }

  @Test func aSeekIntoTheLastSecondFadesOverWhatIsLeft() {
    var sought = leftSong
    sought.start = 2.5
    rig.play(sought, rightSong)
    rig.playToTheEnd()
    #expect(endOfLeftSong == Self.second / 2)
    #expect(heardFrames == 3 * Self.second)
  }

  @Test func aSongPutNextAfterItWasMixedIsTheOneFadedInto() throws {
    let replaced = try rig.track(3, .steady(left: 0, right: -Self.level, seconds: 3))
    rig.play(leftSong, replaced)
    rig.pass(1.5)
    #expect(rig.sink.queued.count { $0 < 0 } > 0)

    rig.engine.follow(entry: leftSong.entry, with: [rightSong])
    rig.playToTheEnd()
    #expect(rig.heard.count { $0 < 0 } == 0)
    #expect(overlapFrames == Self.second - 1)
  }

  // MARK: Silence

  private func padded(_ wave: Wave, before: Double = 0, after: Double = 0) -> Wave {
    func hiss(_ seconds: Double) -> [Int16] {
      Wave.steady(left: 3, right: 3, seconds: seconds).samples
    }
    return Wave(rate: wave.rate, channels: 2, samples: hiss(before) + wave.samples + hiss(after))
  }

  @Test func silenceWhereTwoSongsMeetIsLeftOut() throws {
    let left = padded(.steady(left: Self.level, right: 0, seconds: 3), before: 1, after: 4.25)
    let right = padded(.steady(left: 0, right: Self.level, seconds: 3), before: 2.5, after: 1)
    rig.play(try rig.track(3, left), try rig.track(4, right))
    rig.playToTheEnd()
    // The silence before the first song and after the last is heard.
    #expect(heardFrames == 7 * Self.second)
  }

  @Test func silenceWithinAnAlbumOrWithinASongIsKept() throws {
    let tone = Wave.steady(left: Self.level, right: 0, seconds: 2)
    let paused = Wave(
      rate: tone.rate, channels: 2, samples: padded(tone, after: 3).samples + tone.samples)
    var second = try rig.track(4, padded(paused, before: 1))
    second.continuesAlbum = true
    rig.play(try rig.track(3, padded(tone, after: 2)), second, rightSong)
    rig.playToTheEnd()
    #expect(heardFrames == (4 + 8 + 3 - 1) * Self.second)
  }
}
