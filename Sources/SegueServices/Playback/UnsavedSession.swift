import SegueCore
import SegueStore
import SegueSystem

/// Changes that are yet to be written to the library. Of each value only the latest is kept.
struct UnsavedSession {
  var update: SessionUpdate
  private var listens: [Listen] = []
  /// In the order that they were set, which tells where a book was left.
  private var bookmarks: [(song: SongID, position: Double?)] = []
  private var speeds: [Book: Double] = [:]
  private var durations: [SongID: Double] = [:]
  private var names: [SongID: String] = [:]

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
    case .bookmark(let position, let song): bookmarks = [(song, position)]
    case .speed(let speed, let book): speeds = [book: speed]
    case .duration(let duration, let song): durations = [song: duration]
    case .name(let name, let song): names = [song: name]
    case .listen(let song, let seconds, let ending):
      listens = [
        Listen(of: song, date: Clock.date - Int(seconds), seconds: seconds, ending: ending)
      ]
    }
  }

  /// Every change is given a number.
  var isEmpty: Bool { update.number == 0 }

  /// What writing it changes, beside the session itself.
  var changeSet: ChangeSet {
    var changes: ChangeSet = names.isEmpty ? [] : .songs
    if !listens.isEmpty { changes.insert(.history) }
    if listens.contains(where: { $0.ending == .played }) { changes.insert(.plays) }
    return changes
  }

  func followed(by later: UnsavedSession) -> UnsavedSession {
    var all = self
    all.update = update.followed(by: later.update)
    all.bookmarks.removeAll { earlier in later.bookmarks.contains { $0.song == earlier.song } }
    all.bookmarks += later.bookmarks
    all.speeds.merge(later.speeds) { _, latest in latest }
    all.durations.merge(later.durations) { _, latest in latest }
    all.names.merge(later.names) { _, latest in latest }
    all.listens += later.listens
    return all
  }

  /// Gives the queue's pages as they are on disk afterwards.
  func write(to database: Database, over pages: StoredPages) throws -> StoredPages {
    try database.session.set(update.settings)
    for (song, duration) in durations {
      try database.songs.learnDuration(duration, of: song)
    }
    for (song, name) in names {
      try database.songs.learnName(name, of: song)
    }
    for (song, position) in bookmarks {
      try database.songs.setBookmark(position, of: song)
    }
    for (book, speed) in speeds {
      try database.books.setSpeed(speed, of: book)
    }
    for listen in listens {
      try database.listens.add(listen)
      if listen.ending == .played {
        try database.songs.countPlay(of: listen.song, from: listen.date)
      }
    }
    guard let queue = update.queue else { return pages }
    return try database.session.save(queue, over: pages)
  }
}
