import SegueCore
import SegueScreens
import Testing

@testable import SegueTerminal

struct PictureTests {
  private let square = Picture(width: 1, height: 1, pixels: [200, 0, 0, 255])

  private func rendered(_ mode: CoverMode) -> RenderedPicture {
    let style = PictureStyle(mode: mode, colours: 1 << 24, isUnicode: true, cell: nil)
    return RenderedPicture(square, in: CellSize(columns: 4, rows: 2), style: style)
  }

  private func place(x: Int, y: Int, _ subject: PicturePlace.Subject = .video) -> PicturePlace {
    PicturePlace(subject, in: Rect(x: x, y: y, width: 4, height: 2))
  }

  private func cover(x: Int, y: Int) -> PicturePlace {
    place(x: x, y: y, .cover(CoverID(SongID(rawValue: 1), .small)))
  }

  private func text(_ changes: PictureLayer.Changes) -> String {
    String(decoding: changes.output, as: UTF8.self)
  }

  @Test func aPictureKeepsItsProportionsInTheMiddleOfItsRoom() {
    let room = CellSize(columns: 40, rows: 10)
    let area = RenderedPicture.fit(square, in: room, cell: PixelSize(width: 8, height: 16))
    #expect(area == Rect(x: 10, y: 0, width: 20, height: 10))
  }

  @Test func aPictureThatStaysIsSentAgainOnlyIfItsRowsAreWiped() {
    var layer = PictureLayer()
    let picture = rendered(.blocks)
    let staying = [cover(x: 10, y: 1): picture, cover(x: 0, y: 8): picture]
    _ = layer.show(staying.merging([cover(x: 0, y: 1): picture]) { own, _ in own })

    let changes = layer.show(staying)
    #expect(changes.wipedRows == [1, 2])
    #expect(text(changes).contains(Escape.moveCursor(row: 1, column: 10)))
    #expect(!text(changes).contains(Escape.moveCursor(row: 8, column: 0)))
    #expect(layer.show(staying).isEmpty)
  }

  @Test func aFrameGoesOverTheLastWithoutAWipe() {
    var layer = PictureLayer()
    _ = layer.show([place(x: 0, y: 0): rendered(.sixel)])
    let changes = layer.show([place(x: 0, y: 0): rendered(.sixel)])
    #expect(changes.wipedRows.isEmpty)
    #expect(text(changes).contains("\u{1B}P"))
  }

  @Test func kittyIsToldToForgetAFrameOnceItHasTheNext() {
    var layer = PictureLayer()
    #expect(text(layer.show([place(x: 0, y: 0): rendered(.kitty)])).contains("a=T,i=2,q=2"))
    let next = text(layer.show([place(x: 0, y: 0): rendered(.kitty)]))
    #expect(next.contains("a=T,i=3,q=2"))
    #expect(next.hasSuffix(Escape.deleteKittyPicture(2)))
    #expect(text(layer.show([:])) == Escape.deleteKittyPicture(3))
  }

  @Test func framesWaitForATerminalThatIsTwoBehind() {
    var window = FrameWindow()
    for time in [10.0, 10.1, 10.2] {
      window.noteQuestion(answers: 0, writtenFrom: time, to: time)
    }
    #expect(!window.isOpen(answers: 1, at: 10.3))
    #expect(window.isOpen(answers: 2, at: 10.3))
    #expect(window.isOpen(answers: 1, at: 13))
  }

  @Test func aTerminalThatNeverAnswersRestsAsLongAsAFrameTook() {
    var window = FrameWindow()
    window.noteQuestion(answers: 0, writtenFrom: 10, to: 10.2)
    #expect(!window.isOpen(answers: 0, at: 10.3))
    #expect(window.isOpen(answers: 0, at: 10.5))
  }
}
