import SegueCore

// What the box says about each thing.
extension DetailsBox {
  private static let namedMisses: Int = 200

  /// The text fields of a song that come first. The others follow in the field table's order.
  private static let leadingFields: [Field] = [
    .title, .artist, .album, .albumArtist, .composer, .genre,
  ]

  init(_ report: MoveReport) {
    self.init(title: "Moving in")
    add("Result", report.summary)
    for line in report.details(namingUpTo: Self.namedMisses) { add(line.heading, line.text) }
  }

  /// Nil for a heading.
  init?(_ row: Row, with surroundings: Surroundings) {
    self.init(title: "Details")
    switch row {
    case .song(let song):
      awaitedSong = song.id
      addTags(of: song)
      addSound(of: song)
      addHistory(of: song, with: surroundings)
    case .source(let source):
      add("Path", source.path.description)
      add("State", source.problem.map { "offline. " + $0 } ?? source.state)
      for volume in source.awayVolumes {
        add("Offline", volume.path.description)
      }
      add("Songs", Wording.number(source.songs))
      add("Missing", Wording.number(source.missing))
      add("Skipped", Wording.number(source.skipped))
      add("Audio files", Wording.number(source.files))
      add("Last sync", source.lastSync.map(surroundings.ago))
    case .item(let item):
      add("Path", item.path.description)
      add("Imported", "\(item.imported) of \(item.files)")
      add("Skipped", item.reason)
    case .album(let album):
      add("Album", album.title)
      add("Artist", album.artist)
      add("Year", album.year.map(String.init))
      add("Edition", album.edition)
      add("Holds", album.totals.summary)
    case .artist(let artist):
      add("Name", artist.name)
      add("Holds", artist.totals.summary)
    case .genre(let genre):
      add("Name", genre.name)
      add("Holds", genre.totals.songs > 0 ? genre.totals.summary : nil)
    case .composer(let composer):
      add("Name", composer.name)
      add("Holds", composer.totals.summary)
    case .work(let work):
      add("Name", work.name)
      add("Holds", work.totals.summary)
    case .folder(let folder):
      add("Path", folder.path.description)
      add("Holds", folder.totals.summary)
    case .playlist(let playlist):
      add("Name", playlist.name)
      add("Search", playlist.search)
      add("Follows", playlist.file?.description)
      add("Holds", playlist.totals.summary)
    case .heading:
      return nil
    }
  }

  private mutating func addTags(of song: Song) {
    let sortFields = Field.all.compactMap(\.sortField)
    let unlisted = Field.all.flatMap(\.dependents) + [.releaseID, .movementNumber]
    for field in (Self.leadingFields + Field.all).uniqued() {
      guard field.kind != .flag, !unlisted.contains(field) else { continue }
      let remark = song.tags.guessed.contains(field) ? " (guessed)" : ""
      add(field.label, Self.value(of: field, in: song).map { $0 + remark })
    }
    // The album artist's is a fact about the album.
    let ownSortFields = sortFields.filter { $0 != .albumArtistSort }
    add("Sorted as", dotted(ownSortFields.map(song.tags.line(of:))))
  }

  /// A song has a title and an album artist even when its tags name none.
  private static func value(of field: Field, in song: Song) -> String? {
    if field == .title { return song.title }
    if field == .albumArtist { return song.albumArtist }
    if field == .rating { return song.tags.rating?.glyphs }
    return song.tags.line(of: field)
  }

  private mutating func addSound(of song: Song) {
    let loudness = song.loudness
    var gains: [String] = []
    if let gain = loudness.trackGain { gains.append("track \(Wording.decimal(gain)) dB") }
    if let gain = loudness.albumGain { gains.append("album \(Wording.decimal(gain)) dB") }
    if loudness != song.audio.loudness, !gains.isEmpty { gains.append("measured by Segue") }
    add("Length", song.audio.duration.map(Wording.clock))
    add("Starts at", song.isPart ? Wording.clock(song.span.start) + " in its file" : nil)
    add("Chapters", song.chapters.isEmpty ? nil : Wording.number(song.chapters.count))
    add("Format", song.audio.summary)
    add("ReplayGain", gains.joined(separator: ", "))
  }

  private mutating func addHistory(of song: Song, with surroundings: Surroundings) {
    let lastPlayed = song.lastPlayed.map { ", last " + surroundings.ago($0) } ?? ""
    var states: [String] = []
    if !song.isAvailable { states.append("not available") }
    if song.hasOfflineCopy { states.append("kept offline") }
    if song.isFavourite { states.append("favourite") }
    add("Plays", Wording.number(song.plays) + lastPlayed)
    add("Added", song.isInLibrary ? surroundings.ago(song.added) : "not in the library")
    add("State", states.joined(separator: ", "))
    add("Path", song.location.description)
  }
}
