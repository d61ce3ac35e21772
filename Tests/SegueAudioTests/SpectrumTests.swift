import Glibc
import SegueMedia
import Testing

@testable import SegueAudio

struct SpectrumTests {
  private func levels(hertz: Float, amplitude: Float, rate: Int = 44_100) -> [Float] {
    let samples = (0..<Spectrum.frames).map { frame in
      amplitude * sinf(2 * .pi * hertz * Float(frame) / Float(rate))
    }
    let sound = Sound(format: AudioFormat(rate: rate, channels: 1), samples: samples)
    return Spectrum.levels(of: sound, bands: 10)
  }

  @Test(arguments: [(hertz: 200, band: 2), (hertz: 1100, band: 5), (hertz: 12_000, band: 9)])
  func aToneRaisesItsOwnBandAndNoDistantOne(hertz: Int, band: Int) {
    let levels = levels(hertz: Float(hertz), amplitude: 0.03)
    #expect(levels.max() == levels[band])
    #expect(levels[band] > 0.5)
    for other in levels.indices where abs(other - band) > 1 {
      #expect(levels[other] == 0)
    }
  }

  @Test func aBarSpansFiftyFourDecibels() {
    let centreOfBin: Float = 50 * 44_100 / 2048
    // The tone is at -40 dB, and the tilt adds 9 dB in the middle band.
    let level = levels(hertz: centreOfBin, amplitude: 0.01)[5]
    #expect(abs(level - 29.0 / 54) < 0.001)
  }

  @Test func bandsAboveHalfTheSampleRateAreEmpty() {
    let levels = levels(hertz: 3900, amplitude: 1, rate: 8000)
    #expect(levels[7] == 1)
    #expect(levels.suffix(2) == [0, 0])
  }

  @Test(arguments: [0, Float.nan, Float.infinity])
  func silenceAndBrokenSamplesShowNothing(amplitude: Float) {
    #expect(levels(hertz: 1000, amplitude: amplitude).allSatisfy { $0 == 0 })
  }
}
