import SegueCore
import SegueMedia
import SegueStore

/// Tells a server of the favourites, ratings and plays that it has yet to hear of.
struct MarkSender {
  let visit: ServerVisit

  /// What the server refuses stays unsent, and holds up nothing else. Gives false if some
  /// songs no longer have the ids that the library knows them by.
  @discardableResult
  func send() throws -> Bool {
    var areIDsTrue = true
    var refusals: [Failure] = []
    for song in try visit.library.read({ try marks(in: $0).unsent() }) {
      guard let id = song.id else { continue }
      do {
        guard try confirm(song, hasID: id) else {
          areIDsTrue = false
          continue
        }
        try sendStarAndRating(of: song.song, as: id)
        try sendPlays(of: song.song, as: id)
      } catch let failure as Failure where failure.kind == .other || failure.kind == .notFound {
        refusals.append(failure)
      }
    }
    if let refusal = Failure(summarising: refusals) {
      let subject = "\(visit.source.path) has not taken a favourite, rating or play"
      visit.tally.warn(.leftOut(refusal.about(subject).message))
    }
    return areIDsTrue
  }

  /// The id may be another song's by now. The answer also shows whether a play in doubt has arrived.
  private func confirm(_ known: KnownServerSong, hasID id: String) throws -> Bool {
    guard let answer = try visit.client.unlessRefused({ try visit.client.song(id) }) else {
      return true
    }
    guard let song = answer, known.likeness(to: song) == .sure else { return false }
    try visit.write { try marks(in: $0).take(from: song) }
    return true
  }

  private func sendStarAndRating(of song: SongID, as id: String) throws {
    guard let (own, known) = try visit.library.read({ try marks(in: $0).marks(of: song) }) else {
      return
    }
    var agreed = known
    if own.isStarred != agreed.isStarred {
      try visit.client.setStarred(own.isStarred, of: id)
      agreed.isStarred = own.isStarred
      try visit.library.write { try marks(in: $0).agree(on: agreed, of: song) }
    }
    if own.rating != agreed.rating {
      try visit.client.setRating(own.rating, of: id)
      agreed.rating = own.rating
      try visit.library.write { try marks(in: $0).agree(on: agreed, of: song) }
    }
  }

  private func sendPlays(of song: SongID, as id: String) throws {
    for play in try visit.library.read({ try marks(in: $0).unsentPlays(of: song) }) {
      try visit.library.write { try marks(in: $0).noteSending(play) }
      try visit.client.countPlay(of: id, at: play.date)
      try visit.library.write { try marks(in: $0).noteArrival(of: play, for: song) }
    }
  }

  private func marks(in database: Database) -> MarkRepository {
    database.marks(on: visit.server.id)
  }
}
