extension Picture {
  /// The pixels of one range of hues, each weighed by how vivid it is.
  private struct Hue {
    var weight: Double = 0
    var sum: SIMD3<Double> = .zero
  }

  private static let hueCount: Int = 12
  private static let mostSamples: Int = 4096
  /// A pixel whose parts differ by less than this is grey.
  private static let leastChroma: Double = 24
  /// A picture that is less vivid than this, from 0 to 1, has no colour to speak of.
  private static let leastVividness: Double = 0.002
  private static let accentBrightness: Double = 235

  /// Its most striking colour, at full brightness. Nil for a picture in greys.
  package var accent: RGB? {
    var hues = [Hue](repeating: Hue(), count: Self.hueCount)
    // An odd step does not keep landing in the same columns.
    let samples = stride(from: 0, to: width * height, by: (width * height / Self.mostSamples) | 1)
    for index in samples {
      let bytes = pixels[(index * Self.bytesPerPixel)...].prefix(Self.bytesPerPixel)
      let parts = SIMD4<Double>(SIMD4<UInt8>(bytes))
      let colour = SIMD3(parts.x, parts.y, parts.z)
      let chroma = colour.max() - colour.min()
      guard chroma >= Self.leastChroma else { continue }
      let weight = (chroma / 255) * (chroma / 255) * (parts.w / 255)
      let hue = Self.hue(of: colour)
      hues[hue].weight += weight
      hues[hue].sum += colour * weight
    }
    guard let best = hues.max(by: { $0.weight < $1.weight }), best.weight > 0 else { return nil }
    guard best.weight >= Self.leastVividness * Double(samples.underestimatedCount) else {
      return nil
    }
    let bright = best.sum * (Self.accentBrightness / best.sum.max())
    return RGB(UInt8(bright.x), UInt8(bright.y), UInt8(bright.z))
  }

  /// Which twelfth of the colour wheel a colour that is not grey lies in.
  private static func hue(of colour: SIMD3<Double>) -> Int {
    let brightest = colour.indices.first { colour[$0] == colour.max() } ?? 0
    let lean = colour[(brightest + 1) % 3] - colour[(brightest + 2) % 3]
    let sixths = Double(2 * brightest) + lean / (colour.max() - colour.min())
    return (Int((sixths * 2).rounded()) + hueCount) % hueCount
  }
}
