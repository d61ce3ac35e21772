import SegueCore

/// Measures an Ogg file that is several streams end to end, as a recording of a broadcast is. Its
/// last page tells only how long the last of them is.
enum OggChain {
  /// One of the streams.
  private struct Link {
    let rate: Int
    /// How many samples at its start are not played.
    let skipped: Int
    var samples: Int = 0

    /// Nil unless the packet starts a stream of sound.
    init?(firstPacket packet: ArraySlice<UInt8>) {
      skipped = packet.has("OpusHead") ? packet.part(10, 2).littleEndian : 0
      if packet.has("OpusHead") {
        rate = 48_000
      } else if packet.has("vorbis", at: 1) {
        rate = packet.part(12, 4).littleEndian
      } else if packet.has("FLAC", at: 1) {
        rate = packet.part(27, 3).bigEndian >> 4
      } else if packet.has("Speex") {
        rate = packet.part(36, 4).littleEndian
      } else {
        return nil
      }
      guard rate > 0 else { return nil }
    }

    var seconds: Double { Double(max(0, samples - skipped)) / Double(rate) }
  }

  /// Enough for a page's header and the start of its first packet.
  private static let headSize: Int = 384

  /// Nil for a file that ends with the stream that it starts with.
  static func duration(of source: any ByteSource, in extent: Range<Int>) throws -> Double? {
    let tail = try source.lastBytes(OggPageLayout.largestSize, of: extent)
    let first = OggPageLayout(in: try source.bytes(headSize, at: extent.lowerBound), at: 0)
    guard let last = OggPageLayout.last(in: tail), last.serial != first.serial else { return nil }

    var links: [Link] = []
    var serial: Int?
    var offset = extent.lowerBound
    while case let head = try source.bytes(headSize, at: offset), head.has("OggS") {
      let page = OggPageLayout(in: head, at: 0)
      if page.startsStream, let link = Link(firstPacket: head.dropFirst(page.bodyStart)) {
        links.append(link)
        serial = page.serial
      } else if page.serial == serial, page.endsSound {
        links[links.count - 1].samples = page.granule
      }
      offset += page.end
    }
    let seconds = links.map(\.seconds).reduce(0, +)
    return links.count > 1 && seconds < Limits.seconds ? seconds : nil
  }
}
