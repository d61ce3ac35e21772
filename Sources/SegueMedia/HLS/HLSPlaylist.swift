import SegueCore

/// A playlist of HTTP Live Streaming, as in RFC 8216: the variants of a stream, or the segments of
/// one of them.
struct HLSPlaylist: Equatable, Sendable {
  /// A file, or some of it.
  struct Resource: Equatable, Sendable {
    /// It may be relative to the playlist.
    var reference: String
    var range: Range<Int>?
  }

  struct Segment: Equatable, Sendable {
    var resource: Resource
    /// It keeps this in every later playlist.
    var number: Int
    var seconds: Double
    var title: String?
    /// What must be read before it, as for fragments of MP4.
    var header: Resource?
    /// Whether its format or clock may differ from those of the segment before.
    var followsBreak: Bool
  }

  /// The best for listening first.
  var variants: [String] = []
  var segments: [Segment] = []
  /// Whether no more segments will be added.
  var isFinished: Bool = false
  /// How long a segment is at most, and so how often a live playlist changes.
  var targetSeconds: Double = 10

  var duration: Double? { isFinished ? segments.map(\.seconds).reduce(0, +) : nil }

  /// A list of stations may have other tags of HLS, but none of these.
  static func isOne(_ bytes: [UInt8]) -> Bool {
    let tags: [StaticString] = ["#EXT-X-TARGETDURATION", "#EXT-X-MEDIA", "#EXT-X-STREAM-INF"]
    return bytes.indices.contains { offset in
      bytes[offset] == UInt8(ascii: "#") && tags.contains { bytes.has($0, at: offset) }
    }
  }
}
