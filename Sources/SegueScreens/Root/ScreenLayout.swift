import SegueCore

/// The parts of the screen that every tab has.
struct ScreenLayout: Sendable {
  private static let widths: ClosedRange<Int> = 1...2000
  private static let heights: ClosedRange<Int> = 1...1000
  private static let leastWidthForMargins: Int = 40
  /// On a screen this high, dialogs keep clear of the tab bar and the mini player.
  private static let leastHeightForDialogMargins: Int = 15

  let screen: Rect
  let tabBar: Rect
  let body: Rect
  let footer: Rect
  let miniPlayer: Rect

  init(width: Int, height: Int) {
    screen = Rect(width: width.clamped(to: Self.widths), height: height.clamped(to: Self.heights))
    let margin = screen.width >= Self.leastWidthForMargins ? 1 : 0
    let content = screen.inset(left: margin, right: margin)
    let lastRow = screen.height - 1

    tabBar = content.row(0)
    body = content.inset(top: 1, bottom: 2)
    footer = content.row(lastRow - 1).inset(left: 1)
    miniPlayer = content.row(lastRow).inset(left: 1, right: 1)
  }

  var dialogArea: DialogArea {
    let hasMargins = screen.height >= Self.leastHeightForDialogMargins
    let room = hasMargins ? screen.inset(top: 1, bottom: 2) : screen
    return DialogArea(room: room, footer: footer, pageStep: screen.height / 2)
  }
}
