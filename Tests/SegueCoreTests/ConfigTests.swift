import Testing

@testable import SegueCore

@Suite struct ConfigTests {
  @Test(arguments: ["[keys]", "[theme mine]"])
  func aSettingCountsBelowAnyHeading(heading: String) {
    let config = Config("\(heading)\non_stop = true")
    #expect(config.problems.isEmpty)
    #expect(config.hooks[.stop] == "true")
  }

  @Test(arguments: Setting.names)
  func noKeyOrColourHasASettingsName(name: String) {
    #expect(throws: Failure.self) { try Key(named: name) }
    #expect(Theme.Part(rawValue: name) == nil)
  }

  @Test func theDefaultFileIsValidWithEveryLineSwitchedOnAndChangesNoKey() {
    let lines = Config.defaultText.lines.map { line in
      let isExplanation = line.hasPrefix("# ")
      return isExplanation ? line : String(line.trimmingPrefix("#"))
    }
    let config = Config(lines.joined(separator: "\n"))
    #expect(config.problems == [])
    #expect(config.keymap == Keymap.standard)
    #expect(config.network == NetworkOptions())
    #expect(config.columns == Config().columns)
  }

  @Test func eachMistakeNamesItsLineAndTheNearestWord() {
    let config = Config(
      """
      colums = title
        Theme = DUKS
      Mouse = No # a comment
      [keys]
      ctl-x = next
      x = nxet
      [theme a]
      accent = cyna
      """)
    let mistakes = [
      (line: 1, meant: "columns"),
      (line: 5, meant: "ctrl-x"),
      (line: 6, meant: "next"),
      (line: 8, meant: "cyan"),
      (line: 2, meant: "dusk"),
    ]
    #expect(config.problems.count == mistakes.count)
    for (problem, mistake) in zip(config.problems, mistakes) {
      #expect(problem.hasPrefix("line \(mistake.line):"))
      #expect(problem.hasSuffix("\"\(mistake.meant)\"?"))
    }
    #expect(!config.usesMouse)
  }

  @Test func whatStandsUnderAWrongHeadingIsPassedOver() {
    let config = Config("[setings]\nmouse = off")
    #expect(config.problems.count == 1)
    #expect(config.usesMouse)
  }

  @Test func aThemeMayBeChosenAboveItsColours() {
    let config = Config("theme = mine\n[theme mine]\naccent = #ff8700\ntext = bright-red")
    let colours = config.themes.first { $0.name == config.theme }?.colours
    #expect(colours?[.accent] == .rgb(0xFF, 0x87, 0x00))
    #expect(colours?[.text] == .indexed(9))
  }

  @Test func aCacheSizeIsInMegabytesUnlessItHasAUnit() {
    #expect(Config("cache_size = 3").network.cacheBytes == 3_000_000)
    #expect(Config("cache-size = '1,5 GB'").network.cacheBytes == 1_500_000_000)
    #expect(Config("cache_size = 3 TB").problems.count == 1)
  }

  @Test func aTabsOwnKeyHoldsThereAlone() {
    let keymap = Config("[keys library]\n= = stop").keymap
    #expect(keymap.line(for: .character("="), on: .library) == "stop")
    #expect(keymap.line(for: .character("="), on: .sync) == "volume +5")
  }

  @Test func aKeyThatIsFreedForAllTabsIsFreedOnEach() {
    #expect(Keymap.standard.line(for: .character("N"), on: .sync) == "new")
    #expect(Config("[keys]\nN = none").keymap.line(for: .character("N"), on: .sync) == nil)
  }

  @Test func aBoundLineKeepsItsCapitalsOnlyWhereTheyMatter() {
    let keymap = Config("[keys]\nf1 = Seek  +9\nAlt+n = playlist play Night").keymap
    #expect(keymap.line(for: .special(.f1), on: .sync) == "seek +9")
    #expect(keymap.line(for: .alt(.character("n")), on: .sync) == "playlist play Night")
  }
}
