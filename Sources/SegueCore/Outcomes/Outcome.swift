/// What a command has done. Words are chosen last, by whoever shows it.
package enum Outcome: Equatable, Sendable {
  case playback(PlaybackOutcome)
  case playlist(PlaylistOutcome)
  case song(SongOutcome)
  case station(StationOutcome)
  case source(SourceOutcome)
  case analysis(AnalysisOutcome)
  indirect case movedIn(MoveReport)
  indirect case undone(Outcome)
  indirect case redone(Outcome)

  /// Empty when there is nothing to say.
  package var text: String {
    switch self {
    case .playback(let outcome): outcome.text
    case .playlist(let outcome): outcome.text
    case .song(let outcome): outcome.text
    case .station(let outcome): outcome.text
    case .source(let outcome): outcome.text
    case .analysis(let outcome): outcome.text
    case .movedIn(let report): report.summary
    case .undone(let outcome): "Undone: \(outcome.text)"
    case .redone(let outcome): "Redone: \(outcome.text)"
    }
  }
}
