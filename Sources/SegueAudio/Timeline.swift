import SegueMedia

/// What has been written to the sink and not yet heard. Decoded is not audible: only this says what is.
struct Timeline: Sendable {
  private(set) var spans: [(start: Int, block: Block)] = []
  private(set) var written: Int = 0
  private(set) var heard: Int = 0

  var isEmpty: Bool { spans.isEmpty }
  var lastTurn: Int? { spans.last?.block.turn }

  /// The block that is being heard or is about to be, and how far into it; negative while it is still on its way.
  var audible: (block: Block, frame: Int)? { spans.first.map { ($0.block, heard - $0.start) } }

  /// The position up to which the audible turn has been written.
  var writtenPosition: Double? {
    spans.last { $0.block.turn == spans[0].block.turn && $0.block.frames > 0 }.map {
      $0.block.position(atFrame: $0.block.frames)
    }
  }

  /// The frames until something happens that a listener should be told: a turn ends, or all has been heard.
  var framesToNextEvent: Int { (spans.first { $0.block.sound == nil }?.start ?? written) - heard }

  /// The frames that may be taken back. The fade after an earlier cut is not among them.
  var revocableFrames: Int { written - (spans.first?.start ?? written) }

  mutating func append(_ block: Block) {
    spans.append((written, block))
    written += block.frames
  }

  /// Counts frames that belong to no track, such as a fade after a cut.
  mutating func skip(_ frames: Int) { written += frames }

  /// Moves on to where only `pending` frames are unheard, and gives the blocks that have been passed.
  mutating func advance(pending: Int) -> [Block] {
    heard = max(heard, written - pending)
    let passed = spans.prefix { $0.start + $0.block.frames <= heard }.map(\.block)
    spans.removeFirst(passed.count)
    return passed
  }

  /// Takes back the last frames written, with the ends of turns among them.
  mutating func takeBack(_ frames: Int) -> [Block] {
    written = max(heard, written - frames)
    var taken: [Block] = []
    while frames > 0, let (start, block) = spans.last,
      start + block.frames > written || (start > written && block.frames == 0)
    {
      let kept = max(0, written - start)
      taken.insert(block.slice(kept..<block.frames), at: 0)
      if kept > 0 {
        spans[spans.count - 1].block = block.slice(0..<kept)
      } else {
        spans.removeLast()
      }
    }
    return taken
  }

  mutating func forget() { spans = [] }

  /// Samples, mixed to one channel, from some time after the last known audible frame.
  func samples(after seconds: Double, count: Int) -> Sound? {
    guard let format = spans.lazy.compactMap(\.block.sound).first?.format else { return nil }
    let first = heard + Int(seconds * Double(format.rate))
    var mono = [Float](repeating: 0, count: count)
    for (start, block) in spans {
      guard let sound = block.sound, sound.format == format else { continue }
      for frame in (start..<(start + sound.frames)).clamped(to: first..<(first + count)) {
        let index = (frame - start) * format.channels
        mono[frame - first] =
          (sound.samples[index] + sound.samples[index + min(1, format.channels - 1)]) / 2
      }
    }
    return Sound(format: AudioFormat(rate: format.rate, channels: 1), samples: mono)
  }
}
