/// A player that Segue can take over from. The raw values are typed, and stored.
package enum OtherPlayer: String, CaseIterable, Sendable {
  case cmus, mpd, rhythmbox, strawberry, itunes

  package var name: String {
    switch self {
    case .cmus: "cmus"
    case .mpd: "MPD"
    case .rhythmbox: "Rhythmbox"
    case .strawberry: "Strawberry"
    case .itunes: "iTunes"
    }
  }
}

/// One library of another player's. What has come from it does not come again.
package struct Origin: Sendable {
  /// It is stored.
  package let key: String

  package init(_ player: OtherPlayer, libraryID: String?) {
    key = libraryID.map { "\(player.rawValue) \($0)" } ?? player.rawValue
  }
}

extension Failure {
  /// Says that another player's file is of a version that Segue has never seen.
  package static func newerFormat(_ version: String, than known: String) -> Failure {
    let versions = "version \(version.withoutControls), and Segue knows them up to \(known)"
    return Failure("Its format is newer than this Segue: it is \(versions)", kind: .unsupported)
  }
}
