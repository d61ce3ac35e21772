import SegueCore

/// Cuts what a terminal sends into characters, escape sequences and pastes, however it is split between reads.
/// A sequence is always taken whole, known or not, so that no part of one can pass for a key.
struct InputSplitter {
  enum Piece: Equatable {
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

  private var state: State = .plain
  /// What has come of the present piece, as far as its limit allows.
  private var kept: [UInt8] = []
  private var isEscaped: Bool = false
  private var pieces: [Piece] = []

  /// How long to wait for the rest of an unfinished piece before calling `giveUp`. Nil if there is none.
  var patience: Double? {
    switch state {
    case .plain: return nil
    case .escape: return 0.05
    case .sequence, .string:
      // It may be whole: an Alt key such as Alt-[, or one of the keys that rxvt ends with "$".
      let isRxvtKey =
        state == .sequence && kept.last == UInt8(ascii: "$") && !kept.contains(UInt8(ascii: ";"))
      return kept.count == 1 || isRxvtKey ? 0.3 : 1
    case .oldMouseReport, .escapeInString, .paste: return 1
    }
  }

  /// Gives the pieces that these bytes complete.
  mutating func split(_ bytes: some Sequence<UInt8>) -> [Piece] {
    for byte in bytes { take(byte) }
    return takePieces()
  }

  /// Says that no more is coming, and gives what the unfinished piece then amounts to.
  mutating func giveUp() -> [Piece] {
    switch state {
    case .plain: break
    case .escape:
      let presses = isEscaped ? 2 : 1
      pieces += repeatElement(.character(Unicode.Scalar(Self.escape)), count: presses)
      reset()
    case .sequence where kept.count == 1, .string where kept.count == 1:
      isEscaped = true
      finish(.character(Unicode.Scalar(kept[0])))
    case .sequence, .string, .oldMouseReport: reset()
    case .escapeInString: finish(.string(String(latin1: kept)))
    case .paste: finish(.paste(String(decoding: kept, as: UTF8.self)))
    }
    return takePieces()
  }

  private mutating func take(_ byte: UInt8) {
    switch state {
    case .plain: takePlain(byte)
    case .escape: takeAfterEscape(byte)
    case .sequence: takeInSequence(byte)
    case .oldMouseReport:
      kept.append(byte)
      if kept.count == 5 { finish(.sequence(String(latin1: kept))) }
    case .string: takeInString(byte)
    case .escapeInString:
      // Any escape sequence ends a string. The proper one, ESC \, means nothing else.
      finish(.string(String(latin1: kept)))
      guard byte != UInt8(ascii: "\\") else { return }
      state = .escape
      take(byte)
    case .paste(let closing): takeInPaste(byte, closing: closing)
    }
  }

  private mutating func takePlain(_ byte: UInt8) {
    guard byte != Self.escape else {
      reset()
      state = .escape
      return
    }
    kept = UTF8.isContinuation(byte) ? kept.suffix(3) + [byte] : [byte]
    if let scalar = String(validating: kept, as: UTF8.self)?.unicodeScalars.first {
      finish(.character(scalar))
    }
  }

  private mutating func takeAfterEscape(_ byte: UInt8) {
    if "[O".utf8.contains(byte) {
      state = .sequence
      kept = [byte]
    } else if "]P_^X".utf8.contains(byte) {
      state = .string
      kept = [byte]
    } else {
      // Of two ESCs before a character, the first was the Esc key.
      if isEscaped { pieces.append(.character(Unicode.Scalar(Self.escape))) }
      isEscaped = true
      guard byte != Self.escape else { return }
      state = .plain
      take(byte)
    }
  }

  private mutating func takeInSequence(_ byte: UInt8) {
    guard (0x20...0x7E).contains(byte) else {
      reset()
      return take(byte)
    }
    keep(byte, limit: Limits.escapeSequenceBytes)
    guard byte >= 0x40 else { return }
    switch String(latin1: kept) {
    case "[[": break  // The Linux console's function keys have one more letter.
    case "[M": state = .oldMouseReport
    case "[200~":
      kept = []
      state = .paste(closing: 0)
    case let text: finish(.sequence(text))
    }
  }

  private mutating func takeInString(_ byte: UInt8) {
    if byte == Self.escape {
      state = .escapeInString
    } else if byte == Self.bell, kept.first == UInt8(ascii: "]") {
      finish(.string(String(latin1: kept)))
    } else if Self.cancels.contains(byte) {
      reset()
    } else {
      keep(byte, limit: Limits.escapeSequenceBytes)
    }
  }

  private mutating func takeInPaste(_ byte: UInt8, closing: Int) {
    if byte == Self.pasteEnd[closing] {
      state = .paste(closing: closing + 1)
      if closing + 1 == Self.pasteEnd.count {
        finish(.paste(String(decoding: kept, as: UTF8.self)))
      }
    } else if closing > 0 {
      for text in Self.pasteEnd[..<closing] { keep(text, limit: Limits.pasteBytes) }
      state = .paste(closing: 0)
      take(byte)
    } else {
      keep(byte, limit: Limits.pasteBytes)
    }
  }

  private mutating func keep(_ byte: UInt8, limit: Int) {
    if kept.count < limit { kept.append(byte) }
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
