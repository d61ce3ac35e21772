import SegueCore

@testable import SegueRemote
@testable import SegueTerminal

func parseAsTerminalInput(_ bytes: [UInt8]) {
  var splitter = InputSplitter()
  var reader = InputReader()
  for piece in splitter.split(bytes) + splitter.giveUp() { _ = reader.events(for: piece) }
}

/// Each line is a field of a message. What is understood must survive being sent on.
func parseAsSocketMessage(_ bytes: [UInt8]) throws {
  let lines = bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
  let fields = lines.map(Array.init)
  if let answer = Answer(fields: fields) {
    precondition(Answer(fields: answer.fields) == answer)
  }
  if let report = StartReport(fields: fields) {
    precondition(StartReport(fields: report.fields) == report)
  }
  if let event = TerminalEvent(fields: fields) {
    precondition(TerminalEvent(fields: event.fields) == event)
  }
  if let request = try Request(fields: fields) {
    let resent = try Request(fields: request.fields)
    precondition(resent == request)
  }
}

/// The first byte chooses the command, so that few tries end at an unknown name.
func parseAsCommand(_ bytes: [UInt8]) throws {
  let all = CommandTable.all
  let name = all[safe: Int(bytes.first ?? 0) % (all.count + 1)]?.name ?? ""
  let arguments = String(decoding: bytes.dropFirst(), as: UTF8.self)
  _ = try CommandTable.parse("\(name) \(arguments)", resolver: .root)
}

func parseAsLocation(_ text: String) throws {
  let location = Location(typed: text, in: "/")
  _ = location.uri
  _ = location.titleFromName
  allowingRefusal { _ = try ListenService(typed: text) }
  _ = try Server(typed: text, user: nil).warning
}

func parseAsFileName(_ text: String) {
  var file = SongFile(path: FilePath(text).absolute(in: "/"))
  file.guessMissingTags(below: "/")
}

func parseAsTitle(_ text: String) {
  _ = Tags(title: text).movementTitle
  _ = Names.credits(in: text)
  _ = FoldedText(text).sortKey
}

/// The first line is a pattern, and the rest a path.
func parseAsPattern(_ text: String) throws {
  let parts = text.cut(at: "\n")
  _ = try NamePattern(parts?.before ?? text).tags(in: FilePath(parts?.after ?? text))
}

/// The first line is a search, in a library whose one song has the rest as its title.
func parseAsSearch(_ text: String) throws {
  let (line, title) = text.cut(at: "\n") ?? (text, text)
  _ = Highlighter(line).matches(in: title)
  let query = try SearchQuery(line)
  var song = SearchCandidate(id: .unsaved)
  song.title = FoldedText(title).indexed

  var vocabulary = Vocabulary()
  let words = Set(Vocabulary.words(in: song.title)).sorted { $0.lexicographicallyPrecedes($1) }
  for word in words { vocabulary.append(String(decoding: word, as: UTF8.self)) }

  let readings = query.wanted.map { $0.spellings + vocabulary.corrections(of: $0) }
  _ = Ranking(query, readings: readings).sorted([song])
}
