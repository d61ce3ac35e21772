import SegueCore

/// What kind of file something is, judged by its content.
package enum Container: String, Sendable {
  case mp3, flac, vorbis, opus, oggFlac, speex, mp4, wav, aiff, ape, wavpack, musepack, asf
  /// Surround formats that are found inside the samples of other files: bare DTS, and anything that
  /// is packed for S/PDIF.
  case dts, spdif
  /// Left to libav to recognise.
  case other

  /// The extensions that a scan looks at. Files with others are imported only when they are named.
  package static let audioExtensions: Set<String> = [
    "aac", "ac3", "aif", "aifc", "aiff", "alac", "amr", "ape", "au", "caf", "dff", "dsf", "dts",
    "eac3", "flac", "m4a", "m4b", "mka", "mp2", "mp3", "mp4", "mpc", "mpga", "oga", "ogg", "opus",
    "shn", "spx", "tak", "tta", "w64", "wav", "wave", "weba", "wma", "wv",
  ]

  var isOgg: Bool { [.vorbis, .opus, .oggFlac, .speex].contains(self) }
  var mayHoldVideo: Bool { [.mp4, .asf, .other].contains(self) }

  /// libav's name for it, where that is to save libav from probing.
  var demuxer: String? {
    switch self {
    case .flac, .wav, .aiff, .mp4, .dts, .spdif: rawValue
    case .vorbis, .opus, .oggFlac, .speex: "ogg"
    case .mp3, .ape, .wavpack, .musepack, .asf, .other: nil
    }
  }
}

// MARK: - Identifying

extension Container {
  /// Enough of a file's start to tell what it is.
  private static let headSize: Int = 64
  private static let asfMagic: [UInt8] = [0x30, 0x26, 0xB2, 0x75]
  private static let matroskaMagic: [UInt8] = [0x1A, 0x45, 0xDF, 0xA3]
  private static let programStreamMagic: [UInt8] = [0x00, 0x00, 0x01, 0xBA]
  /// White space, and the bytes of a byte order mark.
  private static let pagePreamble: [UInt8] = Array(" \t\n\r\u{FEFF}".utf8)

  /// The kind, and where the file proper starts after any ID3v2 tags. Throws for what is plainly
  /// not audio.
  static func identify(_ source: any ByteSource) throws -> (container: Container, start: Int) {
    var start = 0
    var head = try source.bytes(headSize, at: start)
    guard !head.isEmpty else { throw Failure("The file is empty", kind: .unsupported) }
    while let header = ID3v2Header(head) {
      start += header.tagSize
      head = try source.bytes(headSize, at: start)
    }
    guard !head.isEmpty else {
      throw Failure("The file is cut off: it has tags but no sound", kind: .unsupported)
    }
    if let container = byMagic(head) { return (container, start) }
    if isWebPage(head) { throw Failure("It is a web page, not audio", kind: .unsupported) }
    if !mayWrapMPEGFrames(head), let offset = try MPEGFrame.firstOffset(in: source, from: start) {
      return (.mp3, offset)
    }
    return (.other, start)
  }

  private static func byMagic(_ head: [UInt8]) -> Container? {
    if head.has("fLaC") { return .flac }
    if head.has("OggS") { return byFirstOggPacket(head) }
    if head.has("ftyp", at: 4) { return .mp4 }
    if head.has("RIFF"), head.has("WAVE", at: 8) { return .wav }
    if head.has("FORM"), head.has("AIF", at: 8) { return .aiff }
    if head.has("MAC ") { return .ape }
    if head.has("wvpk") { return .wavpack }
    if head.has("MPCK") || head.has("MP+") { return .musepack }
    if head.starts(with: asfMagic) { return .asf }
    return nil
  }

  private static func byFirstOggPacket(_ head: [UInt8]) -> Container {
    let packet = head.dropFirst(OggPageLayout(in: head, at: 0).bodyStart)
    if packet.has("OpusHead") { return .opus }
    if packet.has("vorbis", at: 1) { return .vorbis }
    if packet.has("FLAC", at: 1) { return .oggFlac }
    if packet.has("Speex") { return .speex }
    return .other
  }

  private static func isWebPage(_ head: [UInt8]) -> Bool {
    let opening = head.drop(while: pagePreamble.contains).prefix(12)
    guard opening.first == UInt8(ascii: "<") else { return false }
    return !head.contains(0) && String(validating: opening, as: UTF8.self) != nil
  }

  /// Whether MPEG frames, if there are any, would lie inside a container of another kind.
  private static func mayWrapMPEGFrames(_ head: [UInt8]) -> Bool {
    if head.has("RIFF") || head.has("FLV") { return true }
    return head.starts(with: matroskaMagic) || head.starts(with: programStreamMagic)
  }
}
