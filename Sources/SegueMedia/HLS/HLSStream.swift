import SegueCore

/// The playlist of segments that a stream plays from, and where that is.
struct HLSStream: Sendable {
  /// A live stream is joined at least this many segments and seconds before its end.
  private static let segmentsInHand: Int = 3
  private static let secondsInHand: Double = 6

  let address: WebAddress
  let playlist: HLSPlaylist

  init(_ fetched: WebPlaylist) throws {
    address = fetched.address
    playlist = try HLSParser.parse(fetched.bytes)
  }

  /// The address of one of its entries.
  func address(of reference: String) throws -> WebAddress {
    guard let resolved = try address.resolving(Array(reference.utf8)) else {
      let shown = Location(bytes: Array(reference.utf8))
      throw Failure("Refused, as it is not http or https: \(shown)", kind: .unsupported)
    }
    return resolved
  }

  /// The number of the segment at which a listener joins a live stream.
  var numberToJoinAt: Int {
    var seconds = 0.0
    for (count, segment) in zip(1..., playlist.segments.reversed()) {
      seconds += segment.seconds
      if count >= Self.segmentsInHand, seconds >= Self.secondsInHand { return segment.number }
    }
    return playlist.segments.first?.number ?? 0
  }

  /// The segment that a time lies in, and when it starts. Nil past the end.
  func segment(at time: Double) -> (number: Int, start: Double)? {
    var start = 0.0
    for segment in playlist.segments {
      if time < start + segment.seconds { return (segment.number, start) }
      start += segment.seconds
    }
    return nil
  }
}
