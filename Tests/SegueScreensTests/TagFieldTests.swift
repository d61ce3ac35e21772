import SegueCore
import SegueScreens
import ServicesTestSupport
import TestSupport
import Testing

/// None of these names a field that it does not have to, so each holds for a new row of the table.
@Suite struct TagFieldTests {
  @Test(arguments: Field.editable)
  func everyEditableFieldCanBeTypedInTheForm(field: Field) throws {
    let screen = try Screen(height: 60)
    let position = try #require(Field.editable.firstIndex(of: field))
    try screen.type("e" + String(repeating: "\t", count: position))
    #expect(screen.shows(field.label))
    try screen.send(.key(.control("u")))
    try screen.type("1\r")
    let song = Selection.rows([RowID.song(1)])
    #expect(screen.commands == [.song(.edit(song, [field: "1"], write: false))])
  }

  @Test(arguments: Field.all.filter { $0.column != nil })
  func everyFieldWithAColumnCanBeShownInTheTable(field: Field) throws {
    var setup = ScreenState.Setup()
    setup.config = Config("columns = \(field.name)")
    let screen = try Screen(width: 120, setup: setup)
    try screen.services.add([tags("Zed").applying([field: "77"])])
    try screen.send(.libraryChanged(.songs, isEmpty: false))
    #expect(screen.shows(try #require(field.column).heading))
    #expect(screen.shows(" 77 "))
  }

  @Test(arguments: Field.editable.filter { $0.kind == .text || $0.kind == .number })
  func detailsShowEveryFieldThatHasAValue(field: Field) throws {
    let screen = try Screen(height: 60)
    try screen.services.add([tags("0", "Someone", "Something").applying([field: "77"])])
    try screen.send(.libraryChanged(.songs, isEmpty: false))
    try screen.type("gi")
    let row = try #require(screen.row(of: "│ \(field.label)  "))
    #expect(screen.lines[row].contains(" 77 "))
  }

  @Test func editingSeveralSongsChangesOnlyWhatWasTyped() throws {
    let screen = try Screen()
    try screen.type("xxe")
    #expect(screen.shows("they differ"))
    try screen.type("\t\t!\r")
    let songs = Selection.rows([RowID.song(1), RowID.song(2)])
    #expect(screen.commands == [.song(.edit(songs, [.album: "Harbours!"], write: false))])
  }

  @Test func aRefusedValueKeepsTheFormOpen() throws {
    let screen = try Screen()
    try screen.type("e")
    try screen.send(.key(.control("u")))
    try screen.type("\r")
    #expect(screen.commands.isEmpty)
    #expect(screen.shows("A song needs a title"))
  }
}
