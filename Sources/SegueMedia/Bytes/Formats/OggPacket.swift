/// The bytes of one Ogg packet that starts a page, and may go on over many. It is read from its
/// start to its end, and the pages that are passed over are mostly not fetched.
final class OggPacket: ByteSource {
  /// After so many leaps that land beside their page, the pages are taken one by one.
  private static let mostMisses: Int = 3

  private let source: any ByteSource
  /// The one that was read last.
  private(set) var page: OggPageLayout
  /// How much of the packet lies before that page.
  private var bytesBefore: Int = 0
  private var misses: Int = 0

  init(startingOn page: OggPageLayout, in source: any ByteSource) {
    self.source = source
    self.page = page
  }

  var length: Int? { nil }

  /// Throws `UnusualFile` if the pages do not follow one another.
  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    guard offset >= bytesBefore else { throw UnusualFile() }
    while offset >= bytesBefore + bytesOnPage {
      guard page.endOfFirstPacket == nil else { return 0 }
      try advance(toward: offset)
    }
    let offsetOnPage = offset - bytesBefore
    let restOfPage = bytesOnPage - offsetOnPage
    return try source.read(into: buffer, at: page.bodyStart + offsetOnPage, atMost: restOfPage)
  }

  private var bytesOnPage: Int { (page.endOfFirstPacket ?? page.end) - page.bodyStart }

  /// A tagger cuts a long packet into pages of one size, so where one of them starts can be told.
  private func advance(toward offset: Int) throws {
    guard bytesOnPage > 0 else { throw UnusualFile() }
    let distance = (offset - bytesBefore) / bytesOnPage
    if distance > 1, misses < Self.mostMisses {
      if try move(by: distance) { return }
      misses += 1
    }
    guard try move(by: 1) else { throw UnusualFile() }
  }

  /// False if the page is not where it would be if all those before it were like this one.
  private func move(by distance: Int) throws -> Bool {
    let start = page.start + distance * (page.end - page.start)
    guard let found = try OggPageLayout(in: source, at: start) else { return false }
    let isExpected = found.serial == page.serial && found.number == page.number + distance
    guard isExpected, found.continuesPacket else { return false }
    bytesBefore += distance * bytesOnPage
    page = found
    return true
  }
}
