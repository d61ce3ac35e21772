/// A rating, from half a star to five. A song without one is unrated.
package struct Stars: Equatable, Sendable {
  package static let most: Double = 5

  package let halves: Int

  /// The nearest rating. Nil for none at all, and for more than five stars.
  package init?(_ count: Double) {
    guard count > 0, count <= Self.most else { return nil }
    halves = max(1, Int((count * 2).rounded()))
  }

  /// Reads what `text` gives.
  package init?(_ text: String) {
    self.init(Double(text) ?? 0)
  }

  /// Reads what a listener typed. Nil for 0, which takes a rating away.
  package init?(typed text: String) throws {
    let count = Double(text.replacing(",", with: ".")) ?? .nan
    let isInHalves = (count * 2).rounded() == count * 2
    guard isInHalves, (0...Self.most).contains(count) else {
      throw Failure.usage("A rating is from 0 to 5 stars, in halves; not \"\(text)\"")
    }
    self.init(count)
  }

  package var count: Double { Double(halves) / 2 }
  package var isWhole: Bool { halves.isMultiple(of: 2) }
  /// "4" or "3.5".
  package var text: String { Wording.decimal(count) }
  package var glyphs: String { String(repeating: "★", count: halves / 2) + (isWhole ? "" : "½") }
}
