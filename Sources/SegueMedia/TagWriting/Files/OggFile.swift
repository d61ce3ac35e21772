import SegueCore

/// The comment of an Ogg file: the second packet of its first stream, which starts on that stream's
/// second page.
struct OggFile {
  enum Codec {
    case vorbis, opus, flac, speex

    /// The size of what stands before the comment in its packet.
    var prefixSize: Int {
      switch self {
      case .vorbis: "\u{3}vorbis".count
      case .opus: "OpusTags".count
      case .flac: FLACFile.blockHeaderSize
      case .speex: 0
      }
    }
  }

  private struct StoredPage {
    let page: OggPage
    let range: Range<Int>
  }

  let source: any ByteSource
  let start: Int
  let codec: Codec

  func sites() throws -> [TagSite] {
    let pages = try commentPages()
    let segments = pages.flatMap(\.page.segments)
    guard let last = segments.firstIndex(where: OggPage.endsPacket) else {
      throw Failure.damaged("Ogg header")
    }
    let oldPacket = Array(segments[...last].joined())
    let laterSegments = segments[(last + 1)...]
    let prefix = oldPacket.prefix(codec.prefixSize)
    let tag = try VorbisComment(Array(oldPacket.dropFirst(prefix.count)))
    let site = TagSite(tag: tag, isMain: true) { comment in
      let packet: [UInt8] =
        switch codec {
        case .flac: try FLACFile.commentBlock(marker: prefix[0], comment: comment)
        case .vorbis, .opus, .speex: prefix + comment
        }
      return try replace(pages, with: OggPage.segments(of: packet) + laterSegments)
    }
    return [site]
  }

  private func commentPages() throws -> [StoredPage] {
    guard let first = try OggPage(in: source, at: start) else { return [] }
    var pages: [StoredPage] = []
    var next = try page(after: StoredPage(page: first, range: start..<(start + first.size)))
    while let stored = next {
      guard stored.range.upperBound - start <= Limits.tagBytes else {
        throw Failure.tooLarge("Vorbis comment")
      }
      pages.append(stored)
      let isLast =
        stored.page.endsStream || stored.page.segments.contains(where: OggPage.endsPacket)
      next = isLast ? nil : try page(after: stored)
    }
    return pages
  }

  /// Lays the segments out on pages, which take the place of the old ones.
  private func replace(
    _ old: [StoredPage], with segments: [OggPage.Segment]
  ) throws -> [ByteChange] {
    guard let first = old.first, let last = old.last else { return [] }
    let pages = Self.pages(holding: segments, replacingFrom: first.page, through: last.page)
    // Another stream's pages may lie among the old ones.
    var changes: [ByteChange] = old.dropFirst().map { .replace($0.range, with: []) }
    changes.append(.replace(first.range, with: pages.flatMap(\.bytes)))
    if pages.count != old.count {
      changes += try renumberPages(after: last, by: pages.count - old.count)
    }
    return changes
  }

  private static func pages(
    holding segments: [OggPage.Segment], replacingFrom first: OggPage, through last: OggPage
  ) -> [OggPage] {
    var pages: [OggPage] = []
    var isInPacket = false
    for part in segments.chunks(of: OggPage.mostSegments) {
      let page = OggPage(
        flags: isInPacket ? .continuesPacket : [],
        granule: part.contains(where: OggPage.endsPacket) ? last.granule : OggPage.noGranule,
        stream: first.stream,
        number: first.number + pages.count,
        segments: Array(part))
      pages.append(page)
      isInPacket = part.last.map(OggPage.endsPacket) == false
    }
    if last.endsStream { pages[pages.count - 1].flags.insert(.endsStream) }
    return pages
  }

  private func renumberPages(after last: StoredPage, by shift: Int) throws -> [ByteChange] {
    let changed = OggPage.Layout.number.lowerBound..<OggPage.Layout.checksum.upperBound
    var changes: [ByteChange] = []
    var next = try page(after: last)
    while let stored = next {
      var page = stored.page
      page.number += shift
      let range = stored.range.dropFirst(changed.lowerBound).prefix(changed.count)
      changes.append(.replace(range, with: Array(page.bytes[changed])))
      next = page.endsStream ? nil : try self.page(after: stored)
    }
    return changes
  }

  /// The next page of the same stream.
  private func page(after previous: StoredPage) throws -> StoredPage? {
    var offset = previous.range.upperBound
    while let page = try OggPage(in: source, at: offset) {
      let range = offset..<(offset + page.size)
      if page.stream == previous.page.stream { return StoredPage(page: page, range: range) }
      offset = range.upperBound
    }
    return nil
  }
}
