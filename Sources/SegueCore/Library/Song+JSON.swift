extension Song: JSONConvertible {
  /// The tags that `json` names itself, to keep their released order and fallbacks.
  private static let namedFields: Set<Field> = [
    .title, .artist, .album, .albumArtist, .track, .disc, .year, .genre,
  ]

  private static let furtherFields: [Field] = Field.all.filter { field in
    field.jsonKey != nil && !namedFields.contains(field)
  }

  package var json: JSON {
    let named: KeyValuePairs<String, any JSONConvertible> = [
      "id": id,
      "path": location.redacted,
      "title": title,
      "artist": tags.artist,
      "artists": tags.artists,
      "album": tags.album,
      "album_artist": albumArtist,
      "track": tags.track,
      "disc": tags.disc,
      "year": tags.year,
      "genre": tags.line(of: .genre),
      "duration": audio.duration,
      "available": isAvailable,
      "favourite": isFavourite,
      "plays": plays,
      "last_played": lastPlayed,
      "offline": hasOfflineCopy,
    ]
    let further = Self.furtherFields.map { ($0.jsonKey ?? $0.name, tags.json(of: $0)) }
    return .object(named.map { ($0.key, $0.value.json) } + further)
  }
}

extension Tags {
  func json(of field: Field) -> JSON {
    switch field.kind {
    case .text: field.isSeveral ? values(of: field).json : value(of: field).json
    case .number: number(of: field).json
    case .flag: (value(of: field) != nil).json
    }
  }
}
