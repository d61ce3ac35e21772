// Feeds every parser of Segue's own with what libFuzzer makes. A trap or a hang is a finding; an
// error is not.
import SegueCore
import SegueSystem

@testable import SegueMedia
@testable import SegueRemote
@testable import SegueTerminal

/// The parsers that one run feeds, as FUZZ_PARSER names them. Together, the slow text parsers would
/// leave few tries for the others.
enum ParserKind: String {
  case audio, tags, keys, text, sheets, socket, hls, server

  static let chosen: ParserKind =
    Environment["FUZZ_PARSER"].flatMap { ParserKind(rawValue: $0.text) } ?? .text
}

/// How much of the input the slow parsers get.
enum Portion {
  static let textBytes: Int = 600
  static let lineCharacters: Int = 120
  static let titleCharacters: Int = 60
}

func parse(_ bytes: [UInt8], as kind: ParserKind) {
  let shortened = Array(bytes.prefix(Portion.textBytes))
  switch kind {
  case .audio: allowingRefusal { try parseAsAudio(bytes) }
  case .tags: allowingRefusal { try rewriteTags(bytes) }
  case .keys: parseAsTerminalInput(shortened)
  case .text: parseAsText(shortened)
  case .sheets: parseAsCueSheet(bytes)
  case .hls: allowingRefusal { try parseAsHLS(bytes) }
  case .server: allowingRefusal { try parseAsServerReply(bytes) }
  case .socket: allowingRefusal { try parseAsSocketMessage(bytes) }
  }
}

func allowingRefusal(_ parse: () throws -> Void) {
  do {
    try parse()
  } catch {
    // Refusing nonsense is what a parser should do.
  }
}

// MARK: - Media files

func parseAsAudio(_ bytes: [UInt8]) throws {
  let source = MemorySource(bytes)
  let identity = try Container.identify(source)
  _ = try identity.container.isCutOff(source, start: identity.start)
  _ = try MP4Box.editedDuration(of: source)

  allowingRefusal { _ = try MP4Contents(source) }
  allowingRefusal { _ = try RawTags(textChunksOf: source) }
  allowingRefusal { _ = try RawTags(id3OfDSD: source) }
  allowingRefusal { _ = try OggChain.duration(of: source, in: bytes.indices) }
  allowingRefusal { _ = try OggComments.innerPages(in: source, container: identity.container) }
  allowingRefusal {
    _ = try Probe.plain(source, container: identity.container, extent: bytes.indices)
  }
  allowingRefusal {
    let blanked = BlankedSource(source, blanks: try PictureRanges.all(in: source))
    let shown = try blanked.bytes(bytes.count, at: 0)
    precondition(shown.count == bytes.count)
  }

  let audioEnd = try ID3Reader.audioEnd(of: source)
  if let raw = try ID3Reader.read(source, version1: audioEnd.version1) {
    for repaired in TagRepair.repaired([raw]) {
      _ = repaired.tags(of: "/a")
      _ = repaired.loudness
    }
  }
  let audio = identity.start..<max(identity.start, audioEnd.offset)
  allowingRefusal { _ = try SoundSample(of: source, container: identity.container, extent: audio) }
  _ = try MPEGGrid.of(source, range: audio)
  _ = try MPEGFrame.properties(of: source, range: audio)
}

func rewriteTags(_ bytes: [UInt8]) throws {
  let source = MemorySource(bytes)
  let tags = try FileTags(source, container: Container.identify(source).container)
  let wanted = FieldState(values: [
    .title: ["Ünï"],
    .track: ["3/12"],
    .genre: ["Rock"],
    .rating: ["3.5"],
    .conductor: ["Quill"],
    .artistSort: [],
  ])
  let changes = try tags.changes(toReach: wanted, known: []).changes
  try source.copy(with: changes) { _ in }
}

/// The songs of a file must lie within it, in order.
func parseAsCueSheet(_ bytes: [UInt8]) {
  var sheets = [CueSheet(flacBlock: bytes, sampleRate: 44_100)]
  allowingRefusal { sheets.append(try CueParser.parse(String(decoding: bytes, as: UTF8.self))) }
  for sheet in sheets {
    for index in sheet.files.indices {
      var file = SongFile(path: "/a.flac")
      file.audio.duration = 600
      allowingRefusal { try sheet.apply(fileAt: index, to: &file) }
      precondition(Song.all(in: file).allSatisfy { ($0.audio.duration ?? 0) > 0 })
      let starts = file.parts.map(\.span.start)
      precondition(starts == starts.sorted())
    }
  }
}

