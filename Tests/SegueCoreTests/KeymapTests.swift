import SegueCore
import Testing

@Suite struct KeymapTests {
  private let cmus = Config("keymap = cmus").keymap

  @Test(arguments: Tab.allCases)
  func theKeysOfCmusDoTheSameOnEveryTab(tab: Tab) {
    let lines = "cxvbzeEDpu".map { cmus.line(for: .character($0), on: tab) }
    let expected = [
      "toggle", "play", "stop", "next", "previous", "append", "play-next", "delete", "move-down",
      "sync",
    ]
    #expect(lines == expected)
  }

  @Test(arguments: Tab.allCases)
  func noCommandLosesItsLastKeyToThem(tab: Tab) {
    let standard = Keymap.standard.bindings.filter { $0.tab == nil || $0.tab == tab }
    let lost = standard.map(\.line).uniqued().filter { cmus.key(for: $0, on: tab) == nil }
    // cmus takes larger steps.
    #expect(lost == ["volume +5", "volume -5"])
  }

  @Test func eachOfThemIsACommand() throws {
    for binding in cmus.bindings {
      #expect(throws: Never.self) { try CommandTable.parse(binding.line, resolver: .root) }
    }
  }

  @Test func theListenersOwnKeysWinWhereverThePresetIsNamed() {
    let config = Config("[keys]\nc = mute\n[settings]\nKeymap = CMUS")
    #expect(config.problems.isEmpty)
    #expect(config.keymap.line(for: .character("c"), on: .playing) == "mute")
    #expect(config.keymap.line(for: .character("b"), on: .playing) == "next")
  }
}
