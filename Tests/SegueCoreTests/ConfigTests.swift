import SegueCore
import Testing

@Test func theDefaultConfigIsValidWithEveryLineSwitchedOnAndChangesNoKey() {
  let config = Config(
    Config.defaultText.lines.map { $0.hasPrefix("# ") ? $0 : String($0.trimmingPrefix("#")) }
      .joined(separator: "\n"))
  #expect(config.problems.isEmpty)
  #expect(config.keymap.bindings == Keymap.standard.bindings)
  #expect(config.network == NetworkOptions() && config.columns == Config().columns)
}

@Test func eachConfigMistakeNamesItsLineAndTheNearestWord() {
  let config = Config(
    "colums = title\n  Theme = DUKS \nMouse = No # a comment\n[keys]\nctl-x = next\nx = nxet\n[theme a]\naccent = cyna"
  )
  let wanted = [(1, "columns"), (5, "ctrl-x"), (6, "next"), (8, "cyan"), (2, "dusk")]
  #expect(config.problems.count == wanted.count && !config.usesMouse)
  for (problem, (line, word)) in zip(config.problems, wanted) {
    #expect(problem.hasPrefix("line \(line):") && problem.hasSuffix("\"\(word)\"?"))
  }
}
