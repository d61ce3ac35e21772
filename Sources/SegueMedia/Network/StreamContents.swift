import SegueCore

/// Which bytes of which version of a file are at hand.
struct StreamContents: Equatable, Sendable {
  var validator: Validator?
  /// The size of the whole file, once that is known.
  var length: Int?
  var held: RangeSet<Int> = RangeSet()

  var heldCount: Int { held.ranges.reduce(0) { $0 + $1.count } }
  var isComplete: Bool { isAtEnd(firstMissing(from: 0)) }

  /// Whether the file is known to end at or before an offset.
  func isAtEnd(_ offset: Int) -> Bool {
    guard let length else { return false }
    return offset >= length
  }

  /// The offset itself, or the end of the run of held bytes that it lies in.
  func firstMissing(from offset: Int) -> Int {
    held.ranges.first { $0.contains(offset) }?.upperBound ?? offset
  }

  /// The first run of missing bytes at or after an offset. Nil if the file ends before any.
  func gap(from offset: Int) -> Range<Int>? {
    let start = firstMissing(from: offset)
    if isAtEnd(start) { return nil }
    let nextHeld = held.ranges.first { $0.lowerBound > start }?.lowerBound
    return start..<min(nextHeld ?? .max, length ?? .max)
  }
}

// MARK: - As text

// A line with the validator and one with the length, either of which may be empty. Then a line for
// each run of held bytes, with its start and its end. Caches on listeners' disks are in this form.
extension StreamContents {
  /// Passes over runs that are malformed or reach past the `storedSize` bytes that there are.
  init(text: String, storedSize: Int) {
    let lines = text.lines
    validator = lines.first?.nonEmpty.map(Validator.init(text:))
    length = lines[safe: 1].flatMap { Int($0) }
    for line in lines.dropFirst(2) {
      guard let run = Self.run(in: line), run.upperBound <= storedSize else { continue }
      held.insert(contentsOf: run)
    }
  }

  var text: String {
    let validatorLine = validator?.text.withoutControls ?? ""
    let lengthLine = length.map { String($0) } ?? ""
    let runLines = held.ranges.map { "\($0.lowerBound) \($0.upperBound)" }
    return ([validatorLine, lengthLine] + runLines).joined(separator: "\n")
  }

  private static func run(in line: String) -> Range<Int>? {
    guard let words = line.cut(at: " ") else { return nil }
    guard let start = Int(words.before), let end = Int(words.after) else { return nil }
    return 0 <= start && start < end ? start..<end : nil
  }
}
