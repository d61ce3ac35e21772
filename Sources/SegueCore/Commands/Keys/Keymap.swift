/// Which command line each key runs.
package struct Keymap: Equatable, Sendable {
  package struct Binding: Equatable, Sendable {
    package var key: Key
    package var line: String
    /// The only tab on which it holds, if it does not hold on all.
    package var tab: Tab?
  }

  /// In the order in which help lists them.
  package private(set) var bindings: [Binding]

  /// A tab's own binding wins over one for all tabs.
  package func line(for key: Key, on tab: Tab) -> String? {
    let own = bindings.first { $0.key == key && $0.tab == tab }
    let binding = own ?? bindings.first { $0.key == key && $0.tab == nil }
    return binding?.line
  }

  /// The first key that runs a line on a tab.
  package func key(for line: String, on tab: Tab) -> Key? {
    let binding = bindings.first { $0.line == line && self.line(for: $0.key, on: tab) == line }
    return binding?.key
  }

  /// Binds a key, or with no line frees it. A binding for all tabs replaces those for single tabs.
  package mutating func bind(_ key: Key, to line: String?, on tab: Tab?) {
    bindings.removeAll { $0.key == key && (tab == nil || $0.tab == tab) }
    if let line { bindings.append(Binding(key: key, line: line, tab: tab)) }
  }
}

// MARK: - Help

extension Keymap {
  /// A bound command line with all its keys.
  package struct Row: Sendable {
    package var keyLabels: [String]
    package let line: String
    package let summary: String
    package let tab: Tab?

    /// The labels in one line.
    package var keys: String { keyLabels.joined(separator: " ") }
  }

  /// What help and the reference page list.
  package var rows: [Row] {
    var rows: [Row] = []
    for binding in bindings {
      let label = binding.key.label
      if let index = rows.firstIndex(where: { $0.line == binding.line && $0.tab == binding.tab }) {
        rows[index].keyLabels.append(label)
      } else {
        let summary = Self.summary(of: binding.line)
        rows.append(Row(keyLabels: [label], line: binding.line, summary: summary, tab: binding.tab))
      }
    }
    return rows
  }

  /// A line with arguments, such as "seek +5", says more than its command's summary does.
  private static func summary(of line: String) -> String {
    let words = line.split(separator: " ").map(String.init)
    guard let spec = CommandTable.spec(for: words) else { return line }
    let hasArguments = line.count > spec.name.count
    guard hasArguments else { return spec.summary }
    if let tab = Tab.allCases.first(where: { line == "tab \($0.rawValue)" }) {
      return "Go to \(tab.title)"
    }
    if spec.name == "chapter", Int(words[1]) == nil { return "\(words[1].capitalized) chapter" }
    return line.capitalized
  }
}
