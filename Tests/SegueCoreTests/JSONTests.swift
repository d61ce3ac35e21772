import SegueCore
import Testing

struct JSONTests {
  @Test func anObjectKeepsItsOrderAndItsNulls() {
    let json = JSON(["z": 1, "year": Int?.none, "a": [true, false], "time": 2.00049])
    #expect(json.text == #"{"z":1,"year":null,"a":[true,false],"time":2.0}"#)
  }

  @Test func whatCouldSteerATerminalIsEscaped() {
    let text = "é/\"\\\n\u{1B}\u{7F}\u{9B}\u{202E}"
    #expect(text.json.text == #""é/\"\\\u000a\u001b\u007f\u009b\u202e""#)
  }

  @Test func aNumberThatIsNotFiniteIsNull() {
    #expect(Double.infinity.json.text == "null")
  }
}
