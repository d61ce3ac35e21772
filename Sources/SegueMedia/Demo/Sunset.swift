import Glibc
import SegueCore

/// A low sun over water. Positions run from 0 to 1, from the top left.
enum Sunset {
  /// Red, green and blue, from 0 to 255.
  private typealias Colour = SIMD3<Float>

  private static let horizon: Float = 0.62
  private static let sunX: Float = 0.5
  private static let sunY: Float = 0.52
  private static let sunRadius: Float = 0.19

  private static let night: Colour = Colour(38, 32, 88)
  private static let glow: Colour = Colour(215, 95, 20)
  private static let deepWater: Colour = Colour(0, 18, 40)
  private static let sunlight: Colour = Colour(255, 222, 150)

  static func picture(side: Int) -> Picture {
    var pixels: [UInt8] = []
    for row in 0..<side {
      for column in 0..<side {
        let x = Float(column) / Float(side)
        let y = Float(row) / Float(side)
        let colour = y < horizon ? sky(x: x, y: y) : water(x: x, y: y)
        pixels += [UInt8(colour.x), UInt8(colour.y), UInt8(colour.z), .max]
      }
    }
    return Picture(width: side, height: side, pixels: pixels)
  }

  private static func sky(x: Float, y: Float) -> Colour {
    let edgeSharpness: Float = 300
    let depthInSun = sunRadius - hypotf(x - sunX, y - sunY)
    return lit(dusk(nearness: y / horizon), by: depthInSun * edgeSharpness)
  }

  /// A dim mirror of the sky, with a rippled path of light that narrows toward the viewer.
  private static func water(x: Float, y: Float) -> Colour {
    let edgeSharpness: Float = 30
    let nearness: Float = 1 - (y - horizon) * 2
    let mirrored: Colour = dusk(nearness: nearness) * 0.45 + deepWater
    let depthInPath: Float = 0.2 * nearness - abs(x - sunX)
    let ripple: Float = max(0, sinf(y * 110))
    return lit(mirrored, by: depthInPath * edgeSharpness * ripple)
  }

  /// `nearness` is 1 at the horizon.
  private static func dusk(nearness: Float) -> Colour { night + glow * nearness * nearness }

  private static func lit(_ colour: Colour, by share: Float) -> Colour {
    colour + (sunlight - colour) * share.clamped(to: 0...1)
  }
}
