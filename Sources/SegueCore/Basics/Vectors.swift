extension [Double] {
  package func dot(_ other: [Double]) -> Double {
    var sum: Double = 0
    for index in indices { sum += self[index] * other[index] }
    return sum
  }

  func minus(_ other: [Double]) -> [Double] {
    indices.map { self[$0] - other[$0] }
  }

  /// Zero if there are none.
  package var mean: Double { isEmpty ? 0 : reduce(0, +) / Double(count) }

  /// The standard deviation.
  package var spread: Double {
    let centre = mean
    return map { ($0 - centre) * ($0 - centre) }.mean.squareRoot()
  }
}

extension [[Double]] {
  /// Of vectors of one length, of which there must be at least one.
  package var columns: [[Double]] { Matrix(rows: self).transposed.rows }
}
