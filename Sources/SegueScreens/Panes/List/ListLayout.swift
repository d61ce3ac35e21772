/// The parts of a list pane.
struct ListLayout {
  private static let bannerHeight: Int = 7
  private static let leastWidthForBanner: Int = 48
  private static let leastHeightForBanner: Int = 17

  let header: Rect
  /// Only an album's page has one, and only where there is room.
  let banner: Rect?
  /// The line above these has the columns' titles.
  let rows: Rect

  init(_ rect: Rect, showing page: ListPage) {
    header = rect.row(0)
    var table = rect.inset(top: 1)
    let hasRoom = rect.width >= Self.leastWidthForBanner && rect.height >= Self.leastHeightForBanner
    if hasRoom, case .album = page.scope {
      banner = table.inset(left: 1, right: 1, bottom: table.height - Self.bannerHeight)
      table = table.inset(top: Self.bannerHeight + 1)
    } else {
      banner = nil
    }
    rows = table.inset(top: 1)
  }
}
