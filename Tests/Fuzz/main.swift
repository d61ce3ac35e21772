// Feeds every parser of Segue's own with what libFuzzer makes. A trap or a hang is a finding; an error is not.
import SegueCore
import SegueSystem

@testable import SegueMedia
@testable import SegueRemote
@testable import SegueTerminal

typealias Target = @convention(c) (UnsafePointer<UInt8>, Int) -> Int32

@_silgen_name("LLVMFuzzerRunDriver")
func runDriver(
  _ count: UnsafeMutablePointer<Int32>, _ arguments: UnsafeMutableRawPointer, _ target: Target
) -> Int32

func parseAsAudio(_ bytes: [UInt8]) throws {
  let source = MemorySource(bytes)
  let (container, start) = try Container.identify(source)
  _ = try container.isCutOff(source, start: start)
  _ = try MP4Box.editedDuration(of: source)
  let end = try ID3Reader.audioEnd(of: source)
  for tags in TagRepair.repaired(
    try ID3Reader.read(source, version1: end.version1).map { [$0] } ?? [])
  {
    _ = (tags.tags(of: "/a"), tags.loudness)
  }
  _ = try MPEGFrame.properties(of: source, range: start..<max(start, end.offset))
}

func rewriteTags(_ bytes: [UInt8]) throws {
  let source = MemorySource(bytes)
  let tags = try FileTags(source, container: Container.identify(source).container)
  let wanted = FieldState(values: [
    .title: ["Ünï"], .track: ["3/12"], .genre: ["Rock"], .artistSort: [],
  ])
  try source.copy(with: tags.changes(toReach: wanted, known: []).changes) { _ in }
}

func parseAsTerminalInput(_ bytes: [UInt8]) {
  var (splitter, reader) = (InputSplitter(), InputReader())
  for piece in splitter.split(bytes) + splitter.giveUp() { _ = reader.events(for: piece) }
}

func parseAsText(_ bytes: [UInt8]) {
  let text = TextDecoding.decode(bytes)
  let line = String(text.prefix(120))
  _ = (Lyrics(text), Config(text), try? PlaylistFile.parse(bytes))
  _ = (
    try? CommandTable.parse(line, resolver: .root),
    try? PlayerStatus().formatted(line)
  )
  _ = (
    FilePath(line).absolute(in: "/").uri, FilePath(line).titleFromName,
    Highlighter(line).matches(in: text),
    FoldedText(line).sortKey
  )
  var filter = IcyFilter(interval: 3)
  _ = filter?.filter(bytes)
  guard let query = try? SearchQuery(line) else { return }
  var (song, vocabulary) = (SearchCandidate(id: 1), Vocabulary())
  song.title = FoldedText(String(text.suffix(60))).indexed
  for word in Set(Vocabulary.words(in: song.title)).sorted(by: { $0.lexicographicallyPrecedes($1) })
  {
    vocabulary.append(String(decoding: word, as: UTF8.self))
  }
  _ = Ranking(query, readings: query.wanted.map { $0.spellings + vocabulary.corrections(of: $0) })
    .sorted([song])
}

/// Each line is a field of a message. What is understood must survive being sent on.
func parseAsSocketMessage(_ bytes: [UInt8]) throws {
  let lines = bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
  let fields = lines.map(Array.init)
  if let answer = Answer(fields: fields) { precondition(Answer(fields: answer.fields) == answer) }
  if let report = StartReport(fields: fields) {
    precondition(StartReport(fields: report.fields) == report)
  }
  _ = TerminalEvent(fields: fields)
  guard let request = try Request(fields: fields) else { return }
  let resent = try Request(fields: request.fields)
  precondition(resent == request)
}

/// libFuzzer's library links only if the target has this name.
@_cdecl("LLVMFuzzerTestOneInput")
public func parse(_ start: UnsafePointer<UInt8>, _ size: Int) -> Int32 {
  let bytes = Array(UnsafeBufferPointer(start: start, count: size))
  // One kind in a run, or the slow text parsers would leave few tries for the others.
  switch Environment["FUZZ_PARSER"]?.text {
  case "audio": try? parseAsAudio(bytes)
  case "tags": try? rewriteTags(bytes)
  case "socket": try? parseAsSocketMessage(bytes)
  case "keys": parseAsTerminalInput(Array(bytes.prefix(600)))
  default: parseAsText(Array(bytes.prefix(600)))
  }
  return 0
}

var (count, arguments) = (CommandLine.argc, CommandLine.unsafeArgv)
_ = runDriver(&count, &arguments, parse)
