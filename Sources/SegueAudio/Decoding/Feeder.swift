import SegueCore
import SegueMedia
import SegueSystem

/// Decodes one track after another into the feed, on a thread of its own, until it is dismissed.
///
/// It applies the effects that run on from one track into the next: crossfade and equalizer.
final class Feeder {
  /// How long an ending waits for the next track to open. The feed holds more than this.
  private static let openingPatienceSeconds: Double = 2

  private let inlet: FeedInlet
  private let effects: Effects
  private let cache: StreamCache?
  private var equalizer: EqualizerFilter
  private var crossfade: Crossfade = Crossfade()
  private var commonFormat: AudioFormat?
  /// The last turn's reader, if it stopped inside its asset, where the next span may begin.
  private var stoppedReader: SpanReader?
  /// The next turn's track, if it was opened early to be faded into.
  private var opening: TrackOpening?

  static func start(into inlet: FeedInlet, from turn: Int, effects: Effects, cache: StreamCache?) {
    Thread.detach("decoder") {
      Feeder(inlet: inlet, effects: effects, cache: cache).run(from: turn)
    }
  }

  private init(inlet: FeedInlet, effects: Effects, cache: StreamCache?) {
    self.inlet = inlet
    self.effects = effects
    self.cache = cache
    equalizer = EqualizerFilter(effects.equalizer)
  }

  private func run(from firstTurn: Int) {
    var turn = firstTurn
    while let track = inlet.begin(turn: turn) {
      var failure: Failure?
      do {
        try decode(track, turn: turn)
      } catch {
        failure = Failure(error)
      }
      guard inlet.append(Block(turn: turn, content: .end(failure))) else { return }
      turn += 1
    }
  }

  private func decode(_ track: Track, turn: Int) throws {
    let reader = try reader(for: track)
    let maker = BlockMaker(
      reader, track: track, turn: turn, effects: effects, commonFormat: commonFormat)
    var ending = HeldEnding(effects: effects, duration: reader.duration)
    var position = track.start
    while let whole = maker.nextBlock() {
      position = whole.endPosition
      guard let block = crossfade.isAwaitingSound ? whole.withoutOpeningSilence : whole else {
        continue
      }
      let mixed = block.changingSound { crossfade.mix(into: &$0) }
      try deliver(ending.take(mixed))
    }
    commonFormat = maker.commonFormat
    if reader.isAtSpanEnd { stoppedReader = reader }

    if let rest = crossfade.finish() {
      // The track has broken off under the end of the one before, which is still heard out.
      let block = Block(turn: turn, content: .sound(rest), position: position, speed: 0)
      try deliver(ending.blocks + [block])
    } else {
      try release(ending, before: turn + 1)
    }
    if let failure = maker.failure { throw failure }
  }

  private func reader(for track: Track) throws -> SpanReader {
    if let opened = opening.take(), opened.track == track { return try opened.reader() }
    if let reader = stoppedReader.take(), reader.continueInto(track) { return reader }
    return try SpanReader.open(track, cache: cache, inlet: inlet)
  }

  /// Lays a track's ending under the next track, or lets it be heard alone.
  private func release(_ ending: HeldEnding, before nextTurn: Int) throws {
    guard !ending.blocks.isEmpty else { return }
    // The choice rests on the next track, so from here on a change of it must count as too late.
    guard let next = inlet.beginIfKnown(turn: nextTurn), !next.continuesAlbum else {
      return try deliver(ending.blocks)
    }
    stoppedReader = nil
    opening = TrackOpening(next, cache: cache, inlet: inlet)
    guard let reader = opening?.reader(within: Self.openingPatienceSeconds) else {
      return try deliver(ending.blocks)
    }
    let nextSeconds = ((reader.duration ?? .infinity) - next.start) / effects.speed
    var audible = ending
    audible.dropSilence()
    let (alone, overlapping) = audible.split(overlappingAtMost: nextSeconds / 2)
    try deliver(alone)
    crossfade = Crossfade(fadingOut: overlapping)
  }

  private func deliver(_ blocks: [Block]) throws {
    for var block in blocks {
      if effects.equalizer != .flat {
        block = block.changingSound { equalizer.process(&$0) }
      }
      guard inlet.append(block) else { throw Failure.cancelled }
    }
  }
}
