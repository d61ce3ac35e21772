import SegueCore

extension Failure {
  static let cutOff: Failure = Failure(
    "The file is cut off, as by an unfinished download", kind: .unsupported)
}

extension Container {
  /// Whether the file ends before its own structure says that it should. `start` is where the file
  /// proper starts. MP3s are judged while `MPEGFrame.properties` measures them.
  func isCutOff(_ source: any ByteSource, start: Int) throws -> Bool {
    let extent = start..<max(start, source.length ?? 0)
    switch self {
    case .mp4: return try Self.isMP4CutOff(source, extent)
    case .wav: return try Self.isChunkCutOff(source, extent, isBigEndian: false)
    case .aiff: return try Self.isChunkCutOff(source, extent, isBigEndian: true)
    case .flac: return try Self.isFLACCutOff(source, extent)
    case .vorbis, .opus, .oggFlac, .speex: return try Self.isOggCutOff(source, extent)
    case .mp3, .ape, .wavpack, .musepack, .asf, .dts, .spdif, .other: return false
    }
  }

  /// A fiftieth of what a header promises may be missing: some programs count carelessly.
  private static func fallsShort(_ actual: Int, of stated: Int) -> Bool {
    actual < stated - stated / 50
  }

  private static func isMP4CutOff(_ source: any ByteSource, _ extent: Range<Int>) throws -> Bool {
    let boxes = try MP4Box.children(in: source, range: extent)
    guard boxes.contains(where: { $0.type == "moov" }) else { return true }
    let vitalBoxes = boxes.filter { $0.type == "moov" || $0.type == "mdat" }
    return vitalBoxes.contains { $0.body.upperBound > extent.upperBound }
  }

  /// WAV and AIFF files are one chunk, which starts with four bytes of name and four of size.
  private static func isChunkCutOff(
    _ source: any ByteSource,
    _ extent: Range<Int>,
    isBigEndian: Bool
  ) throws -> Bool {
    let field = try source.bytes(Chunk.sizeWidth, at: extent.lowerBound + Chunk.idSize)
    let statedSize = isBigEndian ? field.bigEndian : field.littleEndian
    let isPlaceholder = statedSize >= Chunk.unknownSize
    return !isPlaceholder && fallsShort(extent.upperBound, of: statedSize)
  }

  private static func isOggCutOff(_ source: any ByteSource, _ extent: Range<Int>) throws -> Bool {
    guard let page = try OggPageLayout.last(in: source, extent) else { return false }
    return page.end > extent.upperBound
  }

  /// Compares where the last frame starts with the length that the stream's header states.
  private static func isFLACCutOff(_ source: any ByteSource, _ extent: Range<Int>) throws -> Bool {
    guard let stream = try FLACStream(source, extent) else { return true }
    return try stream.endsEarly(in: source) { start in
      // A frame that is found has sound of its own, and the search may have missed one after it.
      !fallsShort(start + 2 * stream.blockSize, of: stream.totalSamples)
    }
  }
}
