import SegueCore
import SegueMedia

/// Something for the engine to play.
package struct Track: Equatable, Sendable {
  /// The caller's name for it, which events carry back.
  package var entry: EntryID
  /// Tried in order until one opens.
  package var locations: [Location]
  /// How to fetch it, if one of its locations is on a server.
  package var fileOnServer: WebFile?
  /// The part of the asset to play. All positions count from its start. A broadcast ignores it.
  package var span: Span = .whole
  /// What the system's mixer shows.
  package var name: String
  /// A factor for every sample.
  package var gain: Float = 1
  /// Whether it follows its album's previous song, and so is never faded into.
  package var continuesAlbum: Bool = false
  /// The position to begin at, in seconds.
  package var start: Double = 0
  package var network: NetworkOptions = NetworkOptions()

  package init(entry: EntryID, locations: [Location], name: String) {
    self.entry = entry
    self.locations = locations
    self.name = name
  }
}
