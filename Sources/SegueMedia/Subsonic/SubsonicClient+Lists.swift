import SegueCore
import SegueSystem

/// Some of a server's songs.
package struct SongPage: Sendable {
  package static let size: Int = 500

  package var songs: [ServerSong] = []
  /// How far the next page lies from this one.
  package var entryCount: Int = 0
}

package struct ServerAlbum: Sendable {
  package let id: String
  /// In seconds since 1970. Only OpenSubsonic tells it.
  package let lastPlayed: Int?
}

package struct ServerPlaylist: Sendable {
  package let id: String
  package let name: String
  /// It changes with the playlist. Nil if the server does not say when that last changed.
  package let print: Int?
}

extension SubsonicClient {
  /// A page of all songs, on a server for which this `query` finds all.
  package func songs(foundBy query: String, from offset: Int, count: Int = SongPage.size) throws
    -> SongPage
  {
    let parameters: KeyValuePairs<String, String> = [
      "query": query, "artistCount": "0", "albumCount": "0",
      "songCount": String(count), "songOffset": String(offset),
    ]
    return try page(of: "search3", parameters)
  }

  package func songs(on album: ServerAlbum) throws -> SongPage {
    try page(of: "getAlbum", ["id": album.id])
  }

  /// Nil if the server says that it has none of that id.
  package func song(_ id: String) throws -> ServerSong? {
    do {
      return try page(of: "getSong", ["id": id]).songs.first
    } catch let failure as Failure where failure.kind == .notFound {
      return nil
    }
  }

  package func forEachStarredSong(_ body: @escaping (ServerSong) -> Void) throws {
    var collector = SongCollector()
    try wholeList("getStarred2", in: "starred2") { collector.take($0).map(body) }
  }

  package func forEachSong(in playlist: ServerPlaylist, _ body: @escaping (ServerSong) -> Void)
    throws
  {
    var collector = SongCollector()
    try wholeList("getPlaylist", ["id": playlist.id], in: "playlist") {
      collector.take($0).map(body)
    }
  }

  /// `order` is one of the API's kinds of list.
  package func albums(by order: String, from offset: Int = 0, count: Int = SongPage.size) throws
    -> [ServerAlbum]
  {
    var albums: [ServerAlbum] = []
    let parameters: KeyValuePairs<String, String> = [
      "type": order, "size": String(count), "offset": String(offset),
    ]
    try call("getAlbumList2", parameters, stallSeconds: Self.listSeconds) { element in
      guard element.name == "album", let id = element["id"] else { return }
      albums.append(ServerAlbum(id: id, lastPlayed: element["played"].flatMap(Clock.date)))
    }
    return albums
  }

  package func playlists() throws -> [ServerPlaylist] {
    var playlists: [ServerPlaylist] = []
    try wholeList("getPlaylists", in: "playlists") { element in
      guard element.name == "playlist", let id = element["id"] else { return }
      let print = element["changed"].map { changed in
        "\(id) \(changed) \(element["songcount"] ?? "")".utf8.stableHash()
      }
      playlists.append(
        ServerPlaylist(id: id, name: element["name"]?.tidied ?? "Playlist", print: print))
    }
    return playlists
  }

  /// When its songs last changed, by its own clock. Nil if it does not say.
  package func timeOfChange(since known: Int?) throws -> Int? {
    // Of a collection that has not changed since then, a server lists no artists.
    let since = known.map { $0 + 1 } ?? 0
    let parameters: KeyValuePairs<String, String> = ["ifModifiedSince": String(since)]
    var time = known
    let answer = try unlessRefused {
      try call(
        "getIndexes", parameters, stallSeconds: Self.listSeconds, limit: Limits.unpagedReplyBytes
      ) { element in
        if element.name == "indexes" { time = element.number("lastmodified") }
      }
    }
    guard answer != nil, let time, Self.plausibleTimes.contains(time) else { return nil }
    return time
  }

  /// In milliseconds since 1970.
  private static let plausibleTimes: Range<Int> = 1..<(1 << 42)
  /// A server may be silent for this long while it puts a list together.
  private static let listSeconds: Double = 120

  private func page(of method: String, _ parameters: KeyValuePairs<String, String>) throws
    -> SongPage
  {
    var page = SongPage()
    var collector = SongCollector()
    try call(method, parameters, stallSeconds: Self.listSeconds) { element in
      if let song = collector.take(element) { page.songs.append(song) }
    }
    page.entryCount = collector.entryCount
    return page
  }

  /// An answer without its `part` is a refusal, so that it is not taken for a list that is empty.
  private func wholeList(
    _ method: String,
    _ parameters: KeyValuePairs<String, String> = [:],
    in part: String,
    visit: @escaping Visitor
  ) throws {
    let reply = try call(
      method, parameters, stallSeconds: Self.listSeconds, limit: Limits.unpagedReplyBytes,
      visit: visit)
    guard reply.parts.contains(part) else { throw Failure("The server has no answer to \(method)") }
  }
}
