import SegueCore

/// Chinese, Japanese or Korean text, with two bytes to most characters.
struct DoubleByteModel: ScriptModel {
  enum Language {
    case simplifiedChinese, traditionalChinese, japanese, korean
  }

  private enum Cost {
    static let kana: Unlikelihood = 5
    static let frequent: Unlikelihood = 5.8
    static let halfWidthKana: Unlikelihood = 7
    static let punctuation: Unlikelihood = 7.5
    static let common: Unlikelihood = 8.6
    static let rare: Unlikelihood = 13
    static let eachLatinNeighbour: Unlikelihood = 2.5
  }

  private static let kana: ClosedRange<UInt32> = 0x3041...0x30FC
  /// These take one byte.
  private static let halfWidthKana: ClosedRange<UInt32> = 0xFF61...0xFF9F
  private static let punctuation: [ClosedRange<UInt32>] = [0x3000...0x301F, 0xFF01...0xFF5E]

  private let language: Language
  private let frequent: Set<Unicode.Scalar>
  /// The first bytes of the common characters.
  private let commonLeads: [ClosedRange<UInt8>]

  init(_ language: Language, commonLeads: [ClosedRange<UInt8>]) {
    self.language = language
    frequent = Set(language.frequentCharacters.unicodeScalars)
    self.commonLeads = commonLeads
  }

  func cost(of readings: [CodePage.Reading]) -> Unlikelihood {
    readings.reduce(0) { $0 + cost(of: $1) }
  }

  private func cost(of reading: CodePage.Reading) -> Unlikelihood {
    var sum: Unlikelihood = 0
    var offset = 0
    for glyph in Glyph.all(in: reading.text) {
      if let cost = glyph.asciiCost {
        sum += cost
        offset += 1
      } else if Self.halfWidthKana.contains(glyph.scalar.value) {
        sum += Cost.halfWidthKana
        offset += 1
      } else {
        let lead = reading.bytes[safe: offset] ?? 0
        let trail = reading.bytes[safe: offset + 1] ?? 0
        sum += cost(of: glyph.scalar, lead: lead, trail: trail)
        sum += Cost.eachLatinNeighbour * Double(glyph.asciiLetterNeighbours)
        offset += 2
      }
    }
    return sum
  }

  private func cost(of scalar: Unicode.Scalar, lead: UInt8, trail: UInt8) -> Unlikelihood {
    if language == .japanese, Self.kana.contains(scalar.value) { return Cost.kana }
    if frequent.contains(scalar) { return Cost.frequent }
    if Self.punctuation.contains(where: { $0.contains(scalar.value) }) { return Cost.punctuation }
    let hasCommonLead = commonLeads.contains { $0.contains(lead) }
    return hasCommonLead && trail >= language.lowestCommonTrail ? Cost.common : Cost.rare
  }
}

extension DoubleByteModel.Language {
  /// GBK and CP949 add rare characters to an older standard by using lower second bytes.
  fileprivate var lowestCommonTrail: UInt8 {
    switch self {
    case .simplifiedChinese, .korean: 0xA1
    case .traditionalChinese, .japanese: 0
    }
  }

  /// The characters that the names of songs use most.
  fileprivate var frequentCharacters: String {
    switch self {
    case .simplifiedChinese: Self.sharedHan + Self.simplifiedHan
    case .traditionalChinese: Self.sharedHan + Self.traditionalHan
    case .japanese: Self.sharedHan + Self.japaneseHan
    case .korean: Self.hangul
    }
  }

  /// Those of both kinds of Chinese, and mostly of Japanese too.
  private static let sharedHan: String = """
    的一不是了我你他她人在有心天中大上下小子日月星光夜雨雪花水山海河江春夏秋冬年生情想思念歌曲\
    音之和也都要会能可以就那最好美白黑青色金明空城路家地世界今昨晚前后再回去走行到出入自己手眼\
    口笑哭多少老新女男王李林周杰文友知道相如果只把被很真然而又等方北南西流浪香草木火石永期待忘\
    不得失分秒半十三二四五千百同名精神感幸福快朋故事童原野深第首全集版民古高安平成君色
    """
  private static let simplifiedHan: String = """
    们这个来说时为爱梦风云乐国里还没过见听让给远长飞红蓝绿东边间开关无与对从么吗泪恋伤离别独学\
    华张陈刘声电车头话张选辑队乡阳万亲轻热欢难记忆旧
    """
  private static let traditionalHan: String = """
    們這個來說時為愛夢風雲樂國裡還沒過見聽讓給遠長飛紅藍綠東邊間開關無與對從麼嗎淚戀傷離別獨學\
    華張陳劉聲電車頭話選輯隊鄉陽萬親輕熱歡難記憶舊後會
    """
  private static let japaneseHan: String = """
    の愛夢風雲楽恋涙僕私時間東京桜物語未来田本川島声旅街夕朝
    """
  private static let hangul: String = """
    이다는의에가하고을지나사랑그리아어한도기서자대로시라은를수니요해내마너네날게보만우주일정인\
    무소여없미리있면거노래과와부바람비밤별눈물꽃봄길꿈안오늘말모두러저제전연영원음악김박최신성\
    선화국민스트르드유희진현경동상장세구조중생각행복간속새빛달첫좋은었던들때처럼야
    """
}
