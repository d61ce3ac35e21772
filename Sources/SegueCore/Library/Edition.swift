/// What may tell an album from others of its title and artist.
package struct Edition {
  /// Each is named if any namesake differs in it.
  private let traits: [String?]
  /// Each is named only if a namesake is still not told apart.
  private let lastResorts: [String?]

  package init(of album: Album, firstSong song: Song) {
    let path = song.location.path
    let folder = path.map(DiscName.albumFolder)
    let nameOnDisc = path.flatMap { DiscName(ofFolder: $0.parent)?.album }
    traits = [
      song.asset.onServer?.server.address.host,
      song.tags.value(of: .edition),
      song.tags.value(of: .conductor),
      album.year.map(String.init),
      song.audio.codec,
    ]
    lastResorts = [
      song.asset.onServer == nil ? "own files" : nil,
      song.tags.artist,
      song.tags.line(of: .performer),
      song.tags.value(of: .label),
      song.audio.sampleRateText,
      Wording.count(album.totals.songs, "song"),
      nameOnDisc,
      folder?.tidiedName,
      folder?.parent.tidiedName,
      folder?.description,
      path?.name.description,
    ]
  }

  /// Nil if there are no namesakes.
  package func label(among namesakes: [Edition]) -> String? {
    var words: [String] = []
    var alike = namesakes
    for (index, trait) in traits.enumerated() {
      guard let trait, namesakes.contains(where: { $0.traits[index] != trait }) else { continue }
      words.append(trait)
      alike.removeAll { $0.traits[index] != trait }
    }
    for (index, trait) in lastResorts.enumerated() {
      guard let trait, alike.contains(where: { $0.lastResorts[index] != trait }) else { continue }
      words.append(trait)
      alike.removeAll { $0.lastResorts[index] != trait }
    }
    return words.joined(separator: " · ").nonEmpty
  }
}
