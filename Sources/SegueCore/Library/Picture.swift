/// Pixels as red, green, blue and alpha bytes, row by row.
package struct Picture: Equatable, Sendable {
  package static let bytesPerPixel: Int = 4

  package var width: Int
  package var height: Int
  package var pixels: [UInt8]

  package init(width: Int, height: Int, pixels: [UInt8]) {
    self.width = width
    self.height = height
    self.pixels = pixels
  }
}
