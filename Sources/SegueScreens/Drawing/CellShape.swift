import SegueCore

/// How much taller than wide the terminal's cells are, so that pictures can be given room in their
/// own proportions.
package struct CellShape: Equatable, Sendable {
  package static let usual: CellShape = CellShape(PixelSize(width: 10, height: 20))

  private let tallness: Double

  /// Of a cell. No font lies outside the range that it is held to.
  package init(_ size: PixelSize) {
    tallness = (Double(size.height) / Double(max(1, size.width))).clamped(to: 1.5...2.7)
  }

  /// The width of a picture of some rows. `aspect` is its width over its height.
  func columns(forRows rows: Int, aspect: Double = 1) -> Int {
    Int((Double(rows) * tallness * aspect).rounded())
  }

  /// The largest room for a picture that fits in a rectangle, at its corner.
  func picture(in rect: Rect, aspect: Double = 1) -> Rect {
    let rows = min(rect.height, Int(Double(rect.width) / tallness / aspect))
    return Rect(x: rect.x, y: rect.y, width: columns(forRows: rows, aspect: aspect), height: rows)
  }
}
