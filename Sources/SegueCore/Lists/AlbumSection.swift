/// Songs that stand together on an album's page: those of a disc, or the movements of a work.
package struct AlbumSection: Equatable {
  /// An empty one only sets its songs off from the work before them.
  package let heading: String?
  package private(set) var songs: [SongID] = []

  /// The songs are in the album's order.
  package static func all(of songs: [Song]) -> [AlbumSection] {
    let hasSeveralDiscs = Set(songs.map { $0.tags.disc ?? 1 }).count > 1
    let hasSeveralComposers = Set(songs.compactMap(\.tags.composer)).count > 1
    var sections: [AlbumSection] = []
    var current: (disc: Int, work: String?)?
    for song in songs {
      let disc = song.tags.disc ?? 1
      var work = song.tags.movementTitle == nil ? nil : song.tags.work
      if hasSeveralComposers, let name = work, let composer = song.tags.composer {
        work = "\(composer): \(name)"
      }
      if current?.disc != disc || current?.work != work {
        let startsDisc = hasSeveralDiscs && current?.disc != disc
        let parts = [startsDisc ? "Disc \(disc)" : nil, work].compactMap(\.self)
        let heading = parts.joined(separator: " · ")
        sections.append(AlbumSection(heading: sections.isEmpty ? heading.nonEmpty : heading))
        current = (disc, work)
      }
      sections[sections.count - 1].songs.append(song.id)
    }
    return sections
  }
}
