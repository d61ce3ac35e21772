/// A listen as ListenBrainz takes it.
package struct Scrobble: Sendable, JSONConvertible {
  package let json: JSON

  /// Nil for a book, and for a song whose title or artist no tag states. Without a date, it says
  /// what is playing now.
  package init?(of song: Song, date: Int?) {
    guard !song.isBook, let title = song.tags.stated(.title), let artist = song.tags.stated(.artist)
    else {
      return nil
    }
    let details = JSON([
      "duration_ms": song.audio.duration.map { Int($0.clamped(to: 0...Limits.seconds) * 1000) },
      "tracknumber": song.tags.stated(.track).flatMap { Int($0) },
      "media_player": "Segue",
      "submission_client": "Segue",
      "submission_client_version": segueVersion,
    ])
    let track = JSON([
      "artist_name": artist,
      "track_name": title,
      "release_name": song.tags.stated(.album),
      "additional_info": details.withoutNulls,
    ])
    json = JSON(["listened_at": date, "track_metadata": track.withoutNulls]).withoutNulls
  }
}

extension JSON {
  fileprivate var withoutNulls: JSON {
    guard case .object(let members) = self else { return self }
    return .object(members.filter { $0.value.text != JSON.null.text })
  }
}
