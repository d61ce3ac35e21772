import SegueCore

/// One screenful.
package struct CellGrid: Equatable, Sendable {
  enum Alignment {
    case left, centre, right
  }

  package let width: Int
  package let height: Int
  package private(set) var cells: [Cell]
  /// Where text is being typed.
  package var cursor: Rect?
  package private(set) var pictures: [PicturePlace] = []
  let typesetter: Typesetter
  private var regions: [ClickRegion] = []

  init(width: Int, height: Int, style: Style, isUnicode: Bool) {
    self.width = width
    self.height = height
    cells = Array(repeating: Cell(style: style), count: width * height)
    typesetter = Typesetter(isUnicode: isUnicode)
  }

  /// The text of each row, for tests and captures.
  package var lines: [String] {
    cells.chunks(of: max(1, width)).map { row in row.map(\.text).joined() }
  }

  /// The indices of the cells that differ from those of a grid of the same size, in order.
  package func indices(changedSince old: CellGrid) -> [Int] {
    cells.indices.filter { cells[$0] != old.cells[$0] }
  }

  // MARK: Drawing

  mutating func fill(_ rect: Rect, with scalar: Unicode.Scalar = " ", _ style: Style) {
    let cell = Cell(scalar: typesetter.printable(scalar), style: style)
    for y in rect.y..<rect.bottom {
      for x in rect.x..<rect.right {
        set(cell, x: x, y: y)
      }
    }
  }

  @discardableResult
  mutating func put(
    _ text: String, _ style: Style, in rect: Rect, _ alignment: Alignment = .left
  ) -> Rect {
    put([StyledText(text, style)], in: rect, alignment)
  }

  /// The same, but a line that is too long is cut between words.
  @discardableResult
  mutating func putWords(
    _ text: String, _ style: Style, in rect: Rect, _ alignment: Alignment = .left
  ) -> Rect {
    put(typesetter.words(of: text, within: rect.width), style, in: rect, alignment)
  }

  /// Draws one line, cut with an ellipsis if it is too long, and gives the cells that it took.
  @discardableResult
  mutating func put(_ parts: [StyledText], in rect: Rect, _ alignment: Alignment = .left) -> Rect {
    guard !rect.isEmpty else { return Rect(x: rect.x, y: rect.y, width: 0, height: 0) }
    let line = typesetter.line(of: parts, within: rect.width)
    let used = Typesetter.width(of: line)
    let indent =
      switch alignment {
      case .left: 0
      case .centre: (rect.width - used) / 2
      case .right: rect.width - used
      }
    var x = rect.x + indent
    for cell in line {
      set(cell, x: x, y: rect.y)
      x += Int(cell.width)
    }
    return Rect(x: rect.x + indent, y: rect.y, width: used, height: 1)
  }

  /// Drawing over one half of a wide character blanks the other.
  private mutating func set(_ cell: Cell, x: Int, y: Int) {
    let fitsInRow = x >= 0 && x + Int(cell.width) <= width
    guard fitsInRow, (0..<height).contains(y) else { return }
    let first = y * width + x
    let last = first + Int(cell.width) - 1
    if cells[first].width == 0 {
      cells[first - 1] = Cell(style: cells[first - 1].style)
    }
    if cells[last].width == 2 {
      cells[last + 1] = Cell(style: cells[last + 1].style)
    }
    cells[first] = cell
    if cell.width == 2 {
      cells[last] = Cell(width: 0, style: cell.style)
    }
  }

  // MARK: Pictures

  /// Keeps cells for a picture. They have `style` until it comes.
  mutating func reserve(_ rect: Rect, for subject: PicturePlace.Subject, _ style: Style) {
    let isLargeEnough = rect.width > 1 && rect.height > 0
    let isOnGrid = rect.x >= 0 && rect.y >= 0 && rect.right <= width && rect.bottom <= height
    guard isLargeEnough, isOnGrid else { return }
    fill(rect, with: PicturePlace.filler, style)
    pictures.append(PicturePlace(subject, in: rect))
  }

  /// Gives up the pictures that something has been drawn into, since they would hide it.
  mutating func dropCoveredPictures() {
    let filler = typesetter.printable(PicturePlace.filler)
    pictures = pictures.filter { place in
      (place.rect.y..<place.rect.bottom).allSatisfy { y in
        let row = cells[(y * width + place.rect.x)...].prefix(place.rect.width)
        return row.allSatisfy { $0.scalar == filler }
      }
    }
  }

  // MARK: Clicks

  mutating func makeClickable(_ rect: Rect, as target: ClickTarget) {
    regions.append(ClickRegion(rect: rect, target: target))
  }

  /// Of regions that overlap, the one that was drawn last is on top.
  func region(atX x: Int, y: Int) -> ClickRegion? {
    regions.last { $0.rect.contains(x: x, y: y) }
  }

  /// Takes the mouse and the cursor away from all that has been drawn so far.
  mutating func deactivate() {
    regions = []
    cursor = nil
  }
}
