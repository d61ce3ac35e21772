import SegueCore

/// A few bytes of a file's sound, from a place that retagging does not move.
struct SoundSample: Equatable, Sendable {
  private static let size: Int = 1024
  /// Silence, however it is encoded, has fewer different bytes than this.
  private static let leastVariety: Int = 64
  /// How far into a file of a rare format its decoder looks for something other than silence.
  private static let searchedSeconds: Double = 10

  let hash: Int
  /// Whether no other recording would have these bytes, which is not so of silence.
  let isDistinctive: Bool
}

extension SoundSample {
  init(_ bytes: [UInt8]) {
    self.init(hash: bytes.blockHash(), isDistinctive: Self.isVaried(bytes))
  }

  /// `extent` is the file without any tags before or after it.
  init(of source: any ByteSource, container: Container, extent: Range<Int>) throws {
    guard !container.isOgg else {
      self = try Self.sample(ofOgg: source, extent)
      return
    }
    self = try Self.sample(of: source, in: try Self.sound(in: source, container, extent) ?? extent)
  }

  /// For a format whose layout Segue does not know.
  init(decodedBy decoder: any Decoder) {
    self.init([])
    var seconds: Double = 0
    while !isDistinctive, seconds < Self.searchedSeconds {
      do {
        guard let sound = try decoder.read() else { return }
        self.init(sound.samples.withUnsafeBytes { [UInt8]($0) })
        seconds += sound.seconds
      } catch {
        // Damage further in is for playing to report.
        return
      }
    }
  }

  /// The end, which has been read anyway, or else the middle.
  private static func sample(of source: any ByteSource, in sound: Range<Int>) throws -> SoundSample
  {
    let end = SoundSample(try source.lastBytes(size, of: sound))
    guard !end.isDistinctive else { return end }
    let middle = SoundSample(try source.lastBytes(size, of: sound.prefix(sound.count / 2)))
    return middle.isDistinctive ? middle : end
  }

  private static func sample(ofOgg source: any ByteSource, _ extent: Range<Int>) throws
    -> SoundSample
  {
    let atHand = try lastOggSound(in: source, extent.suffix(ExcerptSource.endSize)).suffix(size)
    let end = SoundSample(Array(atHand))
    if atHand.count == size, end.isDistinctive { return end }
    let sound = try lastOggSound(in: source, extent.suffix(OggPageLayout.largestSize))
    return try sample(of: MemorySource(sound), in: sound.indices)
  }

  private static func isVaried(_ bytes: [UInt8]) -> Bool {
    var isSeen = [Bool](repeating: false, count: 256)
    var variety = 0
    for byte in bytes where !isSeen[Int(byte)] {
      isSeen[Int(byte)] = true
      variety += 1
      if variety == leastVariety { return true }
    }
    return false
  }
}

// MARK: - Where the sound lies

extension SoundSample {
  /// Nil where the whole extent is sound, or there is no telling.
  private static func sound(in source: any ByteSource, _ container: Container, _ extent: Range<Int>)
    throws -> Range<Int>?
  {
    let stated: Range<Int>?
    switch container {
    case .wav, .aiff:
      let first = extent.lowerBound + Chunk.fileHeaderSize
      stated = try Chunk.sound(in: source, from: first, isBigEndian: container == .aiff)?.body
    case .mp4:
      let data = try MP4Box.children(in: source, range: extent).filter { $0.type == "mdat" }
      stated = data.map(\.body).max { $0.count < $1.count }
    case .flac:
      stated = try FLACStream(source, extent)?.frames
    case .asf:
      stated = try asfData(in: source, extent)
    case .mp3, .ape, .wavpack, .musepack, .vorbis, .opus, .oggFlac, .speex, .dts, .spdif, .other:
      stated = nil
    }
    return stated?.clamped(to: extent)
  }

  /// The object that follows the header. A recording of a broadcast states no size for it.
  private static func asfData(in source: any ByteSource, _ extent: Range<Int>) throws -> Range<Int>?
  {
    do {
      let header = try ASFObject(in: source, at: extent.lowerBound, before: extent.upperBound)
      return try ASFObject(in: source, at: header.range.upperBound, before: extent.upperBound).body
    } catch let failure as Failure where failure.kind == .unsupported {
      return nil
    }
  }

  /// What the pages that start in a range hold, without their headers: a longer tag renumbers the
  /// pages after it.
  private static func lastOggSound(in source: any ByteSource, _ range: Range<Int>) throws -> [UInt8]
  {
    let tail = try source.bytes(range.count, at: range.lowerBound)
    var sound: [UInt8] = []
    for page in OggPageLayout.all(in: tail) where page.endsSound {
      sound += tail.part(page.bodyStart, page.end - page.bodyStart)
    }
    return sound
  }
}
