/// A song that Segue has chosen for the queue.
package struct Pick: Equatable, Sendable {
  package var song: SongID
  /// A line for the listener, such as "Sounds like So What".
  package var reason: String
  /// Such a one gives way to whatever the listener queues.
  package var isByAutoplay: Bool = false

  package init(_ song: SongID, reason: String) {
    self.song = song
    self.reason = reason
  }
}
