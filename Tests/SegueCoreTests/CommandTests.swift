import SegueCore
import Testing

@Test(arguments: [
  ("q", "quit"), ("vol 50", "volume"), ("prev", "previous"), ("add x", "enqueue"), ("nxet", "next"),
])
func aCommandThatIsShortenedOrFromAnotherPlayerIsPointedOut(line: String, wanted: String) {
  let failure = #expect(throws: Failure.self) {
    try CommandTable.parse(line, place: Arguments.Place(folder: "/", home: "/"))
  }
  #expect(failure?.message.hasSuffix("Did you mean \"\(wanted)\"?") == true)
}
