import SegueCore
import SegueStore

/// Carries out the commands for which Segue chooses the songs.
struct MixCommands {
  /// A mix has none of the queue's next so many songs. Further on, a queue may be the whole library.
  private static let entriesAvoided: Int = 25
  /// Of so many albums drawn at random, one will be music and not the one that is playing.
  private static let albumsDrawn: Int = 50

  let library: Library
  let queue: QueueActor
  let editor: Editor
  let finder: SongFinder
  let analyst: Analyst

  func mix(from selection: Selection, to destination: Selection?, count: Int, console: Console)
    throws -> Reply
  {
    let queued = Self.songsAhead(in: queue.status)
    let seeds = try finder.find(selection, console: console).songs
    let end = try destination.flatMap { try finder.find($0, console: console).songs.first }
    guard end == nil || end != seeds.last else {
      throw Failure("A mix leads from one song to another, and these are the same")
    }

    let mix = try library.read { database in
      let mixer = analyst.mixer(in: database)
      let closing = end.map { [Pick($0, reason: "Where the mix leads")] } ?? []
      let opens = try count > closing.count + 1 && isFitToOpen(seeds, queued: queued, with: mixer)
      let opening = opens ? [Pick(seeds[0], reason: "Where the mix begins")] : []
      let order = MixOrder(
        seeds: seeds, destination: end, count: count - opening.count - closing.count,
        queued: queued)
      var mix = try mixer.mix(order)
      guard !(mix.picks + closing).isEmpty else {
        throw Failure("The library has no other song to mix in")
      }
      mix.picks = opening + mix.picks + closing
      return mix
    }

    let request = PlaybackRequest.mix(mix, startsIfSilent: selection != .playing)
    let reply = try editor.editQueue { try $0.carryOut(request) }
    let songs = try items(of: mix.picks)
    if console.waits, !console.wantsJSON { try print(songs, to: console) }
    if mix.basis == .tags(.notAnalysed) { try analyst.offer(console: console) }
    let basis = mix.basis == .sound ? "sound" : "tags"
    return reply.with(
      json: JSON(["ok": true, "message": reply.message, "by": basis, "songs": songs]))
  }

  func printSimilar(to selection: Selection, limit: Int, console: Console) throws -> Reply {
    let seeds = try finder.ids(knownIn: selection, console: console)
    try library.read { database in
      let mixer = analyst.mixer(in: database)
      let (similar, basis) = try mixer.similar(to: seeds, limit: limit)
      if basis != .sound {
        let problem = try seeds.first.flatMap(database.analyses.problem)
        console.warn("These are \(basis.text)" + (problem.map { ": " + $0 } ?? ""))
      }
      try ListPrinter.print(similar, to: console) { try database.songs.song($0) }
    }
    return .written
  }

  /// An album of music that can be played, and if possible not the one that is playing.
  func randomAlbum() throws -> [SongID] {
    let playing = queue.status.song?.albumID
    return try library.read { database in
      let drawn = try database.samples.albums(count: Self.albumsDrawn)
      for album in drawn.filter({ $0 != playing }) + drawn.filter({ $0 == playing }) {
        let songs = try database.lists.songs(of: .album(album))
        if try songs.first.flatMap(database.songs.song)?.isBook == false { return songs }
      }
      throw Failure("The library has no album to play")
    }
  }

  /// A mix from one song begins with it, unless that is playing or has just been heard.
  private func isFitToOpen(_ seeds: [SongID], queued: [SongID], with mixer: Mixer) throws -> Bool {
    guard seeds.count == 1, !queued.contains(seeds[0]) else { return false }
    return try mixer.database.songs.isAvailable(seeds[0]) && !mixer.justHeard().contains(seeds[0])
  }

  /// The current song, the next few, and all that earlier mixes have queued. Autoplay's are about
  /// to give way.
  private static func songsAhead(in status: PlayerStatus) -> [SongID] {
    guard let here = status.entry.flatMap(status.queue.position(of:)) else { return [] }
    let ahead = status.queue[here...].prefix(Limits.mixSongs * 2).enumerated()
    return ahead.compactMap { (distance, entry) -> SongID? in
      let isCurrent = distance == 0
      if isCurrent { return entry.song }
      if let pick = status.picks[entry.id] { return pick.isByAutoplay ? nil : entry.song }
      return distance <= entriesAvoided ? entry.song : nil
    }
  }

  private func items(of picks: [Pick]) throws -> [PickedSong] {
    let songs = try library.songs(Set(picks.map(\.song)))
    return picks.compactMap { pick in songs[pick.song].map { PickedSong(song: $0, pick: pick) } }
  }

  private func print(_ songs: [PickedSong], to console: Console) throws {
    let lines = songs.map { "\($0.song.byline)  (\($0.pick?.reason ?? ""))" }
    try console.write(lines.map { $0.withoutControls + "\n" }.joined())
  }
}
