import SegueCore

/// One picture of a video.
public struct VideoFrame: Sendable {
  /// The seconds into the video at which it is due.
  public let time: Double
  public let width: Int
  public let height: Int
  /// Red, green, blue and alpha bytes, row by row, with no padding.
  public let pixels: [UInt8]

  init(_ picture: Picture, time: Double) {
    self.time = time
    width = picture.width
    height = picture.height
    pixels = picture.pixels
  }
}
