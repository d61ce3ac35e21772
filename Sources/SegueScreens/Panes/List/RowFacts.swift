import SegueCore

/// What a table can say of a row that is not a song. What does not apply to the row is empty.
struct RowFacts {
  enum Fact {
    case name, artist, year, albums, works, songs, time, lastSync, folder, address
    /// A playlist's search, a source's state, or how much of a folder has been imported.
    case note
    /// These three are of an entry: why Segue has queued it, and when and how much it was heard.
    case reason, whenHeard, lengthHeard
  }

  private var facts: [Fact: String] = [:]
  /// What it shows among songs, as in the results of a search.
  private var amongSongs: [SongColumn: String] = [:]

  init(_ row: Row, with surroundings: Surroundings) {
    facts[.name] = row.name
    amongSongs[.tag(.title)] = row.name
    switch row {
    case .album(let album): describe(album)
    case .artist(let artist): describe(artist)
    case .genre(let genre): describe(genre.totals)
    case .composer(let composer): describe(composer)
    case .work(let work): describe(work)
    case .playlist(let playlist): describe(playlist)
    case .folder(let folder): describe(folder)
    case .source(let source): describe(source, with: surroundings)
    case .item(let item): describe(item, with: surroundings)
    case .song, .heading: break
    }
  }

  subscript(content: TableColumn.Content) -> String {
    switch content {
    case .fact(let fact): facts[fact] ?? ""
    case .song(let column): amongSongs[column] ?? ""
    }
  }

  private mutating func describe(_ album: Album) {
    facts[.artist] = album.artist
    facts[.year] = album.year.map(String.init)
    facts[.songs] = Wording.number(album.totals.songs)
    facts[.time] = Wording.clock(album.totals.duration)
    amongSongs[.tag(.artist)] = facts[.artist]
    amongSongs[.tag(.album)] = Wording.count(album.totals.songs, "song")
    amongSongs[.tag(.year)] = facts[.year]
    amongSongs[.time] = facts[.time]
  }

  private mutating func describe(_ artist: Artist) {
    facts[.albums] = artist.albums > 0 ? Wording.number(artist.albums) : nil
    describe(artist.totals)
  }

  private mutating func describe(_ composer: Composer) {
    facts[.works] = composer.works > 0 ? Wording.number(composer.works) : nil
    describe(composer.totals)
  }

  private mutating func describe(_ work: Work) {
    facts[.albums] = Wording.number(work.recordings)
    facts[.songs] = Wording.number(work.totals.songs)
    amongSongs[.tag(.artist)] = Wording.count(work.recordings, "recording")
    amongSongs[.tag(.album)] = Wording.count(work.totals.songs, "song")
  }

  private mutating func describe(_ playlist: Playlist) {
    describe(playlist.totals)
    facts[.note] = playlist.file?.name.description
    guard let search = playlist.search else { return }
    facts[.note] = search
    amongSongs[.tag(.album)] = search
  }

  private mutating func describe(_ folder: SongFolder) {
    describe(folder.totals)
    amongSongs = [.tag(.title): folder.path.name.description + "/"]
  }

  private mutating func describe(_ totals: Totals) {
    facts[.songs] = Wording.number(totals.songs)
    facts[.time] = totals.songs > 0 ? Wording.span(totals.duration) : nil
    amongSongs[.tag(.album)] = totals.songs > 0 ? Wording.count(totals.songs, "song") : nil
  }

  private mutating func describe(_ source: Source, with surroundings: Surroundings) {
    facts[.name] = surroundings.abbreviated(source.path)
    facts[.note] = Self.state(of: source, during: surroundings.progress)
    facts[.songs] = Wording.number(source.songs)
    facts[.lastSync] = source.lastSync.map(surroundings.ago)
  }

  private mutating func describe(_ item: SourceItem, with surroundings: Surroundings) {
    facts[.folder] = surroundings.abbreviated(item.path.parent)
    if item.isFolder {
      facts[.name]? += "/"
      facts[.note] = "\(Wording.number(item.imported)) of \(Wording.count(item.files, "file"))"
    } else if item.imported > 0 {
      facts[.note] = "imported"
    }
    if let reason = item.reason {
      facts[.note] = reason
    }
  }

  static func state(of source: Source, during work: [Progress]) -> String {
    if let problem = source.problem { return "offline: " + problem }
    let isImporting = work.contains { !$0.work.isAnalysis && source.path.contains($0.current) }
    if isImporting { return "importing" }
    let present = source.songs - source.missing
    let leftOut = source.files - present - source.skipped
    var parts = [source.state]
    if !source.awayVolumes.isEmpty {
      parts.append(Wording.count(source.awayVolumes.count, "folder") + " offline")
    }
    if source.missing > 0 { parts.append("\(Wording.number(source.missing)) missing") }
    if source.skipped > 0 { parts.append("\(Wording.number(source.skipped)) skipped") }
    if leftOut > 0 { parts.append("\(Wording.number(leftOut)) left out") }
    return parts.joined(separator: ", ")
  }
}
