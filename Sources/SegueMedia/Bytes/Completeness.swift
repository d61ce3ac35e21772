import SegueCore

extension Failure {
  static let cutOff: Failure = Failure(
    "The file is cut off, as by an unfinished download", kind: .unsupported)
}

extension Container {
  /// Whether the file ends before its own structure says that it should.
  func isCutOff(_ source: any ByteSource, start: Int) throws -> Bool {
    let length = source.length ?? 0
    switch self {
    case .mp4:
      let boxes = try MP4Box.children(in: source, range: start..<max(start, length))
      return !boxes.contains { $0.type == "moov" }
        || boxes.contains { $0.body.upperBound > length && ["mdat", "moov"].contains($0.type) }
    case .wav, .aiff:
      let field = try source.bytes(4, at: start + 4)
      let stated = self == .wav ? field.littleEndian : field.bigEndian
      // Recorders that write as they go leave the largest possible size.
      return stated < 0x7FFF_0000 && stated - stated / 50 > length
    case .flac: return try Self.isFLACCutOff(source, start: start, length: length)
    case .vorbis, .opus, .oggFlac, .speex:
      let tail = try source.bytes(1 << 16, at: max(start, length - 1 << 16))
      guard let page = tail.indices.last(where: { tail[$0] == 0x4F && tail.has("OggS\0", at: $0) })
      else {
        return false
      }
      let segments = tail.part(page + 27, Int(tail[safe: page + 26] ?? 0))
      return page + 27 + segments.count + segments.reduce(0) { $0 + Int($1) } > tail.count
    default: return false
    }
  }

  /// Compares the number of the last frame with the length that the stream's header states.
  private static func isFLACCutOff(_ source: any ByteSource, start: Int, length: Int) throws -> Bool
  {
    let info = try source.bytes(18, at: start + 8)
    let (blockSize, total) = (info.part(2, 2).bigEndian, info.part(13, 5).bigEndian & 0xF_FFFF_FFFF)
    var audio = start + 4
    while true {
      let header = try source.bytes(4, at: audio)
      audio += 4 + header.part(1, 3).bigEndian
      if header.count < 4 || audio >= length { return true }
      if header[0] & 0x80 != 0 { break }
    }
    let window = (info.part(7, 3).bigEndian * 2).clamped(to: (1 << 15)...(1 << 20))
    let tail = try source.bytes(window, at: max(audio, length - window))
    let starts: [Int] = tail.indices.compactMap { index in
      guard tail[index] == 0xFF, index + 6 < tail.count, tail[index + 1] & 0xFE == 0xF8 else {
        return nil
      }
      let lead = (~tail[index + 4]).leadingZeroBitCount
      let number = tail.part(index + 5, max(0, lead - 1)).reduce(
        Int(tail[index + 4]) & 0xFF >> (lead + 1)
      ) {
        $0 << 6 | Int($1 & 0x3F)
      }
      let (sizeCode, rateCode) = (tail[index + 2] >> 4, tail[index + 2] & 15)
      let size =
        5 + max(1, lead) + (sizeCode == 6 ? 1 : sizeCode == 7 ? 2 : 0)
        + (rateCode == 12 ? 1 : rateCode == 13 || rateCode == 14 ? 2 : 0)
      let checksum = tail.part(index, size).reduce(UInt8(0)) { sum, byte in
        (0..<8).reduce(sum ^ byte) { sum, _ in sum << 1 ^ (sum >> 7 * 7) }
      }
      return checksum == 0 && lead != 1 && lead < 8
        ? (tail[index + 1] & 1 == 1 ? number : number &* blockSize) : nil
    }
    guard let last = starts.filter({ $0 < total }).max() else { return false }
    return last + 2 * blockSize < total - total / 50
  }
}
