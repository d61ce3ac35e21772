/// The comments of a Vorbis or Opus stream. They are its second packet, and hold its pictures too.
struct OggComments {
  let tags: RawTags
  let firstPage: OggPageLayout
  let lastPage: OggPageLayout

  /// `headerPage` is the stream's first. Throws `UnusualFile` for what `CommentReader` does, and
  /// where the comments do not start on the next page.
  init(after headerPage: OggPageLayout, in source: any ByteSource, container: Container) throws {
    let isHeaderAlone = headerPage.endOfFirstPacket == headerPage.end && headerPage.granule == 0
    guard isHeaderAlone, let next = try OggPageLayout(in: source, at: headerPage.end),
      next.serial == headerPage.serial
    else { throw UnusualFile() }

    let packet = OggPacket(startingOn: next, in: source)
    let preamble: StaticString = container == .opus ? "OpusTags" : "\u{3}vorbis"
    let preambleSize = preamble.utf8CodeUnitCount
    guard try packet.bytes(preambleSize, at: 0).has(preamble) else { throw UnusualFile() }
    tags = try CommentReader.read(packet, from: preambleSize)
    firstPage = next
    lastPage = packet.page
  }

  /// The pages that hold nothing but comments, less the first. Without them the comments are cut
  /// short, which a decoder does not mind. Nil if there are none, or they cannot be told.
  static func innerPages(in source: any ByteSource, container: Container) throws -> Range<Int>? {
    guard let headerPage = try OggPageLayout(in: source, at: 0) else { return nil }
    do {
      let comments = try OggComments(after: headerPage, in: source, container: container)
      guard comments.firstPage.end < comments.lastPage.start else { return nil }
      return comments.firstPage.end..<comments.lastPage.start
    } catch is UnusualFile {
      return nil
    }
  }
}
