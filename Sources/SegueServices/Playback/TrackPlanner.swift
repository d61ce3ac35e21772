import Glibc
import SegueAudio
import SegueCore
import SegueStore

/// Turns queue entries into what the engine needs to know of them.
struct TrackPlanner {
  /// Enough that the engine never waits for the next song, however short the songs are.
  private static let ahead: Int = 12

  let database: Database
  let queue: PlayQueue
  let modes: Modes
  let copies: FilePath
  let network: (FilePath) -> NetworkOptions

  /// The next entry that can be played, going forward or back.
  func playable(step: Int) throws -> Entry? {
    try queue.entries(step: step, wraps: modes.repeatMode != .off).first {
      try database.songs.isAvailable($0.song)
    }
  }

  func track(_ entry: Entry) throws -> Track? {
    guard let song = try database.songs.song(entry.song) else { return nil }
    let neighbours = try [-1, 1].map { step in
      try queue.order.position(of: entry.id).flatMap { queue.order[safe: $0 + step] }.flatMap {
        try database.songs.song($0.song)
      }
    }
    let isAlbumMate = neighbours.map { $0.map { Self.areOnOneAlbum($0, song) } ?? false }
    let copy = song.hasOfflineCopy ? [CopyActor.path(of: song.id, in: copies)] : []
    var track = Track(
      entry: entry.id, locations: copy.map(Location.file) + [song.location],
      name: song.tags.artist.map { "\(song.title) - \($0)" } ?? song.title)
    let usesAlbumGain =
      modes.effects.gainMode == .album
      || (modes.effects.gainMode == .auto && isAlbumMate.contains(true))
    if modes.effects.gainMode != .off {
      track.gain = Self.gain(song.audio.loudness, ofAlbum: usesAlbumGain)
    }
    (track.continuesAlbum, track.network) = (isAlbumMate[0], network(song.path))
    if entry.id != queue.current, song.remembersPosition { track.start = song.bookmark ?? 0 }
    return track
  }

  /// What plays after the current entry if nobody steps in.
  func upcoming() throws -> [Track] {
    var entries = modes.repeatMode == .one ? queue.currentEntry.map { [$0] } ?? [] : []
    if entries.isEmpty {
      for entry in queue.entries(step: 1, wraps: modes.repeatMode == .all) {
        if entries.count == Self.ahead { break }
        if try database.songs.isAvailable(entry.song) { entries.append(entry) }
      }
    }
    let tracks = try entries.compactMap(track)
    return modes.repeatMode == .off || tracks.isEmpty
      ? tracks : (0..<Self.ahead).map { tracks[$0 % tracks.count] }
  }

  private static func areOnOneAlbum(_ one: Song, _ other: Song) -> Bool {
    if let album = one.albumID, other.albumID != nil { return album == other.albumID }
    return one.tags.album != nil && one.tags.album == other.tags.album
      && AlbumGrouping.albumFolder(of: one.path) == AlbumGrouping.albumFolder(of: other.path)
  }

  /// Never more than the peak allows. A song that states no peak may reach full scale.
  private static func gain(_ loudness: Loudness, ofAlbum: Bool) -> Float {
    let (track, album) = (
      (loudness.trackGain, loudness.trackPeak),
      (loudness.albumGain, loudness.albumPeak ?? loudness.trackPeak)
    )
    let (decibels, peak) =
      (ofAlbum ? [album, track] : [track, album]).first { $0.0 != nil } ?? (0, nil)
    return Float(min(pow(10, (decibels ?? 0) / 20), 1 / (peak ?? 1)))
  }
}
