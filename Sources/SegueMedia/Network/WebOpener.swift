import SegueCore

/// Opens what an address turns out to be: a file, a broadcast, an HLS stream, or a playlist of a
/// station's mirrors, of which the first that answers is played.
package struct WebOpener {
  /// How many addresses one track may lead to.
  private static let mostTries: Int = 12

  private let options: NetworkOptions
  private let cache: StreamCache?
  private let onWait: RemoteSource.WaitObserver
  private var tried: [WebAddress] = []

  package init(
    options: NetworkOptions, cache: StreamCache?, onWait: @escaping RemoteSource.WaitObserver
  ) {
    self.options = options
    self.cache = cache
    self.onWait = onWait
  }

  package mutating func open(_ file: WebFile) throws -> OpenSound {
    tried.append(file.address)
    let isCalledPlaylist = PlaylistFile.hasPlaylistExtension(.web(file.address))
    if isCalledPlaylist, let playlist = try playlist(at: file.address) { return try open(playlist) }
    do {
      return try OpenSound(RemoteSource(file, options: options, cache: cache, onWait: onWait))
    } catch let failure as Failure where failure.kind == .unsupported && file.login == nil {
      guard !isCalledPlaylist, let playlist = try playlist(at: file.address) else { throw failure }
      return try open(playlist)
    }
  }

  private mutating func open(_ playlist: WebPlaylist) throws -> OpenSound {
    guard playlist.isHLS else {
      let entries = try playlist.items().prefix(Self.mostTries)
      return try openFirst(
        of: entries.compactMap { try playlist.address.resolving($0.entry.bytes) })
    }
    let stream = try HLSStream(playlist)
    let variants = stream.playlist.variants
    guard variants.isEmpty else { return try openFirst(of: variants.map(stream.address)) }
    return OpenSound(HLSDecoder(stream, options: options, onWait: onWait))
  }

  private mutating func openFirst(of addresses: [WebAddress]) throws -> OpenSound {
    var firstFailure: Failure?
    for address in addresses where !tried.contains(address) && tried.count < Self.mostTries {
      do {
        return try open(WebFile(address))
      } catch let failure as Failure where failure.kind != .cancelled {
        firstFailure = firstFailure ?? failure
      }
    }
    throw firstFailure ?? Failure("Its playlist leads to no sound on the web", kind: .unsupported)
  }

  private func playlist(at address: WebAddress) throws -> WebPlaylist? {
    let playlist = try WebPlaylist.fetch(address, stallSeconds: options.stallSeconds) { [onWait] in
      try onWait(.connecting)
    }
    try onWait(nil)
    return playlist
  }
}
