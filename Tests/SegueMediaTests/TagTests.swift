import CUchardet
import Glibc
import SegueCore
import SegueSystem
import TestSupport
import Testing

@testable import SegueMedia

/// Text as a tag in an old code page looks when it is read as Latin-1.
private func garbled(_ text: String, _ encoding: String) -> String {
  let converter = iconv_open(encoding, "UTF-8")
  defer { iconv_close(converter) }
  var (input, output) = (
    text.utf8.map { CChar(truncatingIfNeeded: $0) }, [CChar](repeating: 0, count: 400)
  )
  var (unread, room) = (input.count, output.count)
  input.withUnsafeMutableBufferPointer { from in
    output.withUnsafeMutableBufferPointer { to in
      var (source, target) = (from.baseAddress, to.baseAddress)
      iconv(converter, &source, &unread, &target, &room)
    }
  }
  return String(latin1: output.dropLast(room).map { UInt8(truncatingIfNeeded: $0) })
}

@Test(arguments: [
  ("CP1251", "Тёплый дождь|Маяк|Берега"), ("CP1251", "Зима"),
  ("CP1251", "Їжак у тумані|Вечірні вогні"),
  ("CP1251", "НОЧНОЙ ПОЕЗД|ДЫМ"),
  ("KOI8-R", "Старый дом у реки|Синяя птица"), ("CP866", "Письмо домой|Белые ночи"),
  ("CP1253", "Το παλιό λιμάνι|Νίκος Αέρας"), ("CP1253", "Θάλασσα"),
  ("CP1250", "Příliš dlouhá řeka|Večerní zvon"), ("CP1250", "Żółta łódź|Śnieg"),
  ("CP1250", "Őszi eső|Gyűrű és tükör"),
  ("CP1250", "Noć je duga|Đurđa i čamac"),
  ("CP1250", "Černý čaj|Můj svět"), ("ISO-8859-2", "Piosenka o miłości|Książę"),
  ("CP1254", "Yağmurlu akşam|Kırık Saz"),
  ("CP1257", "Rudenėlis šąla|Žvejų daina"),
  ("CP1255", "שיר של בוקר|הים הכחול"), ("CP1256", "ليلة في المدينة|صوت البحر"),
  ("CP874", "ฝนตกที่หน้าต่าง|ความรัก"),
  ("GBK", "夜色中的小城|林海"), ("GBK", "晴天"), ("BIG5", "遠方的燈火|陳小雲"), ("CP932", "さくらの道|青空"),
  ("CP932", "東京物語"),
  ("EUC-JP", "ゆめのかけら|夜明け"),
  ("CP949", "겨울 바다의 노래|김하늘"), ("CP949", "봄날"), ("UTF-8", "Niño"), ("UTF-8", "Песня|東京"),
  ("CP1252", "Björk|Jóga"), ("CP1252", "Þú og ég|Ágætis dagur"), ("CP1252", "Søren på øen|Blåbær"),
  ("CP1252", "Où est ma mère|Déjà là"), ("CP1252", "Größe|Über Bäume"),
  ("CP1252", "Coração|São João"), ("CP1252", "¿Qué pasó?|El Niño"), ("CP1252", "È così|Perché no"),
  ("CP1252", "Hyvää yötä|Ääni"), ("CP1252", "Don’t Stop – Live"),
  ("CP1252", "Mötley|Røyk|Crème"), ("CP1252", "À"), ("CP1252", "Café"), ("CP1252", "ÉTÉ À PARIS"),
  ("CP1252", "Part ½ © 1999"), ("CP1252", "Rød"), ("CP1252", "Señor"),
])
func tagsInOldCodePagesAreRepairedAndTrueLatin1IsNot(encoding: String, texts: String) {
  let wanted = texts.split(separator: "|").map(String.init)
  var raw = RawTags()
  for (key, text) in zip([RawTags.Key.title, .artist, .album], wanted) {
    raw.add(key, garbled(text, encoding), claimsLatin1: true)
  }
  #expect(TagRepair.repaired([raw])[0].fields.map(\.value) == wanted)
}

