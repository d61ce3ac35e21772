extension Config {
  /// A config file that changes nothing and explains everything.
  package static var defaultText: String {
    var paragraphs = [
      "# Segue's settings. Save as ~/.config/segue/config and remove the # from what you change."
    ]
    paragraphs += Setting.all.map { "# \($0.explanation)\n#\($0.name) = \($0.example)" }
    paragraphs.append(keysExplanation + "\n" + keysSection(for: nil))
    paragraphs += Tab.allCases.map(keysSection)
    paragraphs.append(themeSection)
    return paragraphs.joined(separator: "\n\n")
  }

  private static let keysExplanation: String = """
    # A key runs any command of the : line; "none" frees it. Write "hash" for the # key.
    # Keys are named like n, N, space, f5, ctrl-n and alt-n.
    """

  private static func keysSection(for tab: Tab?) -> String {
    var lines = [tab.map { "[keys \($0.rawValue)]" } ?? "[keys]"]
    for binding in Keymap.standard.bindings where binding.tab == tab {
      let name = binding.key == .character("#") ? "hash" : binding.key.label
      lines.append("#\(name) = \(binding.line)")
    }
    return lines.joined(separator: "\n")
  }

  private static var themeSection: String {
    """
    # A theme sets any of: \(Theme.Part.allCases.map(\.rawValue).joined(separator: ", ")).
    # A colour is default, a name such as cyan or bright-red, a number up to 255, or #rrggbb.
    #[theme mine]
    #accent = #ff8700
    """
  }
}
