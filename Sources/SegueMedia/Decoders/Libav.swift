import CLibav
import SegueCore

/// The library itself, which is loaded on first use.
enum Libav {
  enum StreamKind {
    case audio, video
  }

  private static let longestErrorText: Int = 200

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
    var buffer = [CChar](repeating: 0, count: longestErrorText)
    segue_av_describe(code, &buffer, buffer.count)
    let text = buffer.prefix { $0 != 0 }.withUnsafeBytes { String(decoding: $0, as: UTF8.self) }
    return Failure("The file is damaged (\(text))", kind: .unsupported)
  }
}
