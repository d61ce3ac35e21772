import SegueCore

/// All that is known about one row. Any key closes it.
struct DetailsBox: Dialog {
  private struct Detail {
    let name: String
    let value: String
  }

  private static let greatestWidth: Int = 84
  private static let leastNameWidth: Int = 14
  /// What the frame and its padding take.
  private static let frameWidth: Int = 4

  /// The text fields of a song that come first. The others follow in the field table's order.
  private static let leadingFields: [Field] = [
    .title, .artist, .album, .albumArtist, .composer, .genre,
  ]

  private var details: [Detail] = []

  /// Nil for a heading.
  init?(_ row: Row, with surroundings: Surroundings) {
    switch row {
    case .song(let song):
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
      add("Holds", album.totals.summary)
    case .artist(let artist):
      add("Name", artist.name)
      add("Holds", artist.totals.summary)
    case .genre(let genre):
      add("Name", genre.name)
      add("Holds", genre.totals.summary)
    case .playlist(let playlist):
      add("Name", playlist.name)
      add("Search", playlist.search)
      add("Holds", playlist.totals.summary)
    case .heading:
      return nil
    }
  }

  func press(_ key: Key, in area: DialogArea, with surroundings: Surroundings) -> [Request] {
    [.closeDialog]
  }

  func draw(in area: DialogArea, on grid: inout CellGrid, _ palette: Palette) {
    let width = min(area.room.width, Self.greatestWidth)
    let longestName = details.map(\.name.count).max() ?? 0
    let nameWidth = max(Self.leastNameWidth, longestName + 2)
    let valueWidth = max(1, width - Self.frameWidth - nameWidth)
    var lines: [[StyledText]] = []
    for detail in details {
      for (index, part) in grid.typesetter.wrap(detail.value, to: valueWidth).enumerated() {
        let name = (index == 0 ? detail.name : "").filled(to: nameWidth)
        lines.append([StyledText(name, palette.muted), StyledText(part, palette.text)])
      }
    }
    let box = area.room.centred(width: width, height: lines.count + 2)
    let inside = grid.drawBox(box, title: "Details", footer: "Esc closes", palette)
    for (offset, line) in lines.enumerated() {
      grid.put(line, in: inside.row(offset))
    }
  }

  /// A detail without a value is left out.
  private mutating func add(_ name: String, _ value: String?) {
    guard let value, !value.isEmpty else { return }
    details.append(Detail(name: name, value: value))
  }

  private mutating func addTags(of song: Song) {
    let sortFields = Field.all.compactMap(\.sortField)
    for field in (Self.leadingFields + Field.all).uniqued() {
      guard field.kind != .flag, !sortFields.contains(field) else { continue }
      add(field.label, Self.value(of: field, in: song))
    }
    // The album artist's is a fact about the album.
    let ownSortFields = sortFields.filter { $0 != .albumArtistSort }
    add("Sorted as", dotted(ownSortFields.map(song.tags.line(of:))))
  }

  /// A song has a title and an album artist even when its tags name none.
  private static func value(of field: Field, in song: Song) -> String? {
    if field == .title { return song.title }
    if field == .albumArtist { return song.albumArtist }
    return song.tags.line(of: field)
  }

  private mutating func addSound(of song: Song) {
    let loudness = song.audio.loudness
    var gains: [String] = []
    if let gain = loudness.trackGain { gains.append("track \(Wording.decimal(gain)) dB") }
    if let gain = loudness.albumGain { gains.append("album \(Wording.decimal(gain)) dB") }
    add("Length", song.audio.duration.map(Wording.clock))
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
