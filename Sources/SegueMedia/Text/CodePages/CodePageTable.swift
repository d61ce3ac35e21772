extension CodePage {
  /// The code pages that tags are found in. Of equally likely ones, the first is taken.
  static let all: [CodePage] = [
    CodePage(
      "CP1252", detectedAs: ["WINDOWS-1252", "ISO-8859-1", "ISO-8859-15"], prior: 0,
      model: western),
    CodePage("CP1250", detectedAs: ["WINDOWS-1250"], prior: 3.5, model: central),
    CodePage("ISO-8859-2", detectedAs: ["ISO-8859-2"], prior: 5.6, model: central),
    CodePage("CP1254", detectedAs: ["ISO-8859-9", "ISO-8859-3"], prior: 4, model: turkish),
    CodePage("CP1257", detectedAs: ["WINDOWS-1257", "ISO-8859-13"], prior: 6, model: baltic),
    CodePage("CP1251", detectedAs: ["WINDOWS-1251"], prior: 2, model: cyrillic),
    CodePage("KOI8-R", detectedAs: ["KOI8-R"], prior: 6, model: cyrillic),
    CodePage("CP866", detectedAs: ["IBM866"], prior: 7, model: cyrillic),
    CodePage("ISO-8859-5", detectedAs: ["ISO-8859-5"], prior: 9, model: cyrillic),
    CodePage("CP1253", detectedAs: ["WINDOWS-1253", "ISO-8859-7"], prior: 4, model: greek),
    CodePage("CP1255", detectedAs: ["WINDOWS-1255", "ISO-8859-8"], prior: 6, model: hebrew),
    CodePage("CP1256", detectedAs: ["WINDOWS-1256", "ISO-8859-6"], prior: 6, model: arabic),
    CodePage("CP874", detectedAs: ["TIS-620", "ISO-8859-11"], prior: 6, model: thai),
    CodePage(
      "GBK", detectedAs: ["GB18030"], prior: 2,
      model: DoubleByteModel(.simplifiedChinese, commonLeads: [0xB0...0xD7, 0xA4...0xA5])),
    CodePage(
      "BIG5", detectedAs: ["BIG5"], prior: 3,
      model: DoubleByteModel(.traditionalChinese, commonLeads: [0xA4...0xC6])),
    CodePage(
      "CP932", detectedAs: ["SHIFT_JIS"], prior: 2,
      model: DoubleByteModel(.japanese, commonLeads: [0x88...0x98])),
    CodePage(
      "EUC-JP", detectedAs: ["EUC-JP"], prior: 6,
      model: DoubleByteModel(.japanese, commonLeads: [0xB0...0xCF])),
    CodePage(
      "CP949", detectedAs: ["EUC-KR", "UHC"], prior: 2.5,
      model: DoubleByteModel(.korean, commonLeads: [0xB0...0xC8])),
  ]

  private static let western: LatinModel = LatinModel([
    "éèàêçôîâùûëïœüÿæ",  // French
    "üäöß",  // German
    "óíáéñúü",  // Spanish
    "ãçéáíóêõúâôà",  // Portuguese
    "àèòùìé",  // Italian
    "äåöé",  // Swedish and Finnish
    "øåæé",  // Danish and Norwegian
    "áðíóæþöúéý",  // Icelandic
    "ëéïöè",  // Dutch
    "éàóèíòçúïü",  // Catalan
    "äõüöšž",  // Estonian
  ])
  private static let central: LatinModel = LatinModel([
    "łęąóżśćńź",  // Polish
    "íáěýéčžřšůúňťďó",  // Czech
    "áíýčéžšúľťóôňäďĺŕ",  // Slovak
    "éáöóőüíúű",  // Hungarian
    "čšćžđ",  // Croatian
    "ăîşţâ",  // Romanian
  ])
  private static let baltic: LatinModel = LatinModel([
    "ėšųžąįūčę",  // Lithuanian
    "āēīšūņļžķčģ",  // Latvian
  ])
  private static let turkish: LatinModel = LatinModel(["ıüşçğöiâî"])

  private static let cyrillic: AlphabetModel = AlphabetModel(
    "оеаинтсрвлкмдпуяыьгзбчйіхжшюцёщэфїєъјђљњћџўґ")
  private static let greek: AlphabetModel = AlphabetModel("αοτινερσκμπυλςηάίόέγδωήύχθφώβξζψϊΐϋ")
  private static let hebrew: AlphabetModel = AlphabetModel("יוהלארתבמשנםעדכקחפןסגטצזךףץ")
  private static let arabic: AlphabetModel = AlphabetModel(
    "اليمونرتبةعدهسفكقأحجشطصىخإزضذثغئءظآؤپچگک")
  private static let thai: AlphabetModel = AlphabetModel(
    "านรอกเง่มัย้วลดีทิสตะคบหไปแจพขใชุู็ืโำ์ึผถธศซญณษฟภฝฉๆฮฐ๊๋ฤ")
}
