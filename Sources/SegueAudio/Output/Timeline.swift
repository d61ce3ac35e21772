import SegueMedia

/// What has been written to the sink and not yet heard. Decoded is not audible: only this says
/// what is.
///
/// Frames are counted from the first that was ever written.
struct Timeline: Sendable {
  struct WrittenBlock: Sendable {
    let start: Int
    var block: Block

    var end: Int { start + block.frames }
  }

  /// The blocks that have not been heard to their end, oldest first.
  private(set) var blocks: [WrittenBlock] = []
  private(set) var written: Int = 0
  private(set) var heard: Int = 0

  var isEmpty: Bool { blocks.isEmpty }
  var lastTurn: Int? { blocks.last?.block.turn }
  /// These include frames that belong to no block.
  var unheardFrames: Int { written - heard }

  /// The block that is being heard or is about to be, and how far into it. The frame is negative
  /// while the block is still on its way.
  var audible: (block: Block, frame: Int)? {
    guard let first = blocks.first else { return nil }
    return (block: first.block, frame: heard - first.start)
  }

  /// The position up to which the audible turn has been written.
  var writtenPosition: Double? {
    let turn = blocks.first?.block.turn
    let lastSound = blocks.last { $0.block.turn == turn && $0.block.frames > 0 }
    return lastSound?.block.endPosition
  }

  /// The frames until a listener should be told something: a turn ends, or all has been heard.
  var framesToNextEvent: Int {
    let turnEnd = blocks.first { $0.block.endsTurn }
    return (turnEnd?.start ?? written) - heard
  }

  /// The frames that may be taken back. The fade after an earlier cut is not among them.
  var revocableFrames: Int {
    guard let first = blocks.first else { return 0 }
    return written - first.start
  }

  mutating func append(_ block: Block) {
    blocks.append(WrittenBlock(start: written, block: block))
    written += block.frames
  }

  /// Counts frames that belong to no track, such as a fade after a cut.
  mutating func skip(_ frames: Int) {
    written += frames
  }

  /// Moves on until only `pending` frames are unheard, and gives the blocks that are then over.
  mutating func advance(pending: Int) -> [Block] {
    heard = max(heard, written - pending)
    let over = blocks.prefix { $0.end <= heard }.map(\.block)
    blocks.removeFirst(over.count)
    return over
  }

  /// Takes back the last frames written, with the ends of turns among them.
  mutating func takeBack(_ frames: Int) -> [Block] {
    written = max(heard, written - frames)
    guard frames > 0 else { return [] }
    var taken: [Block] = []
    while let last = blocks.last, last.end > written {
      blocks.removeLast()
      let keptFrames = max(0, written - last.start)
      taken.insert(last.block.slice(keptFrames..<last.block.frames), at: 0)
      if keptFrames > 0 {
        blocks.append(WrittenBlock(start: last.start, block: last.block.slice(0..<keptFrames)))
      }
    }
    return taken
  }

  /// Drops the blocks. Their frames still count, since the sink still has them.
  mutating func forget() {
    blocks = []
  }

  /// The sound from some time after the last frame known to be heard, mixed to one channel.
  /// Whatever has not been written is silence.
  func monoSound(after seconds: Double, frames: Int) -> Sound? {
    guard let format = blocks.first(where: { !$0.block.endsTurn })?.block.sound?.format else {
      return nil
    }
    let firstFrame = heard + Int(seconds * Double(format.rate))
    let wanted = firstFrame..<(firstFrame + frames)
    let rightChannel = min(1, format.channels - 1)
    var mono = [Float](repeating: 0, count: frames)
    for piece in blocks {
      guard let sound = piece.block.sound, sound.format == format else { continue }
      for frame in (piece.start..<piece.end).clamped(to: wanted) {
        let left = (frame - piece.start) * format.channels
        mono[frame - firstFrame] = (sound.samples[left] + sound.samples[left + rightChannel]) / 2
      }
    }
    return Sound(format: AudioFormat(rate: format.rate, channels: 1), samples: mono)
  }
}
