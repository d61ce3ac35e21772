import Glibc
import SegueCore

extension SoundDescription {
  init(of song: SongSound) throws {
    let excerpts = try Excerpts(of: song).all().map(Spectrogram.init)
    let power = excerpts.map(\.meanPower).mean
    let measures = excerpts.map { excerpt in
      var levelled = excerpt
      levelled.level(to: power)
      return SoundMeasures(levelled).all
    }
    guard measures.joined().allSatisfy(\.isFinite) else {
      throw Failure("Some of its samples are not numbers", kind: .unsupported)
    }
    let half = (measures.count + 1) / 2
    self.init(
      firstHalf: Array(measures.prefix(half)).columns.map(\.mean),
      secondHalf: Array(measures.suffix(half)).columns.map(\.mean))
  }
}

/// The timbre, rhythm and tonality of one excerpt, as `SoundDescription.measureCount` numbers.
/// A change here needs a new `AnalysisKind.version`.
private struct SoundMeasures {
  /// How many cepstral coefficients give their mean, their spread and their rate of change.
  private static let meanCount: Int = 20
  private static let spreadCount: Int = 10
  private static let changeCount: Int = 16

  private static let melBandsPerRegister: Int = 8
  /// In thirds of a hertz: swells, beats, their halves and quarters, and flutter.
  private static let pulseRates: [Range<Int>] = [1..<4, 4..<8, 8..<15, 15..<30, 30..<64]
  /// In a spectrogram's bins. From 215 Hz on, each is about an octave.
  private static let octaves: [Range<Int>] = [
    2..<10, 10..<20, 20..<40, 40..<80, 80..<160, 160..<320, 320..<480,
  ]

  /// The cosine transform from mel levels to cepstral coefficients (MFCCs), a row for each.
  private static let cosines: [[Double]] = (0..<meanCount).map { coefficient in
    let bands = Double(Spectrogram.melBandCount)
    let scale = ((coefficient == 0 ? 1 : 2) / bands).squareRoot()
    return (0..<Spectrogram.melBandCount).map { band in
      scale * cos(Double.pi * Double(coefficient) * (Double(band) + 0.5) / bands)
    }
  }

  private let spectrogram: Spectrogram
  private let melLevels: [[Double]]

  init(_ spectrogram: Spectrogram) {
    self.spectrogram = spectrogram
    melLevels = spectrogram.melLevels
  }

  var all: [Double] { timbre + rhythm + tonality }

  private var timbre: [Double] {
    let courses = Self.cosines.map { row in melLevels.map(row.dot) }
    let changes = courses.prefix(Self.changeCount).map { zip($0.dropFirst(), $0).map(-) }
    return courses.map(\.mean)
      + courses.prefix(Self.spreadCount).map(Self.logSpread)
      + changes.map(Self.logSpread)
  }

  /// How strongly each register pulses at each rate.
  private var rhythm: [Double] {
    let transform = FourierTransform(Spectrogram.momentCount)
    let registers = melLevels.map { levels in
      levels.chunks(of: Self.melBandsPerRegister).map { Array($0).mean }
    }
    return registers.columns.flatMap { course in
      let mean = course.mean
      let powers = transform.powers(of: course.map { Float($0 - mean) })
      return Self.pulseRates.map { log(Double(powers[$0].reduce(0, +)) + 1e-4) }
    }
  }

  private var tonality: [Double] {
    let courses = Self.octaves.map(spectrogram.tonality)
    return courses.map { log($0.mean + 0.01) } + courses.map(Self.logSpread)
  }

  private static func logSpread(of course: [Double]) -> Double {
    log(course.spread + 0.01)
  }
}
