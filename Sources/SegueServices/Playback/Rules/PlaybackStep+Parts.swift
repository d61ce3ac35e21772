import SegueCore

/// The rules for what is within a file: its chapters, and the tracks of its cue sheet.
extension PlaybackStep {
  /// Past either end of the song it goes on in the queue, as a book's next file may be there.
  mutating func go(toChapter choice: ChapterChoice) throws -> PlaybackOutcome {
    guard status.state != .stopped, let song = state.song else {
      throw Failure("Nothing is playing")
    }
    guard !song.chapters.isEmpty || song.isBook else {
      throw Failure("\(song.title) has no chapters")
    }
    let current = song.chapter(at: audible.position)
    let number: Int
    switch choice {
    case .next:
      number = (current?.number ?? 0) + 1
    case .previous:
      let isNearStart = audible.position - (current?.start ?? 0) <= Self.restartSeconds
      number = (current?.number ?? 0) - (isNearStart ? 1 : 0)
    case .number(let wanted):
      guard wanted <= song.chapters.count else {
        throw Failure("\(song.title) has \(Wording.count(song.chapters.count, "chapter"))")
      }
      number = wanted
    }

    if let chapter = song.chapters[safe: number - 1] {
      try jumpWithinSong(to: chapter.start, playing: audible.isPlaying)
      return .chapter(title: chapter.title)
    }
    if choice == .next, try planner.playable(.forward) == nil {
      throw Failure("This is the last chapter")
    }
    try skip(choice == .next ? .forward : .backward)
    return .done
  }

  /// Puts its tracks in the place of each disc that a cue sheet has divided. If the current entry
  /// was one, it gives where a position in the disc lies in the track that is current now.
  mutating func expandDiscs(at position: Double) throws -> Double? {
    let tracksByDisc = try surroundings.songs.tracksOfSupersededDiscs()
    guard !tracksByDisc.isEmpty else { return nil }
    let currentTracks = state.queue.currentEntry.flatMap { tracksByDisc[$0.song] }
    state.queue.expand(tracksByDisc)
    guard let currentTracks, let first = state.queue.currentPosition else { return nil }

    let songs = try surroundings.songs.songs(Set(currentTracks))
    let starts = currentTracks.map { songs[$0]?.span.start ?? 0 }
    let index = starts.lastIndex { $0 <= position } ?? 0
    state.queue.current = state.queue.order[first + index].id
    return max(0, position - starts[index])
  }
}
