import Glibc
import SegueCore

extension GainMode {
  /// The factor for every sample of a song. Where the wanted kind of gain is not stated, the other
  /// is used.
  func factor(for loudness: Loudness, isAmongItsAlbum: Bool) -> Float {
    let track = Self.factor(decibels: loudness.trackGain, peak: loudness.trackPeak)
    let albumPeak = loudness.albumPeak ?? loudness.trackPeak
    let album = Self.factor(decibels: loudness.albumGain, peak: albumPeak)
    switch self {
    case .off: return 1
    case .track: return track ?? album ?? 1
    case .album: return album ?? track ?? 1
    case .auto:
      let mode: GainMode = isAmongItsAlbum ? .album : .track
      return mode.factor(for: loudness, isAmongItsAlbum: isAmongItsAlbum)
    }
  }

  /// Never more than the peak allows. A song that states no peak may reach full scale.
  private static func factor(decibels: Double?, peak: Double?) -> Float? {
    guard let decibels else { return nil }
    let wanted = pow(10, decibels / 20)
    let headroom = 1 / (peak ?? 1)
    return Float(min(wanted, headroom))
  }
}
