import SegueCore

/// Sound that is ready to be decoded.
package struct OpenSound {
  package let decoder: any Decoder
  /// Gives nil unless it is a broadcast.
  package let broadcast: () -> Broadcast?

  package init(_ source: any ByteSource) throws {
    decoder = try Decoders.open(source)
    broadcast = { source.broadcast }
  }

  init(_ stream: HLSDecoder) {
    decoder = stream
    broadcast = { stream.broadcast }
  }
}
