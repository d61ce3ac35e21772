import CSoxr
import SegueCore

/// Changes the rate of sound, through soxr.
package final class Resampler {
  /// Room is left for this many frames of earlier input, which soxr may have held back.
  private static let heldFrames: Int = 4096

  package let inputRate: Int
  package let outputRate: Int
  private let channels: Int
  private let handle: soxr_t

  package init(from inputRate: Int, to outputRate: Int, channels: Int) throws {
    var error: soxr_error_t?
    let created = soxr_create(
      Double(inputRate), Double(outputRate), UInt32(channels), &error, nil, nil, nil)
    guard let created else { throw Self.failure(error) }
    self.inputRate = inputRate
    self.outputRate = outputRate
    self.channels = channels
    handle = created
  }

  deinit { soxr_delete(handle) }

  package func process(_ sound: Sound) throws -> Sound {
    try resample(sound.samples, frames: sound.frames)
  }

  package func finish() throws -> Sound {
    try resample(nil, frames: 0)
  }

  /// A null input tells soxr that no more will come.
  private func resample(_ input: UnsafePointer<Float>?, frames: Int) throws -> Sound {
    let room = (frames + Self.heldFrames) * outputRate / inputRate
    var output = [Float](repeating: 0, count: room * channels)
    var framesMade = 0
    if let error = soxr_process(handle, input, frames, nil, &output, room, &framesMade) {
      throw Self.failure(error)
    }
    let format = AudioFormat(rate: outputRate, channels: channels)
    return Sound(format: format, samples: Array(output.prefix(framesMade * channels)))
  }

  private static func failure(_ error: soxr_error_t?) -> Failure {
    let cause = error.map { String(cString: $0) } ?? "no reason given"
    return Failure("Its sample rate could not be converted (\(cause))", kind: .unsupported)
  }
}
