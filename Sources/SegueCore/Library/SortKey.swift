/// Orders names as a listener expects: see `FoldedText.sortKey`.
package struct SortKey: Comparable, Sendable {
  private let bytes: [UInt8]

  package init(_ name: String) {
    bytes = FoldedText(name).sortKey
  }

  package static func < (left: SortKey, right: SortKey) -> Bool {
    left.bytes.lexicographicallyPrecedes(right.bytes)
  }
}

extension Sequence {
  /// Sorts by name, folding each name once. Elements whose names sort alike keep their order.
  package func sorted(byName name: (Element) -> String) -> [Element] {
    let keyed = map { (key: SortKey(name($0)), element: $0) }
    return keyed.sorted { $0.key < $1.key }.map(\.element)
  }
}
