import SegueCore

/// What an encoder states of a whole MP3, in a first frame that has no sound: a Xing, Info or VBRI
/// header.
struct MPEGSummary {
  /// Offsets in a frame with Fraunhofer's header.
  private enum VBRI {
    static let name: Int = 36
    static let byteCount: Range<Int> = 46..<50
    static let frameCount: Range<Int> = 50..<54
  }

  /// The bits of Xing's flags that say which fields follow them. The fields come in this order.
  private enum XingFlag {
    static let frameCount: Int = 0
    static let byteCount: Int = 1
    static let seekTable: Int = 2
    static let quality: Int = 3
  }

  private static let xingFieldSize: Int = 4
  private static let seekTableSize: Int = 100
  /// In the note that LAME and libav add after Xing's fields: 12 bits of delay and 12 of padding.
  private static let silenceField: Range<Int> = 21..<24

  /// Without the silence that the encoder added.
  let samples: Int
  /// The size of all the frames.
  let byteCount: Int?

  /// `bytes` start with the frame. Nil if that is an ordinary one.
  init?(in frame: MPEGFrame, bytes: [UInt8]) {
    if bytes.has("VBRI", at: VBRI.name) {
      samples = bytes.number(in: VBRI.frameCount) * frame.samples
      byteCount = bytes.number(in: VBRI.byteCount)
      return
    }

    var rest = bytes.dropFirst(MPEGFrame.headerSize + Self.sideInformationSize(of: frame))
    func take(_ count: Int) -> ArraySlice<UInt8> {
      defer { rest = rest.dropFirst(count) }
      return rest.prefix(count)
    }
    let name = take(Self.xingFieldSize)
    guard name.has("Xing") || name.has("Info") else { return nil }
    let flags = take(Self.xingFieldSize).bigEndian
    guard flags.hasBit(XingFlag.frameCount) else { return nil }
    let frameCount = take(Self.xingFieldSize).bigEndian
    guard frameCount > 0 else { return nil }
    byteCount = flags.hasBit(XingFlag.byteCount) ? take(Self.xingFieldSize).bigEndian : nil
    if flags.hasBit(XingFlag.seekTable) { _ = take(Self.seekTableSize) }
    if flags.hasBit(XingFlag.quality) { _ = take(Self.xingFieldSize) }
    samples = frameCount * frame.samples - Self.addedSilence(inNote: rest)
  }

  private static func sideInformationSize(of frame: MPEGFrame) -> Int {
    let isMono = frame.channels == 1
    switch frame.version {
    case .one: return isMono ? 17 : 32
    case .two, .twoAndAHalf: return isMono ? 9 : 17
    }
  }

  /// The note starts with the encoder's name: LAME, Lavc or Lavf.
  private static func addedSilence(inNote note: ArraySlice<UInt8>) -> Int {
    guard note.has("L") else { return 0 }
    let silence = note.number(in: silenceField)
    let delay = silence.bits(12...23)
    let padding = silence.bits(0...11)
    return delay + padding
  }
}
