import SegueCore

/// Measures an Ogg file that is several streams end to end, as a recording of a broadcast is. Its
/// last page tells only how long the last of them is.
enum OggChain {
  /// One of the streams.
  private struct Link {
    let header: OggHeader
    let serial: Int
    var samples: Int = 0

    var seconds: Double { Double(samples) / Double(header.sampleRate) }
  }

  /// Nil for a file that ends with the stream that it starts with.
  static func duration(of source: any ByteSource, in extent: Range<Int>) throws -> Double? {
    var next = try OggPageLayout(in: source, at: extent.lowerBound)
    let last = try OggPageLayout.last(in: source, extent)
    guard let last, last.serial != next?.serial else { return nil }

    var links: [Link] = []
    while let page = next {
      if let header = try OggHeader(on: page, in: source) {
        links.append(Link(header: header, serial: page.serial))
      } else if let link = links.last, page.serial == link.serial, page.endsSound {
        links[links.count - 1].samples = link.header.samples(through: page)
      }
      next = try OggPageLayout(in: source, at: page.end)
    }
    let seconds = links.map(\.seconds).reduce(0, +)
    return links.count > 1 && seconds < Limits.seconds ? seconds : nil
  }
}
