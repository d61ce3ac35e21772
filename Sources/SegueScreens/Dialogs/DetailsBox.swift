import SegueCore

/// A list of named details, as of one row. Any key that does not scroll it closes it.
struct DetailsBox: Dialog {
  private struct Detail {
    let name: String
    let value: String
  }

  private static let greatestWidth: Int = 84
  /// A longer name of a tag is cut.
  private static let nameWidths: ClosedRange<Int> = 14...30

  private static let scrollSteps: [Key: Int] = [
    .special(.down): 1, .character("j"): 1, .special(.up): -1, .character("k"): -1,
    .special(.pgdn): 10, .special(.pgup): -10,
  ]

  private let title: String
  private var details: [Detail] = []
  /// The song whose file's tags are still to come.
  var awaitedSong: SongID?
  /// How many details have been scrolled out of view.
  private var top: Int = 0

  init(title: String) {
    self.title = title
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
      title: title,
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
  mutating func add(_ name: String, _ value: String?) {
    guard let value, !value.isEmpty else { return }
    details.append(Detail(name: name, value: value))
  }

}
