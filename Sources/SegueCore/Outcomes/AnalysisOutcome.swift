/// What a command about analysis has done.
package enum AnalysisOutcome: Equatable, Sendable {
  /// It goes on, and shows its own progress.
  case started
  case finished(AnalysisCounts)
  case stopped

  package var text: String {
    switch self {
    case .started: "Analysing in the background. The Sync tab shows how far it is"
    case .finished(let counts): counts.summary
    case .stopped: "Analysis is off. What it has learnt is kept"
    }
  }
}

/// In songs.
package struct AnalysisCounts: Equatable, Sendable, JSONConvertible {
  package var described: Int = 0
  package var measured: Int = 0
  package var failed: Int = 0
  /// Those in distant folders that have not been allowed.
  package var waiting: Int = 0

  package init() {}

  package var json: JSON {
    JSON(["analysed": described, "measured": measured, "failed": failed, "waiting": waiting])
  }

  package var summary: String {
    var parts: [String] = []
    if described > 0 { parts.append("analysed \(Wording.count(described, "song"))") }
    if measured > 0 { parts.append("measured the loudness of \(Wording.count(measured, "song"))") }
    if failed > 0 { parts.append("passed over \(Wording.number(failed)) that failed") }
    if waiting > 0 { parts.append("left \(Wording.count(waiting, "distant song")) unread") }
    return parts.isEmpty
      ? "There is nothing new to analyse" : parts.joined(separator: ", ").capitalized
  }
}
