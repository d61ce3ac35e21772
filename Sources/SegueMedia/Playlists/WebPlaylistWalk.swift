import SegueCore

/// Lays out a playlist on the web, with the playlists that lie inside it.
package struct WebPlaylistWalk {
  package enum Entry: Equatable {
    case song(WebAddress, title: String?)
    /// With the reason.
    case leftOut(String)
  }

  /// A server has this long to tell what an address without a telling name is.
  private static let glanceSeconds: Double = 3
  /// In a longer list, only an entry's name can show that it is a playlist.
  private static let mostGlances: Int = 10

  private var entries: [Entry] = []
  private var innerCount: Int = 0

  /// Nil if the address is that of a song, a broadcast or an HLS stream.
  package static func entries(at address: WebAddress, isPresumed: Bool = false) throws -> [Entry]? {
    let isExpected = isPresumed || PlaylistFile.hasPlaylistExtension(.web(address))
    let found = isExpected ? try WebPlaylist.fetch(address, isPresumed: true) : glance(at: address)
    guard let playlist = found, !playlist.isHLS else { return nil }
    var walk = WebPlaylistWalk()
    try walk.add(playlist, title: nil, inside: [address])
    return walk.entries
  }

  /// What goes wrong here is told when the address is played.
  private static func glance(at address: WebAddress) -> WebPlaylist? {
    let isCalledSound =
      Container.audioExtensions.contains(address.fileExtension) || Location.web(address).mayBeVideo
    guard !isCalledSound else { return nil }
    do {
      return try WebPlaylist.fetch(address, stallSeconds: glanceSeconds)
    } catch {
      return nil
    }
  }

  /// `outer` are the addresses that have led to it, and its own. `title` is what the last of those
  /// playlists called it.
  private mutating func add(_ playlist: WebPlaylist, title: String?, inside outer: [WebAddress])
    throws
  {
    let items = try playlist.items()
    for item in items {
      try PlaylistFile.requireRoom(for: [], after: entries.count)
      guard let address = try playlist.address.resolving(item.entry.bytes) else {
        entries.append(.leftOut("Refused, as it is not http or https: \(item.entry)"))
        continue
      }
      let mayBePlaylist =
        PlaylistFile.hasPlaylistExtension(.web(address)) || items.count <= Self.mostGlances
      if mayBePlaylist {
        try add(entry: address, title: item.title ?? title, inside: outer)
      } else {
        entries.append(.song(address, title: item.title ?? title))
      }
    }
  }

  private mutating func add(entry address: WebAddress, title: String?, inside outer: [WebAddress])
    throws
  {
    guard !outer.contains(address) else {
      return entries.append(.leftOut("Left out, as it lies inside itself: \(address)"))
    }
    // One that is not read now is read when it is played, as far as its first entry.
    guard innerCount < Limits.innerPlaylists, let inner = Self.glance(at: address), !inner.isHLS
    else { return entries.append(.song(address, title: title)) }
    guard outer.count < Limits.playlistDepth else {
      let cause = "playlists may lie only \(Limits.playlistDepth) deep"
      return entries.append(.leftOut("Left out, as \(cause): \(address)"))
    }
    innerCount += 1
    do {
      try add(inner, title: title, inside: outer + [address])
    } catch let failure as Failure where entries.count < Limits.playlistEntries {
      entries.append(.leftOut(failure.about("Left out \(address)").message))
    }
  }
}
