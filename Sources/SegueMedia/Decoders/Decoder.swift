import SegueCore

package struct AudioFormat: Equatable, Sendable {
  package var rate: Int
  package var channels: Int
  /// A bit for each speaker, in the order of WAVE files; 0 for mono, stereo or unknown.
  package var layout: UInt64

  package init(rate: Int, channels: Int, layout: UInt64 = 0) {
    self.rate = rate
    self.channels = channels
    self.layout = channels > 2 ? layout : 0
  }
}

/// Interleaved samples, where 1 is full scale. Floats hold 16-bit and 24-bit samples exactly.
package struct Sound: Sendable {
  package var format: AudioFormat
  package var samples: [Float]

  package init(format: AudioFormat, samples: [Float]) {
    self.format = format
    self.samples = samples
  }

  package var frames: Int { samples.count / format.channels }
  package var seconds: Double { Double(frames) / Double(format.rate) }
}

/// Turns bytes into exactly the samples that were encoded, without any encoder's padding.
package protocol Decoder: AnyObject {
  var duration: Double? { get }

  /// The next piece, or nil at the end. The format may change between pieces.
  func read() throws -> Sound?
  /// Goes to the sample at a time. It is called at most once, before the first `read`.
  func seek(to seconds: Double) throws
}

package enum Decoders {
  package static func open(_ source: any ByteSource) throws -> any Decoder {
    let container = try Container.identify(source).container
    if container == .mp3 { return try MP3Decoder(source) }
    // libav would take an ID3v1 tag after these for more sound.
    let hasTrailingTags = [.ape, .wavpack, .musepack].contains(container) && source.length != nil
    let sound =
      hasTrailingTags
      ? try ShortenedSource(source, to: ID3Reader.audioEnd(of: source).offset) : source
    let decoder = try LibavDecoder(sound, container: container)
    return BitstreamDecoder(decoder) ?? decoder
  }

  /// Why formats other than MP3 cannot be played, if they cannot.
  package static var problem: Failure? { LibavInput.missingLibrary(forVideo: true) }
}
