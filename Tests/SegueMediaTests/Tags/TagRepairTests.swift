import SegueCore
import Testing

@testable import SegueMedia

struct TagRepairTests {
  /// A title, and maybe an artist and an album, saved in a tag that claims Latin-1 and repaired.
  private func repaired(_ texts: [String], savedAs encoding: String) throws -> [String] {
    var raw = RawTags()
    for (field, text) in zip([Field.title, .artist, .album], texts) {
      let garbled = String(latin1: try encoded(text, as: encoding))
      raw.add(.field(field), garbled, claimsLatin1: true)
    }
    return TagRepair.repaired(raw).values.map(\.text)
  }

  @Test(arguments: [
    ("CP1251", ["Тёплый дождь", "Маяк", "Берега"]),
    ("CP1251", ["Зима"]),
    ("CP1251", ["Їжак у тумані", "Вечірні вогні"]),
    ("CP1251", ["НОЧНОЙ ПОЕЗД", "ДЫМ"]),
    ("KOI8-R", ["Старый дом у реки", "Синяя птица"]),
    ("CP866", ["Письмо домой", "Белые ночи"]),
    ("CP1253", ["Το παλιό λιμάνι", "Νίκος Αέρας"]),
    ("CP1253", ["Θάλασσα"]),
    ("CP1250", ["Příliš dlouhá řeka", "Večerní zvon"]),
    ("CP1250", ["Żółta łódź", "Śnieg"]),
    ("CP1250", ["Őszi eső", "Gyűrű és tükör"]),
    ("CP1250", ["Noć je duga", "Đurđa i čamac"]),
    ("CP1250", ["Černý čaj", "Můj svět"]),
    ("ISO-8859-2", ["Piosenka o miłości", "Książę"]),
    ("CP1254", ["Yağmurlu akşam", "Kırık Saz"]),
    ("CP1257", ["Rudenėlis šąla", "Žvejų daina"]),
    ("CP1255", ["שיר של בוקר", "הים הכחול"]),
    ("CP1256", ["ليلة في المدينة", "صوت البحر"]),
    ("CP874", ["ฝนตกที่หน้าต่าง", "ความรัก"]),
    ("GBK", ["夜色中的小城", "林海"]),
    ("GBK", ["晴天"]),
    ("BIG5", ["遠方的燈火", "陳小雲"]),
    ("CP932", ["さくらの道", "青空"]),
    ("CP932", ["東京物語"]),
    ("EUC-JP", ["ゆめのかけら", "夜明け"]),
    ("CP949", ["겨울 바다의 노래", "김하늘"]),
    ("CP949", ["봄날"]),
    ("UTF-8", ["Niño"]),
    ("UTF-8", ["Песня", "東京"]),
  ])
  func tagsInAnotherEncodingAreRepaired(encoding: String, texts: [String]) throws {
    #expect(try repaired(texts, savedAs: encoding) == texts)
  }

  @Test(arguments: [
    ["Björk", "Jóga"],
    ["Þú og ég", "Ágætis dagur"],
    ["Søren på øen", "Blåbær"],
    ["Où est ma mère", "Déjà là"],
    ["Größe", "Über Bäume"],
    ["Coração", "São João"],
    ["¿Qué pasó?", "El Niño"],
    ["È così", "Perché no"],
    ["Hyvää yötä", "Ääni"],
    ["Don’t Stop – Live"],
    ["Mötley", "Røyk", "Crème"],
    ["À"],
    ["Café"],
    ["ÉTÉ À PARIS"],
    ["Part ½ © 1999"],
    ["Rød"],
    ["Señor"],
  ])
  func westernTagsStayAsTheyAre(texts: [String]) throws {
    #expect(try repaired(texts, savedAs: "CP1252") == texts)
  }
}
