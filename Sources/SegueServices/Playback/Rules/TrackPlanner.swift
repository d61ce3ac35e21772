import SegueAudio
import SegueCore
import SegueMedia

/// Decides which entries play next, and turns them into what the engine needs to know of them.
struct TrackPlanner {
  /// The current entry, and what plays after it if nobody steps in.
  struct Plan {
    var song: Song
    var track: Track
    var upcoming: [Track]
    var upcomingSongs: [SongID: Song]
  }

  /// An entry, with those on either side of it in the order that plays.
  private struct Neighbourhood {
    var entry: Entry
    var previous: Entry?
    var next: Entry?

    var songIDs: [SongID] { [entry, previous, next].compactMap { $0?.song } }
  }

  /// Enough that the engine never waits for the next song, however short the songs are.
  static let tracksAhead: Int = 12

  let state: PlaybackState
  let surroundings: Surroundings

  func currentSong() throws -> Song? {
    guard let id = state.queue.currentEntry?.song else { return nil }
    return try surroundings.songs.songs([id])[id]
  }

  /// The entries that a skip would pass. Any kind of repeat leads round the ends of the queue.
  func walk(_ direction: PlayQueue.Direction) -> PlayQueue.Walk {
    state.queue.walk(direction, wraps: state.modes.repeatMode != .off)
  }

  /// The nearest entry that can be played.
  func playable(_ direction: PlayQueue.Direction) throws -> EntryID? {
    try surroundings.songs.firstAvailable(1, of: walk(direction)).first?.id
  }

  /// The next entry that can be played. Where a book begins, it is the one that it was left in.
  func following() throws -> EntryID? {
    let ahead = walk(.forward)
    guard let next = try surroundings.songs.firstAvailable(1, of: ahead).first else { return nil }
    let book = try surroundings.songs.songs([next.song])[next.song]?.book
    guard let book, book != state.song?.book else { return next.id }
    let place = try surroundings.songs.placeToResume(in: ahead.drop { $0.id != next.id })
    return (place ?? next).id
  }

  /// Nil when there is no current entry, or the library does not have its song.
  func plan() throws -> Plan? {
    guard let entry = state.queue.currentEntry else { return nil }
    let current = neighbourhood(of: entry)
    let upcoming = try entries(after: entry).map(neighbourhood)
    let ids = Set(current.songIDs + upcoming.flatMap(\.songIDs))
    let songs = try surroundings.songs.songs(ids)
    guard let song = songs[entry.song] else { return nil }

    // A book may have another speed, so the engine stops where one begins or ends.
    let book = song.book
    let alike = upcoming.prefix { songs[$0.entry.song]?.book == book }
    let tracks = alike.compactMap { around in
      songs[around.entry.song].map { track(of: $0, in: around, among: songs) }
    }
    return Plan(
      song: song,
      track: track(of: song, in: current, among: songs),
      upcoming: alike.count == upcoming.count ? repeated(tracks) : tracks,
      upcomingSongs: songs)
  }

  private func entries(after current: Entry) throws -> [Entry] {
    if state.sleep == .endOfSong { return [] }
    if state.modes.repeatMode == .one { return [current] }
    return try surroundings.songs.firstAvailable(Self.tracksAhead, of: walk(.forward))
  }

  /// A short queue that repeats goes round as often as it takes to fill the engine's list.
  private func repeated(_ tracks: [Track]) -> [Track] {
    guard state.modes.repeatMode != .off, !tracks.isEmpty else { return tracks }
    return (0..<Self.tracksAhead).map { tracks[$0 % tracks.count] }
  }

  private func neighbourhood(of entry: Entry) -> Neighbourhood {
    let order = state.queue.order
    guard let position = order.position(of: entry.id) else { return Neighbourhood(entry: entry) }
    return Neighbourhood(
      entry: entry, previous: order[safe: position - 1], next: order[safe: position + 1])
  }

  private func track(
    of song: Song, in around: Neighbourhood, among songs: [SongID: Song]
  ) -> Track {
    func isAlbumMate(_ neighbour: Entry?) -> Bool {
      guard let neighbour, let other = songs[neighbour.song] else { return false }
      return song.sharesAlbum(with: other)
    }

    let name = song.tags.artist.map { "\(song.title) - \($0)" } ?? song.title
    var track = Track(entry: around.entry.id, locations: locations(of: song), name: name)
    track.fileOnServer = WebFile(song.asset, secrets: surroundings.secrets)
    track.span = song.span
    track.continuesAlbum = isAlbumMate(around.previous)
    let isAmongItsAlbum = track.continuesAlbum || isAlbumMate(around.next)
    track.gain = state.modes.effects.gainMode.factor(
      for: song.loudness, isAmongItsAlbum: isAmongItsAlbum)
    track.network = surroundings.network
    if let cache = state.cacheModes[song.location] { track.network.cache = cache }
    // When the current entry comes round again, it will have been heard to its end.
    // So will the file of a book that this one follows.
    let startsAfresh = around.entry.id == state.queue.current || song.isBook
    if !startsAfresh { track.start = state.startPosition(of: song) }
    return track
  }

  private func locations(of song: Song) -> [Location] {
    guard let copy = song.offlineCopy(in: surroundings.offlineCopies) else {
      return [song.location]
    }
    return [.file(copy), song.location]
  }
}

extension Song {
  /// Outside the library songs have no album ids, and their tags and folders must tell.
  fileprivate func sharesAlbum(with other: Song) -> Bool {
    if let albumID, let otherID = other.albumID { return albumID == otherID }
    guard tags.album != nil, tags.album == other.tags.album else { return false }
    return albumFolder == other.albumFolder
  }

  private var albumFolder: FilePath? {
    location.path.map(DiscName.albumFolder)
  }
}
