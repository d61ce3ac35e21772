import SegueCore

/// Cuts what a terminal sends into characters, escape sequences and pastes, however it is split
/// between reads.
///
/// A sequence is always taken whole, known or not, so that no part of one can pass for a key.
struct InputSplitter {
  enum Piece: Equatable, Sendable {
    /// A character or a control code.
    case character(Unicode.Scalar)
    /// A CSI or SS3 sequence without its ESC, such as `[1;3A` or `Oq`.
    case sequence(String)
    /// An OSC, DCS, APC, PM or SOS string without its ESC and its end, such as `]11;rgb:0/0/0`.
    case string(String)
    case paste(String)
    /// It came after an ESC of its own, which is how terminals send Alt.
    indirect case escaped(Piece)
  }

  private enum State: Equatable {
    case plain
    case escape
    case sequence
    /// The three raw bytes that follow `ESC [ M`.
    case oldMouseReport
    case string
    case escapeInString
    /// With the count of bytes of the closing mark that have come.
    case paste(closing: Int)
  }

  private static let escape: UInt8 = 0x1B
  private static let bell: UInt8 = 0x07
  /// CAN and SUB cancel a string. So does Ctrl-C, for a listener who began one by accident.
  private static let cancels: [UInt8] = [0x18, 0x1A, 0x03]
  private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)
  private static let escapeKey: Piece = .character(Unicode.Scalar(escape))
  /// The bytes that, after an ESC, begin a sequence or a string.
  private static let sequenceOpeners: [UInt8] = Array("[O".utf8)
  private static let stringOpeners: [UInt8] = Array("]P_^X".utf8)
  /// The bytes that a sequence is made of, and those among them that end it.
  private static let sequenceBytes: ClosedRange<UInt8> = 0x20...0x7E
  private static let finalBytes: ClosedRange<UInt8> = 0x40...0x7E
  /// `[M` and three more.
  private static let oldMouseReportBytes: Int = 5
  private static let longestCharacterBytes: Int = 4

  /// How long to wait after a lone ESC, after what may be a whole key, and in mid-sequence.
  private static let escapeKeySeconds: Double = 0.05
  private static let possibleKeySeconds: Double = 0.3
  private static let unfinishedSeconds: Double = 1

  private var state: State = .plain
  /// What has come of the present piece, as far as its limit allows.
  private var kept: [UInt8] = []
  /// Whether an ESC of its own came before the present piece.
  private var isEscaped: Bool = false
  private var pieces: [Piece] = []

  /// The seconds to wait for the rest of an unfinished piece before calling `giveUp`. Nil if there
  /// is no such piece.
  var patience: Double? {
    switch state {
    case .plain: nil
    case .escape: Self.escapeKeySeconds
    case .sequence, .string:
      mayBeAltKey || mayBeRxvtKey ? Self.possibleKeySeconds : Self.unfinishedSeconds
    case .oldMouseReport, .escapeInString, .paste: Self.unfinishedSeconds
    }
  }

  /// A key such as Alt-[ looks like the start of a sequence or a string.
  private var mayBeAltKey: Bool { kept.count == 1 }

  /// rxvt ends some keys with "$", which does not end a sequence.
  private var mayBeRxvtKey: Bool {
    let hasOneParameter = !kept.contains(UInt8(ascii: ";"))
    return state == .sequence && hasOneParameter && kept.last == UInt8(ascii: "$")
  }

  /// Gives the pieces that these bytes complete.
  mutating func split(_ bytes: some Sequence<UInt8>) -> [Piece] {
    for byte in bytes {
      take(byte)
    }
    return takePieces()
  }

  /// Says that no more is coming, and gives what the unfinished piece then amounts to.
  mutating func giveUp() -> [Piece] {
    switch state {
    case .plain:
      break
    case .escape:
      let presses = isEscaped ? 2 : 1
      pieces += repeatElement(Self.escapeKey, count: presses)
      reset()
    case .sequence where mayBeAltKey, .string where mayBeAltKey:
      isEscaped = true
      finish(.character(Unicode.Scalar(kept[0])))
    case .sequence, .string, .oldMouseReport:
      reset()
    case .escapeInString:
      finishString()
    case .paste:
      finishPaste()
    }
    return takePieces()
  }

  private mutating func take(_ byte: UInt8) {
    switch state {
    case .plain: takePlain(byte)
    case .escape: takeAfterEscape(byte)
    case .sequence: takeInSequence(byte)
    case .oldMouseReport: takeInOldMouseReport(byte)
    case .string: takeInString(byte)
    case .escapeInString: takeAfterEscapeInString(byte)
    case .paste(let closing): takeInPaste(byte, closing: closing)
    }
  }

  private mutating func takePlain(_ byte: UInt8) {
    guard byte != Self.escape else {
      reset()
      state = .escape
      return
    }
    let startOfCharacter = kept.suffix(Self.longestCharacterBytes - 1)
    kept = UTF8.isContinuation(byte) ? startOfCharacter + [byte] : [byte]
    if let scalar = String(validating: kept, as: UTF8.self)?.unicodeScalars.first {
      finish(.character(scalar))
    }
  }

  private mutating func takeAfterEscape(_ byte: UInt8) {
    if Self.sequenceOpeners.contains(byte) {
      state = .sequence
      kept = [byte]
    } else if Self.stringOpeners.contains(byte) {
      state = .string
      kept = [byte]
    } else {
      // Of two ESCs before a character, the first was the Esc key.
      if isEscaped { pieces.append(Self.escapeKey) }
      isEscaped = true
      guard byte != Self.escape else { return }
      state = .plain
      take(byte)
    }
  }

  private mutating func takeInSequence(_ byte: UInt8) {
    guard Self.sequenceBytes.contains(byte) else {
      reset()
      return take(byte)
    }
    keep(byte, limit: Limits.escapeSequenceBytes)
    guard Self.finalBytes.contains(byte) else { return }
    switch String(latin1: kept) {
    case "[[":
      // The Linux console's function keys have one more letter.
      break
    case "[M":
      state = .oldMouseReport
    case "[200~":
      kept = []
      state = .paste(closing: 0)
    case let text:
      finish(.sequence(text))
    }
  }

  private mutating func takeInOldMouseReport(_ byte: UInt8) {
    kept.append(byte)
    if kept.count == Self.oldMouseReportBytes { finish(.sequence(String(latin1: kept))) }
  }

  private mutating func takeInString(_ byte: UInt8) {
    let isOSC = kept.first == UInt8(ascii: "]")
    if byte == Self.escape {
      state = .escapeInString
    } else if byte == Self.bell, isOSC {
      finishString()
    } else if Self.cancels.contains(byte) {
      reset()
    } else {
      keep(byte, limit: Limits.escapeSequenceBytes)
    }
  }

  /// Any escape sequence ends a string. The proper one, ESC \, means nothing else.
  private mutating func takeAfterEscapeInString(_ byte: UInt8) {
    finishString()
    guard byte != UInt8(ascii: "\\") else { return }
    state = .escape
    take(byte)
  }

  private mutating func takeInPaste(_ byte: UInt8, closing: Int) {
    if byte == Self.pasteEnd[closing] {
      state = .paste(closing: closing + 1)
      if closing + 1 == Self.pasteEnd.count { finishPaste() }
    } else if closing > 0 {
      // What began like the closing mark was part of the text.
      for pasted in Self.pasteEnd[..<closing] {
        keep(pasted, limit: Limits.pasteBytes)
      }
      state = .paste(closing: 0)
      take(byte)
    } else {
      keep(byte, limit: Limits.pasteBytes)
    }
  }

  private mutating func keep(_ byte: UInt8, limit: Int) {
    if kept.count < limit { kept.append(byte) }
  }

  private mutating func finishString() {
    finish(.string(String(latin1: kept)))
  }

  private mutating func finishPaste() {
    finish(.paste(String(decoding: kept, as: UTF8.self)))
  }

  private mutating func finish(_ piece: Piece) {
    pieces.append(isEscaped ? .escaped(piece) : piece)
    reset()
  }

  private mutating func reset() {
    state = .plain
    kept = []
    isEscaped = false
  }

  private mutating func takePieces() -> [Piece] {
    defer { pieces = [] }
    return pieces
  }
}
