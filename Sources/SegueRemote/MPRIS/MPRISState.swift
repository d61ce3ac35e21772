import SegueCore

/// The player at one moment, in the units and words of MPRIS.
struct MPRISState: Sendable {
  /// The player's volume that MPRIS calls 1.
  static let fullVolume: Double = 100
  private static let microsecondsPerSecond: Double = 1e6

  let status: PlayerStatus
  /// The playing song's cover, once it has been found.
  let cover: Location?
  var host: MPRISHost = .segue

  var hasQueue: Bool { !status.queue.isEmpty }
  var canSkip: Bool { hasQueue && host.isSegue }
  var position: BusValue { Self.time(seconds: status.position) }
  var volume: Double { status.isMuted ? 0 : Double(status.volume) / Self.fullVolume }

  /// Nil while stopped, and for a broadcast.
  var seekableLength: Double? { status.state == .stopped ? nil : status.duration }

  var playbackStatus: String {
    switch status.state {
    case .playing, .waiting: "Playing"
    case .paused: "Paused"
    case .stopped: "Stopped"
    }
  }

  var trackID: String {
    guard let entry = status.entry else { return "/org/mpris/MediaPlayer2/TrackList/NoTrack" }
    return "/org/segue/entry/\(entry)"
  }

  /// What is not known is left out.
  var metadata: [String: BusValue] {
    var entries: [String: BusValue] = ["mpris:trackid": .objectPath(trackID)]
    guard let song = status.song else { return entries }
    let artists = song.tags.artists
    entries["mpris:length"] = status.duration.map(Self.time)
    entries["mpris:artUrl"] = cover.map { .string($0.uri) }
    entries["xesam:url"] = .string(song.location.uri)
    entries["xesam:title"] = .string(song.title)
    entries["xesam:artist"] = artists.isEmpty ? nil : .strings(artists)
    entries["xesam:album"] = song.tags.album.map(BusValue.string)
    entries["xesam:albumArtist"] = song.albumArtist.map { _ in .strings(song.albumArtists) }
    entries["xesam:genre"] = song.tags.genre.map { .strings([$0]) }
    entries["xesam:composer"] = song.tags.composer.map { .strings([$0]) }
    entries["xesam:trackNumber"] = song.tags.track.map(BusValue.int32)
    entries["xesam:discNumber"] = song.tags.disc.map(BusValue.int32)
    entries["xesam:useCount"] = .int32(song.plays)
    return entries
  }

  /// The properties that `PropertiesChanged` must name after `earlier`.
  func changedProperties(since earlier: MPRISState) -> [String] {
    let signalled = MPRISInterface.player.properties.filter { $0.changes == .withSignal }
    return signalled.filter { $0.value(self) != $0.value(earlier) }.map(\.name)
  }

  static func seconds(microseconds: Int) -> Double { Double(microseconds) / microsecondsPerSecond }

  private static func time(seconds: Double) -> BusValue {
    .int64(Int(seconds * microsecondsPerSecond))
  }
}
