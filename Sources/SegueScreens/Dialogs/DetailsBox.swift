import SegueCore

/// All that is known about one row. Any key that does not scroll it closes it.
struct DetailsBox: Dialog {
  private struct Detail {
    let name: String
    let value: String
  }

  private static let greatestWidth: Int = 84
  /// A longer name of a tag is cut.
  private static let nameWidths: ClosedRange<Int> = 14...30

  /// The text fields of a song that come first. The others follow in the field table's order.
  private static let leadingFields: [Field] = [
    .title, .artist, .album, .albumArtist, .composer, .genre,
  ]

  private static let scrollSteps: [Key: Int] = [
    .special(.down): 1, .character("j"): 1, .special(.up): -1, .character("k"): -1,
    .special(.pgdn): 10, .special(.pgup): -10,
  ]

  private var details: [Detail] = []
  /// The song whose file's tags are still to come.
  private var awaitedSong: SongID?
  /// How many details have been scrolled out of view.
  private var top: Int = 0

  /// Nil for a heading.
  init?(_ row: Row, with surroundings: Surroundings) {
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

  /// The same box, with every tag in a song's file below the rest.
  func adding(_ tags: Result<[FileTag], Failure>, of song: SongID) -> DetailsBox {
    guard song == awaitedSong else { return self }
    var box = self
    box.awaitedSong = nil
    box.details.append(Detail(name: "", value: " "))
    switch tags {
    case .success(let tags):
      box.add("In the file", Wording.count(tags.count, "tag"))
      for tag in tags { box.add(tag.name, tag.value) }
    case .failure(let failure):
      box.add("In the file", failure.message)
    }
    return box
  }

  mutating func press(
    _ key: Key, in area: DialogArea, with surroundings: Surroundings
  ) -> [Request] {
    guard let step = Self.scrollSteps[key] else { return [.closeDialog] }
    let typesetter = Typesetter(isUnicode: true)
    let lastTop = details.indices.partitionPoint { first in
      lines(of: details[first...], in: area, typesetter).count <= Self.linesInView(area)
    }
    top = (top + step).clamped(to: 0...min(lastTop, details.count - 1))
    return []
  }

  func draw(in area: DialogArea, on grid: inout CellGrid, _ palette: Palette) {
    let all = lines(of: details[...], in: area, grid.typesetter)
    let fits = all.count <= Self.linesInView(area)
    let shown = fits ? all : lines(of: details[top...], in: area, grid.typesetter)
    let inside = grid.drawBox(
      area.room.centred(width: Self.greatestWidth, height: all.count + CellGrid.frameSize.rows),
      title: "Details",
      footer: fits ? "Esc closes" : "↓ shows more · Esc closes",
      palette)
    for (offset, line) in shown.prefix(inside.height).enumerated() {
      let row = inside.row(offset)
      grid.put(line.name, palette.muted, in: row.inset(right: row.width - nameWidth + 1))
      grid.put(line.value, palette.text, in: row.inset(left: nameWidth))
    }
  }

  private var nameWidth: Int {
    let longestName = details.map(\.name.count).max() ?? 0
    return (longestName + 2).clamped(to: Self.nameWidths)
  }

  private static func linesInView(_ area: DialogArea) -> Int {
    area.room.height - CellGrid.frameSize.rows
  }

  /// A value that is too long goes on in lines without a name.
  private func lines(of details: ArraySlice<Detail>, in area: DialogArea, _ typesetter: Typesetter)
    -> [Detail]
  {
    let width = min(area.room.width, Self.greatestWidth)
    let valueWidth = max(1, width - CellGrid.frameSize.columns - nameWidth)
    return details.flatMap { detail in
      typesetter.wrap(detail.value, to: valueWidth).enumerated().map { index, part in
        Detail(name: index == 0 ? detail.name : "", value: part)
      }
    }
  }

  /// A detail without a value is left out.
  private mutating func add(_ name: String, _ value: String?) {
    guard let value, !value.isEmpty else { return }
    details.append(Detail(name: name, value: value))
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
