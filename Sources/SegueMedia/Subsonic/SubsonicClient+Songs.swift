import SegueCore

extension SubsonicClient {
  /// Whether the server would send a song's file. None of it is fetched.
  package func hasFile(of id: String) throws -> Bool {
    let file = WebFile(address: login.address(ofFile: id), login: login, cacheKey: [])
    let request = file.request(for: .range(0..<1), stallSeconds: HTTPRequest.usualStallSeconds)
    do {
      try file.requireFile(in: http.response(to: request))
      return true
    } catch {
      return false
    }
  }
}

// MARK: - Marks

extension SubsonicClient {
  package func setStarred(_ isStarred: Bool, of id: String) throws {
    try call(isStarred ? "star" : "unstar", ["id": id])
  }

  package func setRating(_ rating: Int, of id: String) throws {
    try call("setRating", ["id": id, "rating": String(rating)])
  }

  /// The date is in seconds since 1970.
  package func countPlay(of id: String, at date: Int) throws {
    try call("scrobble", ["id": id, "time": String(date * 1000), "submission": "true"])
  }
}

// MARK: - Covers and lyrics

extension SubsonicClient {
  /// The server may shrink it to `side` pixels.
  package func cover(_ id: String, side: Int?) throws -> [UInt8] {
    let whole = request("getCoverArt", ["id": id])
    let sized = side.map { request("getCoverArt", ["id": id, "size": String($0)]) }
    return try contents(of: sized ?? whole, limit: Limits.pictureBytes)
  }

  /// `tags` are those of the song with that id.
  package func lyrics(of id: String, tags: Tags) throws -> Lyrics? {
    if login.server.isOpenSubsonic, let found = try unlessRefused({ try lyrics(byID: id) }) {
      return found
    }
    guard let artist = tags.artists.first, let title = tags.title else { return nil }
    var text = ""
    try unlessRefused {
      try call("getLyrics", ["artist": artist, "title": title], limit: Limits.lyricsBytes) {
        found in
        // A server may take "Home" to mean "Homeward" too.
        let isMeant = (found["title"]?.tidied ?? title).lowercased() == title.lowercased()
        if found.name == "lyrics", isMeant { text = found.text }
      }
    }
    return Lyrics(text)
  }

  /// Of several versions, one with times is best.
  private func lyrics(byID id: String) throws -> Lyrics? {
    var versions: [Lyrics] = []
    var lines: [String] = []
    try call("getLyricsBySongId", ["id": id], limit: Limits.lyricsBytes) { element in
      if element.name == "line" {
        let time = element.number("start").map { "[0:\(Double($0) / 1000)]" } ?? ""
        lines.append(time + element.text)
      } else if element.name == "structuredlyrics" {
        let offset = "[offset:\(element.number("offset") ?? 0)]"
        let text = ([offset] + exchange(&lines, with: [])).joined(separator: "\n")
        if let version = Lyrics(text) { versions.append(version) }
      }
    }
    return versions.first(where: \.isTimed) ?? versions.first
  }
}
