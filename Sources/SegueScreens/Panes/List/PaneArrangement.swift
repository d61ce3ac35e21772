import SegueCore

/// Where the page with the keys stands in a list pane, and what stands beside it.
///
/// A page of things to open stands on the left, beside what is in the selected one. A page of songs
/// stands on the right, beside the page that it was opened from.
struct PaneArrangement {
  enum Companion {
    /// What lies inside the selected row.
    case preview
    /// A page on the way to this one, by its index.
    case parent(Int)
  }

  private static let leastWidthForTwo: Int = 108
  private static let leastHeightForTwo: Int = 10
  private static let greatestLeftWidth: Int = 72
  private static let leastSizeForCard: CellSize = CellSize(columns: 160, rows: 28)
  private static let cardWidth: Int = 46

  let own: ListLayout
  private(set) var companion: (page: Companion, rect: Rect)?
  /// For the selected row's cover and particulars, where a page that is alone leaves room.
  private(set) var card: Rect?
  private let cell: CellShape

  init(_ pane: ListPane, in rect: Rect, with surroundings: Surroundings) {
    cell = surroundings.cell
    let page = pane.page
    let isWide = pane.splits && Self.hasRoomForTwo(rect)
    let (left, right) = Self.halves(of: rect)
    let parent = pane.parentIndex.flatMap { pane.pages[$0].listsCollections ? $0 : nil }
    let wantsCard = page.scope == .songs || page.scope == .everything

    if pane.isShowingWall {
      own = ListLayout(rect, showing: page, asWall: true, cell: cell)
    } else if isWide, page.listsCollections {
      own = ListLayout(left, showing: page, on: .left, cell: cell)
      companion = (.preview, right)
    } else if isWide, let parent, page.role != .search {
      own = ListLayout(right, showing: page, on: .right, cell: cell)
      companion = (.parent(parent), left)
    } else if isWide, wantsCard, rect.holds(Self.leastSizeForCard) {
      let (list, rest) = rect.split(atWidth: rect.width - Self.cardWidth)
      own = ListLayout(list, showing: page, cell: cell)
      card = rest
    } else {
      own = ListLayout(rect, showing: page, cell: cell)
    }
  }

  static func hasRoomForTwo(_ rect: Rect) -> Bool {
    rect.width >= leastWidthForTwo && rect.height >= leastHeightForTwo
  }

  static func halves(of rect: Rect) -> (left: Rect, right: Rect) {
    rect.split(atWidth: min(greatestLeftWidth, rect.width * 2 / 5))
  }

  func companionLayout(showing page: ListPage) -> ListLayout? {
    switch companion {
    case (.preview, let rect)?: ListLayout(rect, showing: page, on: .right, cell: cell)
    case (.parent, let rect)?: ListLayout(rect, showing: page, on: .left, cell: cell)
    case nil: nil
    }
  }
}
