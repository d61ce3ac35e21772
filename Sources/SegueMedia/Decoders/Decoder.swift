import SegueCore

/// Turns bytes into exactly the samples that were encoded, without any encoder's padding.
package protocol Decoder: AnyObject {
  /// In seconds. Nil while it is not known.
  var duration: Double? { get }

  /// The next piece, or nil at the end. The format may change between pieces.
  func read() throws -> Sound?
  /// Goes to the sample at a time. It is called at most once, before the first `read`.
  func seek(to seconds: Double) throws
}

extension Decoder {
  /// Gives `body` the sound of a span, piece by piece. Nothing may have been read before.
  func forEachPiece(in span: Span, _ body: (Sound) throws -> Void) throws {
    if span.start > 0 { try seek(to: span.start) }
    var secondsLeft = (span.end ?? .infinity) - span.start
    while secondsLeft > 0, var sound = try read() {
      secondsLeft -= sound.seconds
      if secondsLeft < 0 { sound.trimEnd(by: sound.format.frame(at: -secondsLeft)) }
      try body(sound)
    }
  }
}

package enum Decoders {
  /// Chooses the decoder by what the bytes are, whatever their file is called. One that need not
  /// seek exactly may spare itself reading all that it passes.
  package static func open(_ source: any ByteSource, seeksExactly: Bool = true) throws
    -> any Decoder
  {
    let container = try Container.identify(source).container
    if container == .mp3 { return try MP3Decoder(source, seeksExactly: seeksExactly) }
    let sound = try withoutTrailingTags(withoutPictures(source, container), container)
    let decoder = try LibavDecoder(sound, container: container)
    return BitstreamDecoder(decoder) ?? decoder
  }

  /// Why formats other than MP3 cannot be played, if they cannot.
  package static var problem: Failure? { Libav.loadingProblem(for: .video) }

  /// libav would fetch a file's covers before its first sound.
  private static func withoutPictures(
    _ source: any ByteSource,
    _ container: Container
  ) throws -> any ByteSource {
    guard source is FileSource else { return source }
    guard [.vorbis, .opus].contains(container) else {
      return BlankedSource(source, blanks: try PictureRanges.all(in: source))
    }
    // Zeros would not match an Ogg page's checksum.
    let pages = try OggComments.innerPages(in: source, container: container)
    return pages.map { SplicedSource(source, without: $0) } ?? source
  }

  /// After some formats, libav would take an ID3v1 tag for more sound.
  private static func withoutTrailingTags(
    _ source: any ByteSource,
    _ container: Container
  ) throws -> any ByteSource {
    let isMisread = [.ape, .wavpack, .musepack].contains(container)
    guard isMisread, source.length != nil else { return source }
    return ShortenedSource(source, to: try ID3Reader.audioEnd(of: source).offset)
  }
}
