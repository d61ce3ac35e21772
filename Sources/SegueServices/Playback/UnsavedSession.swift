import SegueCore
import SegueStore

/// Changes that are yet to be written to the library. Of each value only the latest is kept.
struct UnsavedSession {
  var update: SessionUpdate
  private(set) var plays: [SongID] = []
  private var bookmarks: [SongID: Double?] = [:]
  private var durations: [SongID: Double] = [:]

  init(_ update: SessionUpdate = SessionUpdate()) {
    self.update = update
  }

  init(_ change: SessionChange) {
    self.init()
    switch change {
    case .queue(let queue): update.queue = queue
    case .modes(let modes): update.settings = SessionSettings(modes).values
    case .position(let position, let heard):
      update.settings = SessionSettings(position: position, heard: heard).values
    case .bookmark(let position, let song): bookmarks = [song: position]
    case .duration(let duration, let song): durations = [song: duration]
    case .play(let song): plays = [song]
    }
  }

  /// Every change is given a number.
  var isEmpty: Bool { update.number == 0 }

  func followed(by later: UnsavedSession) -> UnsavedSession {
    var all = self
    all.update = update.followed(by: later.update)
    all.bookmarks.merge(later.bookmarks) { _, latest in latest }
    all.durations.merge(later.durations) { _, latest in latest }
    all.plays += later.plays
    return all
  }

  /// Gives the queue's pages as they are on disk afterwards.
  func write(to database: Database, over pages: StoredPages) throws -> StoredPages {
    try database.session.set(update.settings)
    for (song, duration) in durations {
      try database.songs.learnDuration(duration, of: song)
    }
    for (song, position) in bookmarks {
      try database.songs.setBookmark(position, of: song)
    }
    for song in plays {
      try database.songs.countPlay(of: song)
    }
    guard let queue = update.queue else { return pages }
    return try database.session.save(queue, over: pages)
  }
}
