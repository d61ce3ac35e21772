import SegueCore

/// Prints a list as it goes, so that one of any length takes little memory.
struct ListPrinter {
  private static let bytesGathered: Int = 1 << 15

  private let console: Console
  private var text: String
  private var isFirst: Bool = true

  /// Each item is fetched only as it is printed. An element that gives none is left out.
  static func print<Element>(
    _ elements: some Sequence<Element>, to console: Console,
    fetch: (Element) throws -> (any PrintedItem)?
  ) throws {
    var printer = ListPrinter(to: console)
    for element in elements {
      if let item = try fetch(element) { try printer.print(item) }
    }
    try printer.finish()
  }

  private init(to console: Console) {
    self.console = console
    text = console.wantsJSON ? "[" : ""
  }

  private mutating func print(_ item: any PrintedItem) throws {
    if console.wantsJSON {
      text += isFirst ? "" : ",\n"
      text += item.json.text
    } else {
      text += item.columns.map { $0?.withoutControls ?? "" }.joined(separator: "\t")
      text += "\n"
    }
    isFirst = false
    guard text.utf8.count > Self.bytesGathered else { return }
    try console.write(text)
    text = ""
  }

  private func finish() throws {
    try console.write(console.wantsJSON ? text + "]\n" : text)
  }
}
