import CPicture
import Glibc
import SegueCore

extension Picture {
  /// Decodes JPEG or PNG, and other formats through libav.
  package init(decoding bytes: [UInt8]) throws {
    guard bytes.count <= Limits.pictureBytes else {
      throw Failure(
        "The picture is larger than the limit of \(Limits.pictureBytes >> 20) MiB",
        kind: .unsupported)
    }
    var (width, height) = (Int32(0), Int32(0))
    if let pixels = segue_decode_picture(
      bytes, bytes.count, Int64(Limits.picturePixels), &width, &height)
    {
      self.init(taking: pixels, width: width, height: height)
    } else if Int(width) * Int(height) > Limits.picturePixels {
      throw Failure(
        "The picture is \(width)×\(height), above the limit of \(Limits.picturePixels / 1_000_000) megapixels",
        kind: .unsupported)
    } else {
      guard
        let other = try? LibavInput(MemorySource(bytes), container: .other, video: true).frame(
          at: 0)
      else {
        throw Failure("The picture is damaged", kind: .unsupported)
      }
      self = other
    }
  }

  init(taking pixels: UnsafeMutablePointer<UInt8>, width: Int32, height: Int32) {
    defer { free(pixels) }
    self.init(
      width: Int(width), height: Int(height),
      pixels: Array(UnsafeBufferPointer(start: pixels, count: Int(width) * Int(height) * 4)))
  }

  package func png() throws -> [UInt8] {
    var size = 0
    guard let bytes = segue_encode_png(pixels, Int32(width), Int32(height), &size) else {
      throw Failure("The picture could not be encoded")
    }
    defer { free(bytes) }
    return Array(UnsafeBufferPointer(start: bytes, count: size))
  }

  /// The picture with neither side longer than `side`, each pixel the mean of those that it
  /// replaces.
  func shrunk(to side: Int) -> Picture {
    let step = (max(width, height) + side - 1) / side
    guard step > 1 else { return self }
    let (columns, rows) = (max(1, width / step), max(1, height / step))
    var small: [UInt8] = []
    for cell in 0..<(rows * columns) {
      let (left, top) = (cell % columns * step, cell / columns * step)
      var (sum, count) = (SIMD4<Int>(), 0)
      for y in top..<min(height, top + step) {
        for x in left..<min(width, left + step) {
          let index = (y * width + x) * 4
          sum &+= SIMD4(
            Int(pixels[index]), Int(pixels[index + 1]), Int(pixels[index + 2]),
            Int(pixels[index + 3]))
          count += 1
        }
      }
      for channel in 0..<4 { small.append(UInt8(sum[channel] / count)) }
    }
    return Picture(width: columns, height: rows, pixels: small)
  }
}
