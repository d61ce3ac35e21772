import CLibav
import SegueCore

/// The library itself, which is loaded on first use.
enum Libav {
  enum StreamKind {
    case audio, video
  }

  /// Loads what a kind of stream needs, and says what to install if that fails.
  static func loadingProblem(for kind: StreamKind) -> Failure? {
    var missing = segue_av_load_codecs()
    if missing == nil, kind == .video { missing = segue_av_load_scaler() }
    guard let missing else { return nil }
    let message = "This format needs libav. Install the package \(String(cString: missing))."
    return Failure(message, kind: .unreadable)
  }

  /// The surround format that some samples, given as 16-bit words, are really the data of.
  static func bitstreamFormat(of bytes: [UInt8]) -> Container? {
    guard let name = segue_av_recognise(bytes, Int32(bytes.count)) else { return nil }
    return [Container.dts, .spdif].first { $0.demuxer == String(cString: name) }
  }

  /// The failure for one of its error codes.
  static func damage(_ code: Int32) -> Failure {
    let message =
      switch segue_av_fault_of(code) {
      case .damaged: "The file is damaged: its sound cannot be decoded"
      case .cutOff: Failure.cutOff.message
      case .unknownCodec: "Its sound is coded in a way that Segue cannot decode"
      case .tooLarge: "The file is damaged: it states an impossible size"
      }
    return Failure(message, kind: .unsupported)
  }
}
