import SegueCore

/// Thrown by a reader of plain files at anything that it would rather leave to TagLib.
struct UnusualFile: Error {}

// Segue reads the usual files of the usual formats itself. That takes no second process, and passes
// over pictures unread. The tests hold these readers to TagLib's answers.
extension Probe {
  /// Nil if the file needs TagLib. `extent` is the file without any tags before or after it.
  static func plain(
    _ source: any ByteSource, container: Container, extent: Range<Int>
  ) throws -> Probe? {
    guard extent.count == source.length else { return nil }
    do {
      switch container {
      case .flac: return try Probe(flac: source, extent)
      case .vorbis, .opus: return try Probe(ogg: source, extent, container: container)
      case .mp4: return try Probe(mp4: source, extent)
      case .mp3, .oggFlac, .speex, .wav, .aiff, .ape, .wavpack, .musepack, .asf: return nil
      case .dts, .spdif, .other: return nil
      }
    } catch is UnusualFile {
      return nil
    }
  }

  private init(flac source: any ByteSource, _ extent: Range<Int>) throws {
    guard let stream = try FLACStream(source, extent), stream.blocks.first?.kind == .info else {
      throw UnusualFile()
    }
    audio = try AudioProperties(codec: "FLAC", rate: stream.sampleRate, channels: stream.channels)
    try audio.setLength(ticks: Double(stream.totalSamples), perSecond: Double(stream.sampleRate))
    audio.setBitRate(ofBytes: stream.frames.count)
    if let comments = stream.bodies(of: .comments).first {
      let block = ShortenedSource(source, to: comments.upperBound)
      tags = try CommentReader.read(block, from: comments.lowerBound)
    }
  }

  private init(ogg source: any ByteSource, _ extent: Range<Int>, container: Container) throws {
    guard let first = try OggPageLayout(in: source, at: extent.lowerBound),
      let header = try OggHeader(on: first, in: source),
      let last = try OggPageLayout.last(in: source, extent),
      last.serial == first.serial
    else { throw UnusualFile() }
    let comments = try OggComments(after: first, in: source, container: container)
    tags = comments.tags

    var sound = comments.lastPage
    while !sound.endsSound {
      guard let next = try OggPageLayout(in: source, at: sound.end) else { throw UnusualFile() }
      sound = next
    }
    let codec = container == .opus ? "Opus" : "Vorbis"
    audio = try AudioProperties(codec: codec, rate: header.sampleRate, channels: header.channels)
    let samples = header.samples(through: last)
    try audio.setLength(ticks: Double(samples), perSecond: Double(header.sampleRate))
    audio.setBitRate(ofBytes: extent.upperBound - sound.start)
  }

  private init(mp4 source: any ByteSource, _ extent: Range<Int>) throws {
    let boxes = try MP4Box.filling(extent, in: source)
    guard let movie = boxes.first(where: { $0.type == "moov" }) else { throw UnusualFile() }
    let parts = try MP4Box.filling(movie.body, in: source)
    let tracks = parts.filter { $0.type == "trak" }
    let isFragmented = parts.contains { $0.type == "mvex" }
    // A second track is of chapters or of video.
    guard tracks.count == 1, !isFragmented else { throw UnusualFile() }

    let soundSize = boxes.filter { $0.type == "mdat" }.reduce(0) { $0 + $1.range.count }
    audio = try AudioProperties(ofTrack: tracks[0], in: source, soundSize: soundSize)
    if let userData = parts.first(where: { $0.type == "udta" }) {
      tags = try MP4ItemReader.read(source, userData: userData.body)
    }
  }
}

extension AudioProperties {
  init(codec: String, rate: Int, channels: Int) throws {
    guard Limits.sampleRates.contains(rate), (1...Limits.channels).contains(channels) else {
      throw UnusualFile()
    }
    self.init()
    self.codec = codec
    sampleRate = rate
    self.channels = channels
  }

  /// It is rounded to milliseconds just as TagLib does, because a soundprint is made from it.
  mutating func setLength(ticks: Double, perSecond: Double) throws {
    let milliseconds = (ticks * 1000 / perSecond + 0.5).rounded(.down)
    guard (1...Double(Int32.max)).contains(milliseconds) else { throw UnusualFile() }
    duration = milliseconds / 1000
  }

  /// The length must have been set.
  mutating func setBitRate(ofBytes count: Int) {
    guard let duration else { return }
    setBitRate(bitsPerSecond: Double(count) * 8 / duration)
  }

  mutating func setBitRate(bitsPerSecond: Double) {
    let kilobits = Int((bitsPerSecond / 1000).rounded())
    bitRate = kilobits > 0 ? kilobits : nil
  }
}

extension MP4Box {
  /// The boxes in a range. Throws `UnusualFile` unless they fill it exactly.
  static func filling(_ range: Range<Int>, in source: any ByteSource) throws -> [MP4Box] {
    let boxes = try children(in: source, range: range)
    let end = boxes.last?.body.upperBound ?? range.lowerBound
    guard end == range.upperBound else { throw UnusualFile() }
    return boxes
  }
}

extension String {
  /// A tag's value, which ends at any zero. Throws `UnusualFile` unless it is UTF-8.
  init(plainValue bytes: ArraySlice<UInt8>) throws {
    guard let text = String(validating: bytes.prefix { $0 != 0 }, as: UTF8.self) else {
      throw UnusualFile()
    }
    self = text
  }
}
