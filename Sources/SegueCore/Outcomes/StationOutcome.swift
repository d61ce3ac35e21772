/// What a command has done to stations.
package enum StationOutcome: Equatable, Sendable {
  case added([String])
  case renamed(String, to: String)
  case removed([String])

  package var text: String {
    switch self {
    case .added(let names): "Added \(Self.subject(names))"
    case .renamed(let old, let new): "Renamed \(old) to \(new)"
    case .removed(let names): "Removed \(Self.subject(names))"
    }
  }

  private static func subject(_ names: [String]) -> String {
    names.count == 1 ? "the station \(names[0])" : Wording.count(names.count, "station")
  }
}
