extension Song: JSONConvertible {
  /// The tags that `json` names itself, to keep their released order and fallbacks.
  private static let namedFields: Set<Field> = [
    .title, .artist, .album, .albumArtist, .track, .disc, .year,
  ]

  private static let furtherFields: [Field] = Field.all.filter { !namedFields.contains($0) }

  package var json: JSON {
    let named: KeyValuePairs<String, any JSONConvertible> = [
      "id": id,
      "path": location.redacted,
      "title": title,
      "artist": tags.artist,
      "artists": tags.names(in: .artist),
      "album": tags.album,
      "album_artist": albumArtist,
      "album_artists": albumArtists,
      "track": tags.track,
      "disc": tags.disc,
      "year": tags.year,
      "duration": audio.duration,
      "available": isAvailable,
      "favourite": isFavourite,
      "plays": plays,
      "last_played": lastPlayed,
      "offline": hasOfflineCopy,
      "format": audio.codec,
      "start": isPart ? span.start : nil,
      "end": isPart ? endInFile : nil,
      "loudness": loudness.trackGain.map { Loudness.reference - $0 },
      "album_loudness": loudness.albumGain.map { Loudness.reference - $0 },
    ]
    var members = named.map { (key: $0.key, value: $0.value.json) }
    for field in Self.furtherFields {
      if let key = field.jsonKey { members.append((key, tags.json(of: field))) }
      if let key = field.jsonListKey { members.append((key, tags.values(of: field).json)) }
    }
    return .object(members)
  }
}

extension Tags {
  func json(of field: Field) -> JSON {
    switch field.kind {
    case .text: line(of: field).json
    case .number: number(of: field).json
    case .flag: (value(of: field) != nil).json
    case .stars: value(of: field).map(JSON.literal) ?? .null
    }
  }
}
