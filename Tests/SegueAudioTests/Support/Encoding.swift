import Foundation
import Testing

/// Has ffmpeg write stereo noise, in the format that the path's extension names.
func encodeNoise(seconds: Int, to path: String) throws {
  let ffmpeg = Process()
  ffmpeg.executableURL = URL(fileURLWithPath: "/usr/bin/env")
  let noise = "anoisesrc=duration=\(seconds):amplitude=0.3:seed=1"
  ffmpeg.arguments = [
    "ffmpeg", "-nostdin", "-v", "error", "-f", "lavfi", "-i", noise, "-ac", "2", path,
  ]
  try ffmpeg.run()
  ffmpeg.waitUntilExit()
  try #require(ffmpeg.terminationStatus == 0)
}
