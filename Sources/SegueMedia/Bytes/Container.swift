import SegueCore

/// What kind of file something is, judged by its content.
package enum Container: String, Sendable {
  case mp3, flac, vorbis, opus, oggFlac, speex, mp4, wav, aiff, ape, wavpack, musepack, asf
  /// Surround formats that are found inside the samples of other files: bare DTS, and anything
  /// packed for S/PDIF.
  case dts, spdif
  /// Left to libav to recognise.
  case other

  /// The extensions that a scan looks at. Files with others are imported only when they are named.
  package static let audioExtensions: Set<String> = [
    "mp3", "mp2", "mpga", "flac", "ogg", "oga", "opus", "spx", "m4a", "m4b", "aac", "alac", "wav",
    "wave", "w64", "aif",
    "aiff", "aifc", "ape", "wv", "mpc", "wma", "mka", "tta", "tak", "dsf", "dff", "ac3", "eac3",
    "dts", "caf", "au",
    "amr",
    "weba", "shn",
  ]

  /// The kind, and where the file proper starts after any ID3v2 tags. Throws for what is plainly
  /// not audio.
  static func identify(_ source: any ByteSource) throws -> (container: Container, start: Int) {
    var start = 0
    var head = try source.bytes(64, at: 0)
    guard !head.isEmpty else { throw Failure("The file is empty", kind: .unsupported) }
    while let size = ID3Reader.tagSize(header: head) {
      start += size
      head = try source.bytes(64, at: start)
      guard !head.isEmpty else {
        throw Failure("The file is cut off: it has tags but no sound", kind: .unsupported)
      }
    }
    if let known = byMagic(head) { return (known, start) }
    let opening = head.drop { [0x20, 0x09, 0x0A, 0x0D, 0xEF, 0xBB, 0xBF].contains($0) }
    if opening.first == UInt8(ascii: "<"), !head.contains(0),
      String(validating: opening.prefix(12), as: UTF8.self) != nil
    {
      throw Failure("It is a web page, not audio", kind: .unsupported)
    }
    // These hold MPEG frames inside a container of their own.
    let isWrapped =
      head.has("RIFF") || head.has("FLV") || head.starts(with: [0x1A, 0x45, 0xDF, 0xA3])
      || head.starts(with: [0, 0, 1, 0xBA])
    if !isWrapped, let first = try MPEGFrame.first(in: source, from: start) {
      return (.mp3, first.offset)
    }
    return (.other, start)
  }

  private static func byMagic(_ head: [UInt8]) -> Container? {
    if head.has("fLaC") { return .flac }
    if head.has("OggS") {
      let packet = head.dropFirst(27 + Int(head[safe: 26] ?? 0))
      return packet.has("OpusHead")
        ? .opus
        : packet.has("vorbis", at: 1)
          ? .vorbis : packet.has("FLAC", at: 1) ? .oggFlac : packet.has("Speex") ? .speex : .other
    }
    if head.has("ftyp", at: 4) { return .mp4 }
    if head.has("RIFF"), head.has("WAVE", at: 8) { return .wav }
    if head.has("FORM"), head.has("AIF", at: 8) { return .aiff }
    if head.has("MAC ") { return .ape }
    if head.has("wvpk") { return .wavpack }
    if head.has("MPCK") || head.has("MP+") { return .musepack }
    return head.starts(with: [0x30, 0x26, 0xB2, 0x75]) ? .asf : nil
  }

  var mayHoldVideo: Bool { [.mp4, .asf, .other].contains(self) }

  /// libav's name for it, which saves libav from probing.
  var demuxer: String? {
    switch self {
    case .flac, .wav, .aiff, .mp4, .dts, .spdif: rawValue
    case .vorbis, .opus, .oggFlac, .speex: "ogg"
    default: nil
    }
  }
}
