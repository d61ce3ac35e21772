import SegueCore

/// The parts of one page's frame.
struct ListLayout {
  /// Where the frame stands.
  enum Side {
    case alone, left, right
  }

  private static let leastHeightForFrame: Int = 7
  private static let leastSizeForBanner: CellSize = CellSize(columns: 48, rows: 17)
  private static let bannerHeights: ClosedRange<Int> = 6...10
  /// From this size on, covers are larger and a banner stands beside its table.
  private static let spaciousSize: CellSize = CellSize(columns: 112, rows: 30)
  private static let widthOfBannerBeside: Int = 40
  private static let leastWidthForAlbumCovers: Int = 60

  /// Nil where there is no room for one.
  let frame: Rect?
  let header: Rect
  private(set) var banner: Rect?
  /// The line above these has the columns' titles.
  private(set) var rows: Rect
  /// The height of the covers that stand to the left of a discography's rows, if they do.
  private(set) var coverHeight: Int = 0
  private(set) var wall: CoverWall?

  init(
    _ rect: Rect, showing page: ListPage, on side: Side = .alone, asWall: Bool = false,
    cell: CellShape
  ) {
    let isFramed = rect.height >= Self.leastHeightForFrame
    frame = isFramed ? rect : nil
    header = rect.topEdge
    let inside = isFramed ? rect.inset(left: 1, top: 1, right: 1, bottom: 1) : rect.inset(top: 1)
    rows = inside.inset(top: 1)

    let isSpacious = rect.holds(Self.spaciousSize)
    if asWall {
      wall = CoverWall(in: inside, cell: cell)
    } else if case .discography = page.scope {
      guard rect.width >= Self.leastWidthForAlbumCovers, page.query.filter.isEmpty else { return }
      coverHeight = isSpacious ? Self.bannerHeights.upperBound : Self.bannerHeights.lowerBound
      rows = rows.inset(left: cell.columns(forRows: coverHeight) + 2)
    } else if Self.hasBanner(page, on: side), rect.holds(Self.leastSizeForBanner) {
      layOutBanner(in: inside, beside: isSpacious)
    }
  }

  private static func hasBanner(_ page: ListPage, on side: Side) -> Bool {
    if case .album = page.scope { return true }
    return side == .right && page.opener != nil
  }

  private mutating func layOutBanner(in inside: Rect, beside: Bool) {
    if beside {
      let (left, right) = inside.inset(top: 1).split(atWidth: Self.widthOfBannerBeside + 3)
      banner = left.inset(left: 2, right: 1)
      rows = right.inset(top: 1)
    } else {
      let height = (inside.height / 4 + 1).clamped(to: Self.bannerHeights)
      banner = Rect(x: inside.x + 1, y: inside.y, width: inside.width - 2, height: height)
      rows = inside.inset(top: height + 2)
    }
  }

  func viewport(of page: ListPage, with surroundings: Surroundings) -> Viewport {
    if let wall { return wall.viewport }
    let groups = AlbumGroups(page, coverHeight: coverHeight, with: surroundings)
    guard groups.isGrouping else { return Viewport(lines: rows.height) }
    return Viewport(lines: rows.height) { groups.lines(of: $0).count }
  }
}
