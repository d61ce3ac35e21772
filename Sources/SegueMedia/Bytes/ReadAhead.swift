/// Says what to fetch ahead of a file that is being played. The system alone would keep one small
/// request in flight, which a distant mount answers too slowly for the largest formats.
struct ReadAhead {
  /// A second of the largest, and ten of a CD.
  private static let mostBytes: Int = 1 << 20

  /// What has been read without a jump.
  private var run: Range<Int> = 0..<0
  private var fetchedEnd: Int = 0

  /// It gets as far ahead as twice what has been read, so that a look at a header fetches little.
  mutating func range(afterReading block: Range<Int>) -> Range<Int> {
    if (run.lowerBound...fetchedEnd).contains(block.lowerBound) {
      run = run.lowerBound..<block.upperBound
    } else {
      run = block
      fetchedEnd = block.upperBound
    }
    let start = max(fetchedEnd, block.upperBound)
    let lead = min(2 * run.count, Self.mostBytes)
    // Few large requests cost less than many small ones.
    guard start - block.upperBound <= lead / 2 else { return start..<start }
    fetchedEnd = block.upperBound + lead
    return start..<fetchedEnd
  }
}
