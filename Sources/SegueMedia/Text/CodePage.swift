import SegueCore

/// An old encoding, with a rough model of the text that is written in it.
///
/// uchardet needs more text than an album's tags have, so each code page is scored by how likely its reading of the
/// bytes is, and uchardet's opinion counts as one more piece of evidence.
package struct CodePage: Sendable {
  private enum Script: Sendable {
    /// For each language, its letters beyond ASCII from the most used.
    case latin([String])
    /// The letters from the most used.
    case alphabet(String)
    /// The most used characters, and the lead bytes of the other common ones.
    case doubleByte(Set<Unicode.Scalar>, common: [ClosedRange<UInt8>])
  }

  /// iconv's name for it.
  package let name: String
  /// What uchardet calls it and its close relatives.
  private let detectedAs: String
  /// How unlikely it is before the text is seen. Like all costs here, a negated natural logarithm.
  private let prior: Double
  private let script: Script

  package func decode(_ bytes: [UInt8]) -> String {
    text(of: bytes) ?? String(latin1: bytes)
  }

  private func text(of bytes: [UInt8]) -> String? {
    let (text, unread) = Charset(name: name).decodePrefix(of: bytes)
    return unread == 0 || (unread == 1 && bytes.count >= 29) ? text : nil
  }

  static func guess(_ texts: [[UInt8]], leaningTo favoured: CodePage? = nil) -> CodePage {
    let distinct = Array(texts.uniqued().prefix(200).map { Array($0.prefix(400)) })
    let detected = Charset(detectedIn: Array(distinct.joined(separator: [0x20]))).name
    let costs = all.map { page in
      let isDetected = page.detectedAs.split(separator: " ").contains { $0 == detected }
      return page.prior + page.cost(of: distinct) - (isDetected ? 2 : 0)
        - (page.name == favoured?.name ? 2 : 0)
    }
    return all[costs.indices.min { costs[$0] < costs[$1] } ?? 0]
  }

  private func cost(of texts: [[UInt8]]) -> Double {
    var decoded: [[Unicode.Scalar]] = []
    for bytes in texts {
      guard let text = text(of: bytes) else { return .infinity }
      decoded.append(Array(text.unicodeScalars))
    }
    switch script {
    case .latin(let languages):
      let costs = languages.map { letters in
        decoded.map { Self.cost(of: $0, letters: Array(letters.unicodeScalars), isLatin: true) }
      }
      // An album may mix languages, at a price for each text that is not in its main one.
      return costs.map { own in
        own.indices.reduce(0) { sum, text in
          sum + min(own[text], 2 + (costs.map { $0[text] }.min() ?? 0))
        }
      }.min() ?? .infinity
    case .alphabet(let letters):
      return decoded.reduce(0) {
        $0 + Self.cost(of: $1, letters: Array(letters.unicodeScalars), isLatin: false)
      }
    case .doubleByte(let frequent, let common):
      return zip(texts, decoded).reduce(0) {
        $0 + Self.cost(of: $1.1, bytes: $1.0, frequent: frequent, common: common)
      }
    }
  }

  private static func isASCIILetter(_ scalar: Unicode.Scalar?) -> Bool {
    scalar.map { $0.isASCII && UInt8($0.value).isASCIILetter } ?? false
  }

  private static func cost(of text: [Unicode.Scalar], letters: [Unicode.Scalar], isLatin: Bool)
    -> Double
  {
    text.indices.reduce(0) { sum, index in
      let (scalar, before, after) = (text[index], text[safe: index - 1], text[safe: index + 1])
      if scalar.isASCII { return sum + (isASCIILetter(scalar) ? 3 : 0) }
      let isInWord =
        before?.properties.isAlphabetic == true && after?.properties.isAlphabetic == true
      guard
        let rank = letters.firstIndex(
          of: scalar.properties.lowercaseMapping.unicodeScalars.first ?? scalar)
      else {
        if "’´".unicodeScalars.contains(scalar) { return sum + 5 }
        return sum
          + ("‘“”„–—…«»¡¿°©®™·•№ºª×½²£€\u{A0}".unicodeScalars.contains(scalar) && !isInWord
            ? 6 : 13)
      }
      var cost = isLatin ? 3.2 + 0.25 * Double(rank) : 2.2 + 0.095 * Double(rank)
      if scalar.properties.isUppercase {
        cost +=
          before?.properties.isLowercase == true
          ? 6 : before?.properties.isUppercase == true ? 0.15 : 0
      }
      if isLatin {
        if let before, !before.isASCII, before.properties.isAlphabetic {
          cost += text[safe: index - 2]?.isASCII == false ? 4 : 1
        }
        cost += awkwardness(of: scalar, before: before, after: after)
      } else if isASCIILetter(before) || isASCIILetter(after) {
        cost += 6
      } else if before?.properties.isAlphabetic != true, after?.properties.isAlphabetic != true {
        cost += 2
      } else if "ςךםןףץ".unicodeScalars.contains(scalar), after?.properties.isAlphabetic == true {
        cost += 6
      } else if "ьъы".unicodeScalars.contains(scalar), before?.properties.isAlphabetic != true {
        cost += 6
      } else if index >= 2,
        text[(index - 2)...index].allSatisfy({ cyrillicConsonants.contains($0) })
      {
        cost += 2
      }
      return sum + cost
    }
  }

  /// One byte is a vowel in one Latin code page and a consonant in another: its neighbours tell which fits.
  private static func awkwardness(
    of letter: Unicode.Scalar, before: Unicode.Scalar?, after: Unicode.Scalar?
  ) -> Double {
    func isVowel(_ scalar: Unicode.Scalar?) -> Bool? {
      guard let scalar, scalar.properties.isAlphabetic else { return nil }
      return FoldedText(String(scalar)).key.first.map("aeiouy".utf8.contains)
    }
    let (own, neighbours) = (isVowel(letter), [isVowel(before), isVowel(after)].compactMap(\.self))
    let lower = letter.properties.lowercaseMapping
    if "ðğ".contains(lower), isVowel(before) == nil { return 5 }
    if "þ".contains(lower), isVowel(before) != nil { return 3 }
    if "õ".contains(lower), after != "e" { return 1 }
    if "èìòùà".contains(lower), isVowel(after) == true { return 4 }
    if "øæ".contains(lower), neighbours.contains(true), after != "y" { return 3 }
    return !neighbours.isEmpty && neighbours.allSatisfy { $0 == own } ? 1.5 : 0
  }

  private static func cost(
    of text: [Unicode.Scalar], bytes: [UInt8], frequent: Set<Unicode.Scalar>,
    common: [ClosedRange<UInt8>]
  ) -> Double {
    var offset = 0
    return text.indices.reduce(0) { sum, index in
      let (scalar, lead) = (text[index], bytes[safe: offset] ?? 0)
      let isSingle = scalar.isASCII || (0xFF61...0xFF9F).contains(scalar.value)
      offset += isSingle ? 1 : 2
      if isSingle { return sum + (isASCIILetter(scalar) ? 3 : scalar.isASCII ? 0 : 7) }
      let isKana = (0x3041...0x30FC).contains(scalar.value) && frequent.contains("の")
      let isCommon =
        common.contains { $0.contains(lead) }
        && (bytes[safe: offset - 1] ?? 0 >= 0xA1 || frequent.contains("の")
          || frequent.contains("們"))
      let isPunctuation =
        (0x3000...0x301F).contains(scalar.value) || (0xFF01...0xFF5E).contains(scalar.value)
      let cost =
        isKana ? 5 : frequent.contains(scalar) ? 5.8 : isPunctuation ? 7.5 : isCommon ? 8.6 : 13
      return sum + cost + (isASCIILetter(text[safe: index - 1]) ? 2.5 : 0)
        + (isASCIILetter(text[safe: index + 1]) ? 2.5 : 0)
    }
  }

  private static let cyrillicConsonants: Set<Unicode.Scalar> = Set(
    "бвгджзклмнпрстфхцчшщБВГДЖЗКЛМНПРСТФХЦЧШЩ".unicodeScalars)
  private static let russian: Script = .alphabet("оеаинтсрвлкмдпуяыьгзбчйіхжшюцёщэфїєъјђљњћџўґ")
  private static let central: Script = .latin([
    "łęąóżśćńź", "íáěýéčžřšůúňťďó", "áíýčéžšúľťóôňäďĺŕ", "éáöóőüíúű", "čšćžđ", "ăîşţâ",
  ])

  /// Characters that both kinds of Chinese, and mostly Japanese too, use often in the names of songs.
  private static let han: String = """
    的一不是了我你他她人在有心天中大上下小子日月星光夜雨雪花水山海河江春夏秋冬年生情想思念歌曲音之和也都要会能可以就那最好美\
    白黑青色金明空城路家地世界今昨晚前后再回去走行到出入自己手眼口笑哭多少老新女男王李林周杰文友知道相如果只把被很真然而又等方\
    北南西流浪香草木火石永期待忘不得失分秒半十三二四五千百同名精神感幸福快朋故事童原野深第首全集版民古高安平成君色
    """
  private static let simplified: Set<Unicode.Scalar> = Set(
    (han + "们这个来说时为爱梦风云乐国里还没过见听让给远长飞红蓝绿东边间开关无与对从么吗泪恋伤离别独学华张陈刘声电车头话张选辑队乡阳万亲轻热欢难记忆旧").unicodeScalars)
  private static let traditional: Set<Unicode.Scalar> = Set(
    (han + "們這個來說時為愛夢風雲樂國裡還沒過見聽讓給遠長飛紅藍綠東邊間開關無與對從麼嗎淚戀傷離別獨學華張陳劉聲電車頭話選輯隊鄉陽萬親輕熱歡難記憶舊後會").unicodeScalars)
  private static let japanese: Set<Unicode.Scalar> = Set(
    (han + "の愛夢風雲楽恋涙僕私時間東京桜物語未来田本川島声旅街夕朝").unicodeScalars)
  private static let hangul: Set<Unicode.Scalar> = Set(
    """
    이다는의에가하고을지나사랑그리아어한도기서자대로시라은를수니요해내마너네날게보만우주일정인무소여없미리있면거노래과와부바람비밤별눈\
    물꽃봄길꿈안오늘말모두러저제전연영원음악김박최신성선화국민스트르드유희진현경동상장세구조중생각행복간속새빛달첫좋은었던들때처럼야
    """.unicodeScalars)

  package static let all: [CodePage] = [
    CodePage(
      name: "CP1252", detectedAs: "WINDOWS-1252 ISO-8859-1 ISO-8859-15", prior: 0,
      script: .latin([
        "éèàêçôîâùûëïœüÿæ", "üäöß", "óíáéñúü", "ãçéáíóêõúâôà", "àèòùìé", "äåöé", "øåæé",
        "áðíóæþöúéý", "ëéïöè",
        "éàóèíòçúïü", "äõüöšž",
      ])),
    CodePage(name: "CP1250", detectedAs: "WINDOWS-1250", prior: 3.5, script: central),
    CodePage(name: "ISO-8859-2", detectedAs: "ISO-8859-2", prior: 5.6, script: central),
    CodePage(
      name: "CP1254", detectedAs: "ISO-8859-9 ISO-8859-3", prior: 4, script: .latin(["ıüşçğöiâî"])),
    CodePage(
      name: "CP1257", detectedAs: "WINDOWS-1257 ISO-8859-13", prior: 6,
      script: .latin(["ėšųžąįūčę", "āēīšūņļžķčģ"])),
    CodePage(name: "CP1251", detectedAs: "WINDOWS-1251", prior: 2, script: russian),
    CodePage(name: "KOI8-R", detectedAs: "KOI8-R", prior: 6, script: russian),
    CodePage(name: "CP866", detectedAs: "IBM866", prior: 7, script: russian),
    CodePage(name: "ISO-8859-5", detectedAs: "ISO-8859-5", prior: 9, script: russian),
    CodePage(
      name: "CP1253", detectedAs: "WINDOWS-1253 ISO-8859-7", prior: 4,
      script: .alphabet("αοτινερσκμπυλςηάίόέγδωήύχθφώβξζψϊΐϋ")),
    CodePage(
      name: "CP1255", detectedAs: "WINDOWS-1255 ISO-8859-8", prior: 6,
      script: .alphabet("יוהלארתבמשנםעדכקחפןסגטצזךףץ")),
    CodePage(
      name: "CP1256", detectedAs: "WINDOWS-1256 ISO-8859-6", prior: 6,
      script: .alphabet("اليمونرتبةعدهسفكقأحجشطصىخإزضذثغئءظآؤپچگک")),
    CodePage(
      name: "CP874", detectedAs: "TIS-620 ISO-8859-11", prior: 6,
      script: .alphabet("านรอกเง่มัย้วลดีทิสตะคบหไปแจพขใชุู็ืโำ์ึผถธศซญณษฟภฝฉๆฮฐ๊๋ฤ")),
    CodePage(
      name: "GBK", detectedAs: "GB18030", prior: 2,
      script: .doubleByte(simplified, common: [0xB0...0xD7, 0xA4...0xA5])),
    CodePage(
      name: "BIG5", detectedAs: "BIG5", prior: 3,
      script: .doubleByte(traditional, common: [0xA4...0xC6])),
    CodePage(
      name: "CP932", detectedAs: "SHIFT_JIS", prior: 2,
      script: .doubleByte(japanese, common: [0x88...0x98])),
    CodePage(
      name: "EUC-JP", detectedAs: "EUC-JP", prior: 6,
      script: .doubleByte(japanese, common: [0xB0...0xCF])),
    CodePage(
      name: "CP949", detectedAs: "EUC-KR UHC", prior: 2.5,
      script: .doubleByte(hangul, common: [0xB0...0xC8])),
  ]
}
