// These are generic and on hot paths, so they are inlinable: other modules would otherwise call
// them unspecialised.

extension Comparable {
  @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
    min(max(self, range.lowerBound), range.upperBound)
  }
}

extension RandomAccessCollection where Index == Int {
  /// Nil for an index that is out of range.
  @inlinable package subscript(safe index: Int) -> Element? {
    index >= startIndex && index < endIndex ? self[index] : nil
  }

  /// By binary search, the first index whose element passes a test that all later ones pass too.
  @inlinable package func partitionPoint(where passes: (Element) -> Bool) -> Int {
    var low = startIndex
    var high = endIndex
    while low < high {
      let middle = (low + high) / 2
      if passes(self[middle]) {
        high = middle
      } else {
        low = middle + 1
      }
    }
    return low
  }

  /// The last chunk may be smaller.
  @inlinable package func chunks(of size: Int) -> [SubSequence] {
    stride(from: startIndex, to: endIndex, by: size).map { start in
      self[start..<Swift.min(start + size, endIndex)]
    }
  }
}

extension Sequence where Element: Hashable {
  /// The elements in order, each only the first time it appears.
  @inlinable package func uniqued() -> [Element] {
    var seen: Set<Element> = []
    return filter { seen.insert($0).inserted }
  }
}
