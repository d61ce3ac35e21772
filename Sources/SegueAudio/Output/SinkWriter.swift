import SegueMedia

/// Writes blocks to the sink and takes them back without a click, keeping the timeline true.
///
/// It knows nothing of tracks: it hands back the blocks that were heard and those that were not.
struct SinkWriter {
  /// The timeline's blocks, parted where the sound stopped.
  struct Cut {
    var heard: [Block] = []
    var unheard: [Block] = []
  }

  /// A sink that has closed is taken to have played on for at most this long after it was last
  /// asked.
  private static let longestUnmeasuredSeconds: Double = 0.5

  private let sink: any Sink
  private(set) var timeline: Timeline = Timeline()
  /// Whether the next sound starts in the middle of a wave, and so must rise from silence.
  var fadesIn: Bool = false
  /// When the sink was last asked how far it is.
  private(set) var measuredAt: Double = 0
  /// The frames that it then played in a second.
  private var measuredRate: Double = 1

  init(sink: any Sink) {
    self.sink = sink
  }

  func seconds(ofFrames frames: Int) -> Double {
    Double(frames) / measuredRate
  }

  /// The sink must be open in the format of the block's sound, if it has any.
  mutating func write(_ original: Block) {
    var block = original
    if fadesIn, !block.endsTurn {
      block = block.changingSound { $0.fadeIn() }
      fadesIn = false
    }
    if let sound = block.sound {
      sink.write(sound.samples)
      sink.setPaused(false)
    }
    timeline.append(block)
  }

  /// Asks the sink how far it is, and gives the blocks that have been heard since the last time.
  mutating func measure() -> [Block] {
    guard timeline.unheardFrames > 0 || !timeline.isEmpty else { return [] }
    let pending = sink.format == nil ? 0 : sink.pendingFrames()
    guard let pending else { return [] }
    measuredAt = sink.now
    measuredRate = Double(sink.format?.rate ?? 1)
    return timeline.advance(pending: pending)
  }

  /// Takes back all that the device is not about to play. There is no fade, so the same sound must
  /// be written again at once.
  mutating func takeBack() -> [Block] {
    timeline.takeBack(sink.discard(atMost: timeline.revocableFrames))
  }

  /// Fades out, to go on later from the same frame. What is too late to take back counts as heard.
  mutating func fadeOut() -> Cut {
    guard !timeline.isEmpty else { return Cut() }
    let unheard = takeBackForFade()
    let heard = timeline.advance(pending: 0)
    writeFade(from: unheard.first)
    return Cut(heard: heard, unheard: unheard)
  }

  /// Fades out, to go on with something else.
  mutating func fadeOutAndForget() {
    guard !timeline.isEmpty else { return }
    let unheard = takeBackForFade()
    timeline.forget()
    writeFade(from: unheard.first)
  }

  /// Stops accounting for the blocks that were written. The sink plays what it has of them.
  mutating func forget() {
    timeline.forget()
  }

  /// For a sink that has been paused or closed with nothing left in it but a fade.
  mutating func countAllAsHeard() {
    _ = timeline.advance(pending: 0)
  }

  /// If the sink has closed by itself, estimates from the clock how far it had come.
  mutating func recoverIfClosed() -> Cut {
    guard sink.format == nil, !timeline.isEmpty else { return Cut() }
    let unmeasuredSeconds = min(sink.now - measuredAt, Self.longestUnmeasuredSeconds)
    let lostFrames = max(0, timeline.unheardFrames - Int(unmeasuredSeconds * measuredRate))
    let unheard = timeline.takeBack(lostFrames)
    fadesIn = true
    return Cut(heard: timeline.advance(pending: 0), unheard: unheard)
  }

  private mutating func takeBackForFade() -> [Block] {
    var unheard = takeBack()
    // The cut may leave too little of its block for a whole fade, out or in.
    if unheard.count > 1, let joined = unheard[0].joined(with: unheard[1]) {
      unheard.replaceSubrange(0...1, with: [joined])
    }
    return unheard
  }

  private mutating func writeFade(from block: Block?) {
    guard let fade = block?.sound?.fadedOut else { return }
    sink.write(fade.samples)
    timeline.skip(fade.frames)
    fadesIn = true
  }
}
