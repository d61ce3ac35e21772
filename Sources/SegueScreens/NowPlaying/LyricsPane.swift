import SegueCore

/// The playing song's words. Timed ones keep the line being sung in the middle, and plain ones
/// scroll through as the song goes on.
struct LyricsPane: Sendable {
  /// What fits of a line on one row.
  private struct WrappedLine {
    let index: Int
    let text: String
  }

  private static let leastWidth: Int = 5
  private static let mostCharactersOfLine: Int = 400

  private var isOn: Bool
  /// The song whose lyrics were last asked for.
  private var song: SongID?
  private var lyrics: Lyrics?

  init(isOn: Bool) {
    self.isOn = isOn
  }

  var hasSomethingToShow: Bool { isOn && lyrics != nil }

  /// When the next line is sung, in seconds into the song.
  func timeOfLine(after position: Double) -> Double? {
    guard isOn, let lyrics else { return nil }
    return lyrics.lines.lazy.compactMap(\.time).first { $0 > position }
  }

  /// Asks for the playing song's lyrics, once.
  mutating func refresh(with surroundings: Surroundings) -> [Request] {
    let playing = surroundings.status.song
    guard isOn, playing?.id != song else { return [] }
    song = playing?.id
    lyrics = nil
    guard let playing else { return [] }
    return [.effect(.fetchLyrics(playing))]
  }

  mutating func receive(_ found: Lyrics?, of owner: SongID) {
    if owner == song { lyrics = found }
  }

  mutating func toggle() -> [Request] {
    if isOn, lyrics == nil {
      return [.say("This song has no lyrics in its tags or in a .lrc file beside it")]
    }
    isOn.toggle()
    return [
      .remember(.lyrics, SavedSettings.value(isOn: isOn)),
      .say(isOn ? "Lyrics are shown where there are any" : "Lyrics hidden"),
    ]
  }

  func draw(in rect: Rect, on grid: inout CellGrid, with surroundings: Surroundings) {
    guard let lyrics, rect.width >= Self.leastWidth, rect.height > 0 else { return }
    let palette = surroundings.palette
    let sung = lyrics.isTimed ? lyrics.index(at: surroundings.status.position) : nil
    let centre = lyrics.isTimed ? sung ?? 0 : Self.guessLine(of: lyrics, at: surroundings.status)
    let rows = Self.wrap(lyrics, around: centre, in: rect, grid.typesetter)

    let centreRow = rows.firstIndex { $0.index == centre } ?? 0
    let top = (centreRow - (rect.height - 1) / 2).clamped(to: 0...max(0, rows.count - rect.height))
    let margin = max(0, rect.height - rows.count) / 2
    let unsungStyle = lyrics.isTimed ? palette.muted : palette.text
    for (offset, row) in rows.dropFirst(top).prefix(rect.height).enumerated() {
      let style = row.index == sung ? palette.accent.bold : unsungStyle
      grid.put(row.text, style, in: rect.row(margin + offset), .centre)
    }
  }

  /// The line that is as far through the words as the song is through its length.
  private static func guessLine(of lyrics: Lyrics, at status: PlayerStatus) -> Int {
    let length = max(1, status.duration ?? .infinity)
    let heard = (status.position / length).clamped(to: 0...1)
    return Int(heard * Double(lyrics.lines.count - 1))
  }

  /// Wraps only the lines that could come into view.
  private static func wrap(
    _ lyrics: Lyrics, around centre: Int, in rect: Rect, _ typesetter: Typesetter
  ) -> [WrappedLine] {
    let near = ((centre - rect.height)..<(centre + rect.height)).clamped(to: lyrics.lines.indices)
    return near.flatMap { index in
      let text = String(lyrics.lines[index].text.prefix(mostCharactersOfLine))
      return typesetter.wrap(text, to: rect.width - 2).map { WrappedLine(index: index, text: $0) }
    }
  }
}
