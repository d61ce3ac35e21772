import CKissFFT
import Glibc

/// A windowed transform of real samples, through KISS FFT.
///
/// libav has one too, but a listener to MP3s would load it for this alone: libavutil takes 1.3 MB
/// and all of libav 22 MB, where this library takes 0.3 MB.
package final class FourierTransform {
  private let plan: kiss_fftr_cfg
  /// A Hann window, scaled so that a sine at full scale has a power of 1.
  private let window: [Float]

  /// The size must be even.
  package init(_ size: Int) {
    let isInverse: Int32 = 0
    plan = kiss_fftr_alloc(Int32(size), isInverse, nil, nil)
    window = (0..<size).map { index in
      let angle = 2 * Float.pi * Float(index) / Float(size)
      return (1 - cosf(angle)) * 2 / Float(size)
    }
  }

  deinit { free(UnsafeMutableRawPointer(plan)) }

  /// The power in each bin below half the sample rate.
  package func powers(of samples: [Float]) -> [Float] {
    precondition(samples.count == window.count)
    let windowed = window.indices.map { samples[$0] * window[$0] }
    var bins = [kiss_fft_cpx](repeating: kiss_fft_cpx(), count: window.count / 2 + 1)
    kiss_fftr(plan, windowed, &bins)
    return bins.dropLast().map { $0.r * $0.r + $0.i * $0.i }
  }
}
