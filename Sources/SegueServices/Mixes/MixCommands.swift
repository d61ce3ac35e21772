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
    let status = queue.status
    let seeds = try finder.find(selection, console: console).songs
    let end = try destination.flatMap { try finder.find($0, console: console).songs.first }
    guard end == nil || end != seeds.last else {
      throw Failure("A mix leads from one song to another, and these are the same")
    }

    let mix = try library.read { database in
      let mixer = Mixer(database: database, isDescribing: analyst.isDescribing)
      let closing = end.map { [Pick($0, reason: "Where the mix leads")] } ?? []
      let opens = try count > closing.count + 1 && isFitToOpen(seeds, status: status, with: mixer)
      let opening = opens ? [Pick(seeds[0], reason: "Where the mix begins")] : []
      let order = MixOrder(
        seeds: seeds, destination: end, count: count - opening.count - closing.count,
        queued: Self.songsAhead(in: status))
      var mix = try mixer.mix(order)
      guard !(mix.picks + closing).isEmpty else {
        throw Failure("The library has no other song to mix in")
      }
      mix.picks = opening + mix.picks + closing
      return mix
    }

    let request = PlaybackRequest.mix(mix, startsIfSilent: selection != .playing)
    let reply = try editor.editQueue { try $0.carryOut(request) }
    if console.waits { try print(mix.picks, to: console) }
    if mix.basis == .tags(.notAnalysed) { try analyst.offer(console: console) }
    return reply.with(json: try json(of: mix, message: reply.message))
  }

  func printSimilar(to selection: Selection, limit: Int, console: Console) throws -> Reply {
    let seeds = try finder.ids(knownIn: selection, console: console)
    try library.read { database in
      let mixer = Mixer(database: database, isDescribing: analyst.isDescribing)
      let (similar, basis) = try mixer.similar(to: seeds, limit: limit)
      if basis != .sound {
        let problem = try seeds.first.flatMap(database.analyses.problem)
        console.warn("These are \(basis.text)" + (problem.map { ": " + $0 } ?? ""))
      }
      var printer = ListPrinter(to: console)
      for song in try similar.compactMap(database.songs.song) { try printer.print(song) }
      try printer.finish()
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
  private func isFitToOpen(_ seeds: [SongID], status: PlayerStatus, with mixer: Mixer) throws
    -> Bool
  {
    guard seeds.count == 1, seeds[0] != status.song?.id else { return false }
    guard !Self.songsAhead(in: status).contains(seeds[0]) else { return false }
    return try mixer.database.songs.isAvailable(seeds[0]) && !mixer.justHeard().contains(seeds[0])
  }

  /// The current song, the next few, and all that earlier mixes have queued. Autoplay's are about
  /// to give way.
  private static func songsAhead(in status: PlayerStatus) -> [SongID] {
    guard let here = status.entry.flatMap(status.queue.position(of:)) else { return [] }
    let ahead = status.queue[here...].prefix(Limits.mixSongs * 2).enumerated()
    return ahead.compactMap { distance, entry in
      guard distance > 0, let pick = status.picks[entry.id] else {
        return distance <= entriesAvoided ? entry.song : nil
      }
      return pick.isByAutoplay ? nil : entry.song
    }
  }

  private func items(of picks: [Pick]) throws -> [PickedSong] {
    let songs = try library.songs(Set(picks.map(\.song)))
    return picks.compactMap { pick in songs[pick.song].map { PickedSong(song: $0, pick: pick) } }
  }

  private func print(_ picks: [Pick], to console: Console) throws {
    guard !console.wantsJSON else { return }
    let lines = try items(of: picks).map { "\($0.song.byline)  (\($0.pick?.reason ?? ""))" }
    try console.write(lines.map { $0.withoutControls + "\n" }.joined())
  }

  private func json(of mix: Mix, message: String?) throws -> JSON {
    let basis = mix.basis == .sound ? "sound" : "tags"
    return JSON(["ok": true, "message": message, "by": basis, "songs": try items(of: mix.picks)])
  }
}
