/// Works out other tags for each of some songs.
package enum TagRule: Equatable, Sendable {
  /// Track numbers, in the order of the songs.
  case numbering(from: Int)
  case names(NamePattern)

  package init(numberingFrom typed: String) throws {
    guard let first = Int(try Field.track.validated(typed)) else {
      throw Failure.usage("The first number is missing")
    }
    self = .numbering(from: first)
  }

  /// One for each song, in order.
  package func changes(to songs: some Sequence<Song>) -> [TagChange] {
    songs.enumerated().map { position, song in
      TagChange(song: song, edits: edits(for: song, at: position) ?? [:])
    }
  }

  /// Why it gives some songs no tags.
  package func misfit(ofSongs count: Int) -> String {
    let songs = Wording.count(count, "song")
    return switch self {
    case .numbering:
      "Track numbers end at \(Field.typedNumbers.upperBound), which leaves out \(songs)"
    case .names: "The pattern does not fit the names of \(songs)"
    }
  }

  private func edits(for song: Song, at position: Int) -> TagEdits? {
    switch self {
    case .numbering(let first):
      let number = first + position
      return Field.typedNumbers.contains(number) ? [.track: String(number)] : nil
    case .names(let pattern):
      // The name of a whole disc is not that of its tracks.
      return song.isPart ? nil : song.location.path.flatMap(pattern.tags)
    }
  }
}

/// What a rule gives one song.
package struct TagChange: Equatable, Sendable {
  package let song: Song
  /// Empty if the rule does not fit the song.
  package let edits: TagEdits

  /// In the order of the field table.
  package var fields: [Field] { Field.editable.filter { edits[$0] != nil } }
}
