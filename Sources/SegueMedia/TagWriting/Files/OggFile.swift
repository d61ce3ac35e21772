import SegueCore

/// The comment of an Ogg file: the second packet of its first stream, which starts on that stream's second page.
struct OggFile {
  enum Codec {
    case vorbis, opus, flac, speex

    /// What stands before the comment in its packet. For FLAC that is the header of a metadata block.
    var prefixSize: Int {
      switch self {
      case .vorbis: "\u{3}vorbis".count
      case .opus: "OpusTags".count
      case .flac: 4
      case .speex: 0
      }
    }
  }

  private typealias PlacedPage = (page: OggPage, range: Range<Int>)

  private let source: any ByteSource
  private let codec: Codec

  init(_ source: any ByteSource, codec: Codec) {
    self.source = source
    self.codec = codec
  }

  func sites(from start: Int) throws -> [TagSite] {
    let pages = try commentPages(from: start)
    let segments = pages.flatMap(\.page.segments)
    guard let last = segments.firstIndex(where: Self.endsPacket) else {
      throw Failure.damaged("Ogg header")
    }
    let packet = Array(segments[...last].joined())
    let prefix = packet.prefix(codec.prefixSize)
    let tag = try VorbisComment(Array(packet.dropFirst(prefix.count)))
    let site = TagSite(tag: tag, isMain: true) { comment in
      let packet = codec == .flac ? try FLACFile.block(prefix[0], comment) : prefix + comment
      return try replace(pages, with: OggPage.segments(of: packet) + segments[(last + 1)...])
    }
    return [site]
  }

  private static func endsPacket(_ segment: ArraySlice<UInt8>) -> Bool {
    segment.count < OggPage.fullSegment
  }

  private func commentPages(from start: Int) throws -> [PlacedPage] {
    guard let first = try OggPage(in: source, at: start) else { return [] }
    var pages: [PlacedPage] = []
    try forEachPage(of: first.stream, from: start + first.size) { page, range in
      guard range.upperBound - start <= Limits.tagBytes else {
        throw Failure.tooLarge("Vorbis comment")
      }
      pages.append((page, range))
      return !page.segments.contains(where: Self.endsPacket)
    }
    return pages
  }

  /// Lays the segments out on pages, in place of the old ones. If their count differs, later pages get new numbers.
  private func replace(_ old: [PlacedPage], with segments: [ArraySlice<UInt8>]) throws
    -> [ByteChange]
  {
    guard let first = old.first, let last = old.last else { return [] }
    var pages: [OggPage] = []
    for part in segments.chunks(of: OggPage.mostSegments) {
      let continuesPacket = pages.last?.segments.last.map { !Self.endsPacket($0) } ?? false
      pages.append(
        OggPage(
          flags: continuesPacket ? OggPage.Flag.continuesPacket : 0,
          granule: part.contains(where: Self.endsPacket) ? last.page.granule : -1,
          stream: first.page.stream, number: first.page.number + pages.count, segments: Array(part))
      )
    }
    pages[pages.count - 1].flags |= last.page.flags & OggPage.Flag.endsStream
    // Another stream's pages may lie among the old ones.
    var changes: [ByteChange] = old.dropFirst().map { .replace($0.range, with: []) }
    changes.append(.replace(first.range, with: pages.flatMap(\.bytes)))
    guard pages.count != old.count else { return changes }
    try forEachPage(of: first.page.stream, from: last.range.upperBound) { page, range in
      var renumbered = page
      renumbered.number += pages.count - old.count
      let field = OggPage.numberAndChecksum
      let place = (range.lowerBound + field.lowerBound)..<(range.lowerBound + field.upperBound)
      changes.append(.replace(place, with: Array(renumbered.bytes[field])))
      return true
    }
    return changes
  }

  /// Goes through a stream's pages until it ends or `visit` gives false.
  private func forEachPage(
    of stream: Int, from start: Int, visit: (OggPage, Range<Int>) throws -> Bool
  ) throws {
    var offset = start
    while let page = try OggPage(in: source, at: offset) {
      let range = offset..<(offset + page.size)
      offset = range.upperBound
      guard page.stream == stream else { continue }
      guard try visit(page, range), page.flags & OggPage.Flag.endsStream == 0 else { return }
    }
  }
}
