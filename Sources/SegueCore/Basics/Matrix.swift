/// The little linear algebra that a `SoundMap` needs. Its matrices have under a hundred rows.
struct Matrix: Equatable, Sendable {
  /// Jacobi's method doubles its correct digits with each sweep, once it is near.
  private static let mostSweeps: Int = 30
  private static let negligible: Double = 1e-9

  var rows: [[Double]]

  init(rows: [[Double]]) {
    self.rows = rows
  }

  init(diagonal: [Double]) {
    rows = diagonal.indices.map { row in
      diagonal.indices.map { column in column == row ? diagonal[row] : 0 }
    }
  }

  /// The mean of each vector's product with itself. For vectors whose mean is zero, that is their
  /// covariance. There must be at least one.
  init(scatterOf vectors: [[Double]]) {
    let columns = vectors.columns
    rows = columns.map { left in
      columns.map { right in left.dot(right) / Double(vectors.count) }
    }
  }

  var transposed: Matrix {
    Matrix(rows: rows[0].indices.map { column in rows.map { $0[column] } })
  }

  static func * (matrix: Matrix, vector: [Double]) -> [Double] {
    matrix.rows.map { $0.dot(vector) }
  }

  static func * (left: Matrix, right: Matrix) -> Matrix {
    let columns = right.transposed
    return Matrix(rows: left.rows.map { columns * $0 })
  }

  /// Of a symmetric matrix: its eigenvalues from the greatest down, and their vectors as rows.
  func eigen() -> (values: [Double], vectors: Matrix) {
    var work = self
    var vectors = Matrix(diagonal: rows.map { _ in 1 })
    for _ in 0..<Self.mostSweeps {
      guard work.sweep(turning: &vectors) else { break }
    }
    let order = rows.indices.sorted { work.rows[$0][$0] > work.rows[$1][$1] }
    return (order.map { work.rows[$0][$0] }, Matrix(rows: order.map { vectors.rows[$0] }))
  }

  /// Turns each pair of axes so that the element between them is zero. False if all were already.
  private mutating func sweep(turning vectors: inout Matrix) -> Bool {
    var hasTurned = false
    for first in rows.indices {
      for second in (first + 1)..<rows.count where abs(rows[first][second]) > Self.negligible {
        let rotation = Rotation(zeroing: first, second, in: self)
        rotation.turnRows(of: &self)
        rotation.turnColumns(of: &self)
        rotation.turnRows(of: &vectors)
        hasTurned = true
      }
    }
    return hasTurned
  }
}

private struct Rotation {
  private let first: Int
  private let second: Int
  private let cosine: Double
  private let sine: Double

  init(zeroing first: Int, _ second: Int, in matrix: Matrix) {
    let rows = matrix.rows
    let ratio = (rows[second][second] - rows[first][first]) / (2 * rows[first][second])
    let tangent = (ratio < 0 ? -1 : 1) / (abs(ratio) + (ratio * ratio + 1).squareRoot())
    self.first = first
    self.second = second
    cosine = 1 / (tangent * tangent + 1).squareRoot()
    sine = tangent * cosine
  }

  func turnRows(of matrix: inout Matrix) {
    let upper = matrix.rows[first]
    let lower = matrix.rows[second]
    matrix.rows[first] = upper.indices.map { cosine * upper[$0] - sine * lower[$0] }
    matrix.rows[second] = upper.indices.map { sine * upper[$0] + cosine * lower[$0] }
  }

  func turnColumns(of matrix: inout Matrix) {
    for row in matrix.rows.indices {
      let left = matrix.rows[row][first]
      let right = matrix.rows[row][second]
      matrix.rows[row][first] = cosine * left - sine * right
      matrix.rows[row][second] = sine * left + cosine * right
    }
  }
}
