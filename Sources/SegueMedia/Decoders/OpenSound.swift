import SegueCore

/// Sound that is ready to be decoded.
package struct OpenSound {
  package let decoder: any Decoder
  /// Gives nil unless it is a broadcast.
  package let broadcast: () -> Broadcast?

  package init(_ source: any ByteSource) throws {
    let opened = try Decoders.open(source)
    decoder = opened
    broadcast = {
      guard var broadcast = source.broadcast else { return nil }
      broadcast.title = broadcast.title ?? (opened as? LibavDecoder)?.titleInStream
      return broadcast
    }
  }

  init(_ stream: HLSDecoder) {
    decoder = stream
    broadcast = { stream.broadcast }
  }
}
