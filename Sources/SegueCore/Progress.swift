/// How far a job has come.
package struct Progress: Equatable, Sendable {
  package enum Work: String, Sendable {
    case scanning = "Scanning"
    case importing = "Importing"
    case copying = "Copying"
    case writingTags = "Writing tags"
    case analysing = "Analysing"
    case measuring = "Measuring loudness"

    /// Whether it may go on for hours, and changes nothing that a list shows.
    package var isAnalysis: Bool { self == .analysing || self == .measuring }
  }

  package var work: Work
  /// In files.
  package var done: Int = 0
  /// Zero while it is not known.
  package var total: Int = 0
  package var perSecond: Double = 0
  package var current: FilePath = ""

  package init(_ work: Work) {
    self.work = work
  }

  package var fraction: Double {
    total > 0 ? min(1, Double(done) / Double(total)) : 0
  }

  package var headline: String {
    let extent = total > 0 ? "/ \(Wording.number(total))" : "files"
    return "\(work.rawValue) \(Wording.number(done)) \(extent)"
  }

  /// Empty while it is not known.
  package var pace: String {
    guard perSecond > 0, total > 0 else { return "" }
    let secondsLeft = Double(max(0, total - done)) / perSecond
    let rate = perSecond < 10 ? Wording.decimal(perSecond) : Wording.number(Int(perSecond))
    return "\(rate) files/s, \(Wording.span(secondsLeft)) left"
  }
}
