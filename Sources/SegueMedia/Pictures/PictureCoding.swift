import CLibav
import CPicture
import Glibc
import SegueCore
import SegueSystem

extension Picture {
  /// Decodes JPEG or PNG, and other formats through libav.
  package init(decoding bytes: [UInt8]) throws {
    guard bytes.count <= Limits.pictureBytes else {
      throw Failure.overLimit("The picture", bytes: Limits.pictureBytes)
    }
    var width: Int32 = 0
    var height: Int32 = 0
    let mostPixels = Int64(Limits.picturePixels)
    if let pixels = segue_decode_picture(bytes, bytes.count, mostPixels, &width, &height) {
      self.init(taking: pixels, width: Int(width), height: Int(height))
      return
    }
    guard Int64(width) * Int64(height) <= mostPixels else {
      let limit = "\(mostPixels / 1_000_000) megapixels"
      let message = "The picture is \(width)×\(height), above the limit of \(limit)"
      throw Failure(message, kind: .unsupported)
    }
    do {
      self = try LibavInput(MemorySource(bytes), container: .other, stream: .video).frame(at: 0)
    } catch let failure as Failure where failure.kind == .unsupported {
      // libav's own words would be about sound or video.
      throw Failure("The picture is damaged", kind: .unsupported)
    }
  }

  /// Copies pixels that C has allocated, and frees them.
  init(taking pixels: UnsafeMutablePointer<UInt8>, width: Int, height: Int) {
    defer { free(pixels) }
    let bytes = UnsafeBufferPointer(start: pixels, count: width * height * Self.bytesPerPixel)
    self.init(width: width, height: height, pixels: Array(bytes))
  }

  package func png() throws -> [UInt8] {
    var size = 0
    guard let bytes = segue_encode_png(pixels, Int32(width), Int32(height), &size) else {
      throw Failure("The picture could not be encoded")
    }
    defer { free(bytes) }
    return Array(UnsafeBufferPointer(start: bytes, count: size))
  }

  /// Writes it as a PNG, shrunk to `side` if that is given.
  func save(to destination: FilePath, side: Int?) throws {
    let bytes = try (side.map(shrunk) ?? self).png()
    do {
      try FileSystem.write(bytes, to: destination)
    } catch {
      throw Failure(error).about("Cannot write \(destination)")
    }
  }

  /// The picture with its sides divided by the least whole number that makes them fit `side`.
  /// Shrinking only saves room, so where swscale is not installed the picture stays as it is.
  func shrunk(to side: Int) -> Picture {
    let divisor = (max(width, height) + side - 1) / side
    guard divisor > 1, segue_av_load_scaler() == nil else { return self }
    let newWidth = max(1, width / divisor)
    let newHeight = max(1, height / divisor)
    let shrunk = segue_av_shrink(
      pixels, Int32(width), Int32(height), Int32(newWidth), Int32(newHeight))
    guard let shrunk else { return self }
    return Picture(taking: shrunk, width: newWidth, height: newHeight)
  }
}
