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

package struct PixelSize: Hashable, Sendable {
  package var width: Int
  package var height: Int

  package init(width: Int, height: Int) {
    self.width = width
    self.height = height
  }
}

/// A song's cover, at one of the sizes that it is kept in.
package struct CoverID: Hashable, Sendable {
  package enum Size: Sendable {
    case small, large
  }

  package let song: SongID
  package let size: Size

  package init(_ song: SongID, _ size: Size) {
    self.song = song
    self.size = size
  }
}
