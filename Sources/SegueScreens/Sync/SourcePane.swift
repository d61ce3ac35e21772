import SegueCore

/// The selected source's counts, formats and problems.
struct SourcePane: Sendable {
  private struct Line {
    var label: String = ""
    var text: String = ""
    var style: Style
    /// The share of the songs that a bar shows.
    var fraction: Double?
  }

  /// Adding up takes a pass over the songs, which an import should not have to share the time with.
  private static let secondsBetweenSumsDuringWork: Double = 2
  private static let labelWidth: Int = 11
  private static let greatestBarWidth: Int = 40
  private static let mostFormats: Int = 8

  private var source: SourceID?
  private var summary: SourceSummary?
  private var isOutdated: Bool = false
  private var lastQuestionTime: Double = -.infinity

  mutating func libraryChanged(_ changes: ChangeSet) {
    if changes.intersects([.songs, .sources]) { isOutdated = true }
  }

  mutating func refresh(for selected: SourceID, with surroundings: Surroundings) -> [Request] {
    let hasRested = surroundings.now - lastQuestionTime >= Self.secondsBetweenSumsDuringWork
    let isDue = isOutdated && (!surroundings.isLibraryBusy || hasRested)
    guard selected != source || isDue else { return [] }
    if selected != source { summary = nil }
    source = selected
    isOutdated = false
    lastQuestionTime = surroundings.now
    return [.effect(.fetchSummary(selected))]
  }

  mutating func receive(_ found: SourceSummary, of owner: SourceID) {
    if owner == source { summary = found }
  }

  func draw(
    _ source: Source, in rect: Rect, on grid: inout CellGrid, with surroundings: Surroundings
  ) {
    let palette = surroundings.palette
    let typesetter = grid.typesetter
    var rest = grid.drawOutline(rect, palette.border)
    let path = typesetter.ending(of: surroundings.abbreviated(source.path), within: rest.width)
    grid.putLabel([StyledText(path, palette.text.bold)], in: rect.topEdge, .left, palette)

    let parts = [
      counts(of: source, with: surroundings),
      problems(of: source, with: surroundings),
      formats(palette),
    ].filter { !$0.isEmpty }
    let isAiry = parts.joined().count + parts.count <= rest.height
    for part in parts {
      if isAiry { rest = rest.inset(top: 1) }
      for line in part {
        rest = rest.inset(top: draw(line, in: rest, on: &grid, palette))
      }
    }
  }

  /// Gives how many rows it took.
  private func draw(_ line: Line, in rect: Rect, on grid: inout CellGrid, _ palette: Palette) -> Int
  {
    grid.put(line.label, palette.muted, in: rect.row(0))
    var value = rect.inset(left: Self.labelWidth)
    if let fraction = line.fraction {
      let (bar, after) = value.split(atWidth: min(Self.greatestBarWidth, value.width / 2))
      grid.drawBar(fraction, in: bar.row(0), palette)
      value = after.inset(left: 2)
    }
    let rows = grid.typesetter.wrap(line.text, to: max(1, value.width))
    for (offset, text) in rows.enumerated() {
      grid.put(text, line.style, in: value.row(offset))
    }
    return rows.count
  }

  private func counts(of source: Source, with surroundings: Surroundings) -> [Line] {
    let palette = surroundings.palette
    let state = RowFacts.state(of: source, during: surroundings.progress)
    let synced = source.lastSync.map { "synced " + surroundings.ago($0) }
    let stateStyle = source.isOffline ? palette.warning : palette.text
    var lines = [Line(label: "State", text: dotted([state, synced]), style: stateStyle)]
    guard let summary else { return lines }
    let holdings = [
      Wording.count(summary.totals.songs, "song"),
      Wording.count(summary.albums, "album"),
      Wording.count(summary.artists, "artist"),
    ]
    let size = [Wording.size(summary.bytes), Wording.span(summary.totals.duration)]
    lines.append(Line(label: "Holds", text: dotted(holdings), style: palette.text))
    lines.append(Line(label: "Size", text: dotted(size), style: palette.text))
    return lines
  }

  private func problems(of source: Source, with surroundings: Surroundings) -> [Line] {
    let palette = surroundings.palette
    let keys = surroundings.keys
    var texts = source.awayVolumes.map { "\(surroundings.abbreviated($0.path)) is offline" }
    if source.missing > 0 {
      let songs = Wording.count(source.missing, "song")
      texts.append("\(songs) missing. \(keys.label(for: .menu)) can clean them up")
    }
    if source.skipped > 0 {
      let files = Wording.count(source.skipped, "file")
      texts.append("\(files) skipped. \(keys.label(for: .showSkipped)) lists them")
    }
    var lines = texts.map { Line(text: $0, style: palette.warning) }
    for reason in summary?.skipReasons ?? [] {
      lines.append(
        Line(text: "\(Wording.number(reason.count)) × \(reason.name)", style: palette.muted))
    }
    guard !lines.isEmpty else {
      return source.isOffline ? [] : [Line(label: "Problems", text: "none", style: palette.text)]
    }
    lines[0].label = "Problems"
    return lines
  }

  private func formats(_ palette: Palette) -> [Line] {
    guard let summary else { return [] }
    return summary.formats.prefix(Self.mostFormats).map { format in
      Line(
        label: String(format.name.prefix(Self.labelWidth - 1)),
        text: Wording.count(format.count, "song"),
        style: palette.muted,
        fraction: Double(format.count) / Double(summary.totals.songs))
    }
  }
}