// MARK: - Text

func parseAsTerminalInput(_ bytes: [UInt8]) {
  var splitter = InputSplitter()
  var reader = InputReader()
  for piece in splitter.split(bytes) + splitter.giveUp() { _ = reader.events(for: piece) }
}

func parseAsText(_ bytes: [UInt8]) {
  let text = TextDecoding.decode(bytes)
  _ = Lyrics(text)
  _ = Config(text)
  _ = CueParser.text(of: bytes)
  allowingRefusal { _ = Array(try PlaylistFile.parse(bytes)) }

  var broadcast = IcyFilter(interval: 3)
  _ = broadcast?.filter(bytes)

  let line = String(text.prefix(Portion.lineCharacters))
  allowingRefusal { _ = try NamePattern(line).tags(in: FilePath(bytes: bytes)) }
  parseAsTypedLine(line)
  _ = Highlighter(line).matches(in: text)
  allowingRefusal { try search(for: line, inTitle: String(text.suffix(Portion.titleCharacters))) }
}

func parseAsTypedLine(_ line: String) {
  allowingRefusal { _ = try CommandTable.parse(line, resolver: .root) }
  allowingRefusal { _ = try PlayerStatus().formatted(line) }
  _ = FoldedText(line).sortKey

  let location = Location(typed: line, in: "/")
  _ = location.uri
  _ = location.titleFromName
  allowingRefusal { _ = try Server(typed: line, user: nil).warning }

  var file = SongFile(path: FilePath(line).absolute(in: "/"), tags: Tags(title: line))
  file.guessMissingTags(below: "/")
  _ = file.tags.movementTitle
  _ = Names.credits(in: line)
}

/// Searches a library of one song, with corrections for typing mistakes.
func search(for line: String, inTitle title: String) throws {
  let query = try SearchQuery(line)
  var song = SearchCandidate(id: .unsaved)
  song.title = FoldedText(title).indexed

  var vocabulary = Vocabulary()
  let words = Set(Vocabulary.words(in: song.title)).sorted { $0.lexicographicallyPrecedes($1) }
  for word in words { vocabulary.append(String(decoding: word, as: UTF8.self)) }

  let readings = query.wanted.map { $0.spellings + vocabulary.corrections(of: $0) }
  _ = Ranking(query, readings: readings).sorted([song])
}

// MARK: - What servers send

func parseAsHLS(_ bytes: [UInt8]) throws {
  guard let address = WebAddress("http://localhost/list") else { return }
  let stream = try HLSStream(WebPlaylist(address: address, bytes: bytes))
  _ = stream.numberToJoinAt
  _ = stream.segment(at: stream.playlist.duration ?? 1)
  _ = stream.playlist.segments.map { Broadcast(title: $0.title).song }
}

/// No song may lie outside its server.
func parseAsServerReply(_ bytes: [UInt8]) throws {
  let root: FilePath = "subsonic://localhost"
  var collector = SongCollector()
  let reader = try ReplyReader(limit: Limits.replyBytes) { element in
    guard let song = collector.take(element) else { return }
    precondition(root.contains(song.path(below: root)))
    _ = KnownServerSong().likeness(to: song)
    _ = song.entryPrint
  }
  try reader.read(bytes)
  _ = try reader.finish().failure
}

// MARK: - The control socket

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

// MARK: - libFuzzer

typealias FuzzTarget = @convention(c) (UnsafePointer<UInt8>, Int) -> Int32

@_silgen_name("LLVMFuzzerRunDriver")
func runDriver(
  _ count: UnsafeMutablePointer<Int32>, _ arguments: UnsafeMutableRawPointer, _ target: FuzzTarget
) -> Int32

/// libFuzzer's library links only if the target has this name.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>, _ size: Int) -> Int32 {
  parse(Array(UnsafeBufferPointer(start: start, count: size)), as: .chosen)
  return 0
}

var argumentCount: Int32 = CommandLine.argc
var arguments: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?> = CommandLine.unsafeArgv
_ = runDriver(&argumentCount, &arguments, testOneInput)