@Test func theFastTagReaderAgreesWithTagLib() throws {
  let scratch = try Scratch()
  var random = SeededRandom(seed: 5)
  let texts = ["Plain", "Café", "AC/DC", "A; B", " padded ", "Ünï 🌠 彗星", "x"]
  let frames: [(old: String, new: String, values: [String])] = [
    ("TT2", "TIT2", texts), ("TP1", "TPE1", texts), ("TAL", "TALB", texts), ("TP2", "TPE2", texts),
    ("TCM", "TCOM", texts), ("TSP", "TSOP", texts),
    ("TRK", "TRCK", ["3", "03/12"]), ("TPA", "TPOS", ["1/2", "2"]), ("TYE", "TYER", ["1999"]),
    ("TCO", "TCON", ["Rock", "(17)", "8", "(9)Metal"]), ("TCP", "TCMP", ["1"]),
  ]
  for _ in 0..<200 {
    let version = UInt8.random(in: 2...4, using: &random)
    var chosen = frames.filter { _ in Bool.random(using: &random) }.map {
      frame -> (String, [UInt8]) in
      let text = frame.values.randomElement(using: &random)!
      let encodings: [[UInt8]?] = [
        text.unicodeScalars.allSatisfy { $0.value < 256 }
          ? [0] + text.unicodeScalars.map { UInt8($0.value) } : nil,
        [1, 0xFF, 0xFE] + text.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] },
        version == 4 ? [3] + text.utf8 + [0] : nil,
        version == 4 ? [2] + text.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 255)] } : nil,
      ]
      return (
        version == 2 ? frame.old : version == 4 && frame.new == "TYER" ? "TDRC" : frame.new,
        encodings.compactMap(\.self).randomElement(using: &random)!
      )
    }
    chosen.append((version == 2 ? "TXX" : "TXXX", Array("\0replaygain_track_gain\0-3.5 dB".utf8)))
    let old: [UInt8] = ["Old title", "Old artist", ""].flatMap { Array($0.filled(to: 30).utf8) }
    let trailer: [UInt8]? =
      Bool.random(using: &random)
      ? Array("TAG".utf8) + old + Array("1987".utf8) + [UInt8](repeating: 0, count: 29) + [7, 13]
      : nil
    let path = try scratch.write(
      "a.mp3", id3(version: version, chosen) + silentMP3 + (trailer ?? []))
    let fast = try #require(try ID3Reader.read(FileSource(path), version1: trailer))
    let slow = try #require(TaggedFile(path, container: .mp3)).tags
    #expect(fast.tags(of: path) == slow.tags(of: path))
    #expect(fast.loudness == slow.loudness && fast.loudness.trackGain == -3.5)
  }
}

@Test(arguments: [
  ("2009-11-23T08:00", 2009), ("23/11/2009", 2009), ("Nov 2009", 2009), ("20091123", 2009),
  ("23.11.98", 1998),
  ("℗ 1975", 1975), ("0000", nil), ("soon", nil),
])
func anyDateSpellingGivesItsYear(date: String, year: Int?) {
  var raw = RawTags()
  raw.add(.date, date)
  #expect(raw.tags(of: "/a.mp3").year == year)
}

@Test(arguments: [
  ("TIPL", nil, "ID3v2.4 tag"), ("XYZW", Array("abd".utf8), "ID3v2.4 tag"),
  ("TIT2", Array("\0Other".utf8), "title"),
  ("", nil, "sound"),
])
func aCopyThatDiffersByMoreThanTheEditIsRefused(changed: String, body: [UInt8]?, named: String)
  throws
{
  let scratch = try Scratch()
  let others = [("TIPL", Array("\0producer\0Ida".utf8)), ("XYZW", Array("abc".utf8))]
  let writer = try TagWriter(
    scratch.write("a.mp3", id3(version: 4, [("TIT2", Array("\0Old".utf8))] + others) + silentMP3))
  let edited = [("TIT2", Array("\0New".utf8))] + others
  let wanted = FieldState(values: [.title: ["New"]])
  try writer.check(scratch.write("good", id3(version: 4, edited) + silentMP3), holds: wanted)

  let harmed = edited.compactMap { name, own in (name == changed ? body : own).map { (name, $0) } }
  let copy = try scratch.write(
    "bad", id3(version: 4, harmed) + silentMP3 + (changed.isEmpty ? silentMP3 : []))
  let failure = #expect(throws: Failure.self) { try writer.check(copy, holds: wanted) }
  #expect(failure?.message.contains(named) == true)
}

@Test func anyWriteUndoneGivesTheFileBackByteForByte() throws {
  let scratch = try Scratch()
  var random = SeededRandom(seed: 12)
  let names = [
    "TIT2", "TSOT", "TPE1", "TSOP", "TALB", "TRCK", "TYER", "TDAT", "TCON", "TMOO", "XYZW", "TPE1",
  ]
  for _ in 0..<20 {
    let frames = names.shuffled(using: &random).prefix(8).map { ($0, Array("\u{0}1204".utf8)) }
    // The title leaves room for whatever is written, so that the tag keeps its size.
    var tag = id3(
      version: .random(in: 3...4, using: &random),
      frames + [("TIT2", [0] + "t".filled(to: 400).utf8)])
    tag += silentMP3
    let path = try scratch.write("a.mp3", tag)
    let fields = [.title] + TagField.allCases.filter { _ in Bool.random(using: &random) }
    let edits = Dictionary(fields.map { ($0, $0 == .genre ? "Folk" : "1999") }) { $1 }
    let inverse = try TagWriter(path).write(.edits(edits))
    #expect(try FileSystem.contents(of: path, limit: 1 << 20) != tag)
    _ = try TagWriter(path).write(TagWrite(words: inverse.words))
    #expect(try FileSystem.contents(of: path, limit: 1 << 20) == tag)
  }
}

@Test func aHelperThatHangsIsGivenUpOn() throws {
  let scratch = try Scratch()
  let program = try scratch.write("hang", Array("#!/bin/sh\nexec sleep 600\n".utf8))
  _ = program.withCString { chmod($0, 0o700) }
  #expect(throws: Failure("Reading it took more than 0 s", kind: .unreadable)) {
    try MediaHelper(program: program, patience: 0.05).probe("/a.flac")
  }
}
