import SegueCore

extension Menu {
  /// Every key by what it is for, and after each topic's keys its commands that have none.
  static func help(for keys: KeyBindings) -> Menu {
    let all = keys.keymap.rows
    let ofThisTab = all.filter { $0.tab == keys.tab || $0.tab == nil }
    let ofOtherTabs = all.filter { binding in
      let isHereToo = keys.key(for: binding.line)?.label == binding.keyLabels.first
      return binding.tab != nil && !isHereToo
    }
    let bindings = ofThisTab + ofOtherTabs

    var items: [Item] = []
    for binding in bindings {
      var label = binding.summary
      if let tab = binding.tab, tab != keys.tab { label += " (\(tab.title))" }
      var item = Item(label, .performLine(binding.line), hint: binding.keys)
      item.topic = HelpTopic(line: binding.line)
      items.append(item)
    }
    for spec in CommandTable.all where spec.group != .general {
      let hasKey = bindings.contains { ($0.line + " ").hasPrefix(spec.name + " ") }
      if !hasKey { items.append(itemToType(spec)) }
    }

    let byTopic = HelpTopic.allCases.flatMap { topic in items.filter { $0.topic == topic } }
    return Menu("Keys and commands", kind: .help, items: byTopic)
  }

  /// It opens the `:` line with the command's name in it.
  private static func itemToType(_ spec: CommandSpec) -> Item {
    let prompt = CommandPrompt(text: spec.name + " ")
    var item = Item(spec.summary, .openDialog(prompt), hint: ":" + spec.name)
    item.topic = HelpTopic(line: spec.name)
    return item
  }
}
