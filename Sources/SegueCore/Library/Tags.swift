/// What a file says about its song, or what the listener has said in its place.
package struct Tags: Equatable, Sendable {
  package var title: String?
  package var artists: [String] = []
  package var album: String?
  package var albumArtist: String?
  package var composer: String?
  package var genre: String?
  package var track: Int?
  package var disc: Int?
  package var year: Int?
  package var isCompilation: Bool = false
  package var titleSort: String?
  package var artistSort: String?
  package var albumSort: String?
  package var albumArtistSort: String?

  package init(title: String? = nil, artists: [String] = [], album: String? = nil) {
    self.title = title
    self.artists = artists
    self.album = album
  }

  /// The artists as one line.
  package var artist: String? {
    artists.count < 2 ? artists.first : artists.joined(separator: ", ")
  }
}

/// A tag that can be edited.
package enum TagField: String, CaseIterable, Sendable {
  case title, artist, album
  case albumArtist = "album_artist"
  case year, track, disc, genre

  package var label: String { rawValue.replacing("_", with: " ").capitalized }

  package init(named name: String) throws {
    let plain = name.lowercased().filter(\.isLetter)
    guard
      let field = Self.allCases.first(where: {
        [plain, String(plain.dropLast(plain == "artists" ? 1 : 0))].contains(
          $0.rawValue.filter(\.isLetter))
      })
    else {
      let names = Self.allCases.map(\.rawValue)
      throw Failure.usage(
        "There is no field \"\(name)\". The fields are \(names.joined(separator: ", ")).")
    }
    self = field
  }

  /// The value as it will be stored, where empty text clears the field.
  package func validated(_ text: String) throws -> String {
    guard text.unicodeScalars.count <= Limits.tagCharacters else {
      throw Failure.usage(
        "\(label) is longer than \(Wording.number(Limits.tagCharacters)) characters")
    }
    let value = text.tidied ?? ""
    if self == .title, value.isEmpty { throw Failure.usage("A song needs a title") }
    guard [.year, .track, .disc].contains(self), !value.isEmpty else { return value }
    guard let number = Int(value), (1...9999).contains(number) else {
      throw Failure.usage("\(label) must be a number from 1 to 9999, not \"\(value)\"")
    }
    return String(number)
  }
}

/// New values for some fields. Several artists are separated by semicolons.
package typealias TagEdits = [TagField: String]

extension Tags {
  package subscript(field: TagField) -> String {
    get {
      switch field {
      case .title: title ?? ""
      case .artist: artists.joined(separator: "; ")
      case .album: album ?? ""
      case .albumArtist: albumArtist ?? ""
      case .year: year.map(String.init) ?? ""
      case .track: track.map(String.init) ?? ""
      case .disc: disc.map(String.init) ?? ""
      case .genre: genre ?? ""
      }
    }
    set {
      switch field {
      case .title: (title, titleSort) = (newValue.nonEmpty, nil)
      case .artist:
        (artists, artistSort) = (newValue.split(separator: ";").compactMap(\.trimmed.nonEmpty), nil)
      case .album: (album, albumSort) = (newValue.nonEmpty, nil)
      case .albumArtist: (albumArtist, albumArtistSort) = (newValue.nonEmpty, nil)
      case .year: year = Int(newValue)
      case .track: track = Int(newValue)
      case .disc: disc = Int(newValue)
      case .genre: genre = newValue.nonEmpty
      }
    }
  }

  package func applying(_ edits: TagEdits) -> Tags {
    var edited = self
    for (field, value) in edits { edited[field] = value }
    return edited
  }
}
