import SegueCore

/// Finds where a file's embedded pictures lie, without reading them, so that TagLib can be shown
/// zeros there. It knows no such place in an Ogg file, or in a tag that `ID3Frames` cannot walk.
struct PictureRanges {
  /// A smaller one is fetched with what lies around it anyway.
  private static let smallestSize: Int = 1 << 12
  private static let mostPictures: Int = 1000

  private let source: any ByteSource
  private let length: Int

  /// In order. A tag that is damaged counts as having none, and is for TagLib to judge.
  static func all(in source: any ByteSource) throws -> [Range<Int>] {
    let finder = PictureRanges(source: source, length: source.length ?? 0)
    let found: [Range<Int>]
    do {
      found = try finder.inID3(at: 0) + finder.inContainer() + finder.inAPE()
    } catch is UnusualFile {
      return []
    } catch let failure as Failure where failure.kind == .unsupported {
      return []
    }
    var ranges: [Range<Int>] = []
    for range in found where range.count >= smallestSize && ranges.count < mostPictures {
      let isInOrder = range.lowerBound >= ranges.last?.upperBound ?? 0
      if isInOrder, range.upperBound <= finder.length { ranges.append(range) }
    }
    return ranges
  }

  private func inContainer() throws -> [Range<Int>] {
    let (container, start) = try Container.identify(source)
    let extent = start..<max(start, length)
    switch container {
    case .flac: return try FLACStream(source, extent)?.bodies(of: .picture) ?? []
    case .mp4: return try inMP4(extent)
    case .wav, .aiff: return try inChunks(from: start, isBigEndian: container == .aiff)
    case .asf: return try inASF(at: start)
    case .mp3, .ape, .wavpack, .musepack, .vorbis, .opus, .oggFlac, .speex: return []
    case .dts, .spdif, .other: return []
    }
  }

  private func inID3(at start: Int) throws -> [Range<Int>] {
    var pictures: [Range<Int>] = []
    try ID3Frames(in: source, at: start)?.walk { frame in
      if frame.id.has("APIC") || frame.id.has("PIC") { pictures.append(frame.body) }
    }
    return pictures
  }

  private func inChunks(from start: Int, isBigEndian: Bool) throws -> [Range<Int>] {
    let first = start + Chunk.fileHeaderSize
    let chunks = try Chunk.all(in: source, from: first, isBigEndian: isBigEndian)
    let tags = chunks.filter { $0.id.uppercased() == "ID3 " }
    return try tags.flatMap { try inID3(at: $0.body.lowerBound) }
  }

  private func inMP4(_ extent: Range<Int>) throws -> [Range<Int>] {
    guard let meta = try MP4Box.body(at: "moov", "udta", "meta", in: source, range: extent) else {
      return []
    }
    let lists = meta.dropFirst(MP4Box.preambleSize)
    return try MP4Box.body(at: "ilst", "covr", in: source, range: lists).map { [$0] } ?? []
  }

  /// An item is the size of its value, its flags, its name ended by a zero, and its value.
  private func inAPE() throws -> [Range<Int>] {
    let audioEnd = try ID3Reader.audioEnd(of: source)
    guard let footer = audioEnd.apeFooter else { return [] }
    let longestHeader = 8 + 256
    var pictures: [Range<Int>] = []
    var offset = audioEnd.offset + footer.headerSize
    for _ in 0..<min(footer.itemCount, Limits.tagEntries) {
      let header = try source.bytes(longestHeader, at: offset)
      let name = header.dropFirst(8).prefix { $0 != 0 }
      let valueStart = offset + 8 + name.count + 1
      offset = valueStart + header.prefix(4).littleEndian
      if name.map(\.asciiLowercased).has("cover art") { pictures.append(valueStart..<offset) }
    }
    return pictures
  }

  /// A picture is a value of the type for bytes. One that is over 64 kB fits only in the library.
  private func inASF(at start: Int) throws -> [Range<Int>] {
    try ASFFile(source: source, start: start).objects().flatMap { object in
      switch object.id {
      case .extendedDescription: try byteValues(in: object, layout: extendedAttribute)
      case .metadataLibrary: try byteValues(in: object, layout: libraryAttribute)
      default: [Range<Int>]()
      }
    }
  }

  private func byteValues(
    in object: ASFObject, layout: (Int) throws -> (type: Int, value: Range<Int>)
  ) throws -> [Range<Int>] {
    let bytesType = 1
    var values: [Range<Int>] = []
    var offset = object.body.lowerBound + 2
    for _ in 0..<(try number(2, at: object.body.lowerBound)) {
      let attribute = try layout(offset)
      guard attribute.value.upperBound <= object.body.upperBound else { break }
      if attribute.type == bytesType { values.append(attribute.value) }
      offset = attribute.value.upperBound
    }
    return values
  }

  /// The name after its size, then the type, and the value after its size.
  private func extendedAttribute(at start: Int) throws -> (type: Int, value: Range<Int>) {
    let nameEnd = start + 2 + (try number(2, at: start))
    let valueStart = nameEnd + 4
    let valueSize = try number(2, at: nameEnd + 2)
    return (try number(2, at: nameEnd), valueStart..<(valueStart + valueSize))
  }

  /// The language, the stream, the name's size, the type and the value's size, then name and value.
  private func libraryAttribute(at start: Int) throws -> (type: Int, value: Range<Int>) {
    let valueStart = start + 12 + (try number(2, at: start + 4))
    let valueSize = try number(4, at: start + 8)
    return (try number(2, at: start + 6), valueStart..<(valueStart + valueSize))
  }

  private func number(_ width: Int, at offset: Int) throws -> Int {
    try source.bytes(width, at: offset).littleEndian
  }
}
