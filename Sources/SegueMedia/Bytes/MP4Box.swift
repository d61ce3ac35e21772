import SegueCore

/// One box of an MP4 file.
struct MP4Box {
  let type: String
  let start: Int
  let body: Range<Int>

  /// With its header.
  var range: Range<Int> { start..<body.upperBound }

  static func children(in source: any ByteSource, range: Range<Int>, until last: String? = nil)
    throws -> [MP4Box]
  {
    var (boxes, offset) = ([MP4Box](), range.lowerBound)
    while offset + 8 <= range.upperBound, boxes.count < 100_000,
      last == nil || boxes.last?.type != last
    {
      let header = try source.bytes(16, at: offset)
      let stated = header.part(0, 4).bigEndian
      let (size, headerSize) =
        stated == 1
        ? (header.part(8, 8).bigEndian, 16) : (stated == 0 ? range.upperBound - offset : stated, 8)
      guard (headerSize..<(1 << 50)).contains(size) else { break }
      let type = String(latin1: header.part(4, 4))
      boxes.append(MP4Box(type: type, start: offset, body: (offset + headerSize)..<(offset + size)))
      offset += size
    }
    return boxes
  }

  /// How long the sound is meant to play, by its edit list. libav trims the start by that list but
  /// not the end.
  static func editedDuration(of source: any ByteSource) throws -> Double? {
    func box(_ path: String..., in range: Range<Int>) throws -> Range<Int>? {
      try path.reduce(range) { parent, type in
        try parent.flatMap {
          try children(in: source, range: $0, until: type).first { $0.type == type }?.body
        }
      }
    }
    func timing(_ range: Range<Int>?) throws -> (scale: Double, duration: Double)? {
      guard let bytes = try range.map({ try source.bytes(32, at: $0.lowerBound) }) else {
        return nil
      }
      let (scale, duration) =
        bytes.first == 1
        ? (bytes.part(20, 4), bytes.part(24, 8)) : (bytes.part(12, 4), bytes.part(16, 4))
      return scale.bigEndian > 0 ? (Double(scale.bigEndian), Double(duration.bigEndian)) : nil
    }
    guard let length = source.length, let moov = try box("moov", in: 0..<length),
      let movie = try timing(box("mvhd", in: moov))
    else { return nil }
    for track in try children(in: source, range: moov) where track.type == "trak" {
      guard let handler = try box("mdia", "hdlr", in: track.body),
        try source.bytes(12, at: handler.lowerBound).has("soun", at: 8),
        let media = try timing(box("mdia", "mdhd", in: track.body)),
        let edits = try box("edts", "elst", in: track.body),
        case let list = try source.bytes(24, at: edits.lowerBound), list.part(4, 4).bigEndian == 1
      else { continue }
      let width = list.first == 1 ? 8 : 4
      let edited = Double(list.part(8, width).bigEndian) / movie.scale
      // The list counts in coarse ticks; where the media's own length agrees with it, that one is
      // exact.
      let exact = (media.duration - Double(list.part(8 + width, width).bigEndian)) / media.scale
      return edited <= 0 || edited > Limits.seconds
        ? nil : abs(exact - edited) <= 1 / movie.scale ? exact : edited
    }
    return nil
  }
}
