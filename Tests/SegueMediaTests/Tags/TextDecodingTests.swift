import Testing

@testable import SegueMedia

struct TextDecodingTests {
  @Test(arguments: ["UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"])
  func aByteOrderMarkNamesTheEncodingAndIsDropped(encoding: String) throws {
    let text = "Café 東京 🌠\n"
    #expect(TextDecoding.decode(try encoded("\u{FEFF}" + text, as: encoding)) == text)
  }

  @Test func utf8WithOneAccentIsNotTakenForACodePage() {
    let text = "#EXTM3U\n/home/me/Music/Motörhead/Ace of Spades.mp3\n"
    #expect(TextDecoding.decode(Array(text.utf8)) == text)
  }

  @Test(arguments: [
    ("CP1251", "Тёплый дождь идёт над старым домом у реки, и поезд уходит на север"),
    ("CP1252", "Où est passé l'été ? Il était déjà là, à côté de la fenêtre fermée"),
    ("CP932", "さくらの道をゆっくり歩いて、真夜中の図書館で会いましょう"),
  ])
  func aCodePageIsDetected(encoding: String, text: String) throws {
    #expect(TextDecoding.decode(try encoded(text, as: encoding)) == text)
  }

  @Test func aLongTextIsDecodedWholeThoughItsAccentsComeLate() throws {
    let ascii = String(repeating: "plain line\n", count: 20_000)
    let text = ascii + "Où est passé l'été ? Il était déjà là, à côté de la fenêtre fermée"
    #expect(TextDecoding.decode(try encoded(text, as: "CP1252")) == text)
  }

  @Test func aByteThatMeansNothingIsMarkedAndTheRestIsKept() {
    let bytes = Array("\u{FEFF}né".utf8) + [0xFF] + Array("e".utf8)
    #expect(TextDecoding.decode(bytes) == "né\u{FFFD}e")
  }
}
