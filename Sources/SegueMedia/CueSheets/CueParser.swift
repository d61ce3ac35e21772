import SegueCore

/// Reads the text of a cue sheet. Commands that say nothing to a player are passed over.
struct CueParser {
  private static let framesPerSecond: Int = 75
  private static let fileKinds: Set<String> = ["WAVE", "MP3", "AIFF", "FLAC", "BINARY", "MOTOROLA"]
  /// Rippers write these for a disc that they could not look up.
  private static let placeholders: Set<String> = [
    "unknown artist", "unknown title", "unknown album",
  ]

  private var sheet: CueSheet = CueSheet()
  /// The track being read. It joins a file once it is known in which its INDEX 01 lies.
  private var track: CueSheet.Track?
  private var fileOfTrack: Int?
  private var trackCount: Int = 0
  private var lineNumber: Int = 0

  /// A failure names the line.
  static func parse(_ text: String) throws -> CueSheet {
    var parser = CueParser()
    for line in text.lines {
      parser.lineNumber += 1
      try parser.take(line)
    }
    try parser.finishTrack()
    guard parser.trackCount > 0 else {
      throw CueSheet.failure("There is no TRACK from here to the end", line: 1)
    }
    return parser.sheet
  }

  /// Its few short titles are as hard to place in a code page as an album's tags, and are judged
  /// in the same way.
  static func text(of bytes: [UInt8]) -> String {
    guard TextDecoding.isInCodePage(bytes) else { return TextDecoding.decode(bytes) }
    let titles = bytes.split { "\"\r\n".utf8.contains($0) }.filter { !$0.isAllASCII }
    return CodePage.guess(titles.map(Array.init)).charset.decode(bytes)
  }

  private mutating func take(_ line: String) throws {
    let (command, rest) = Self.firstWord(of: line)
    switch command.uppercased() {
    case "FILE": takeFile(rest)
    case "TRACK": try takeTrack(rest)
    case "INDEX": try takeIndex(rest)
    case "TITLE": takeTag(rest, named: track == nil ? "ALBUM" : "TITLE")
    case "PERFORMER": takeTag(rest, named: track == nil ? "ALBUMARTIST" : "ARTIST")
    case "SONGWRITER", "COMPOSER": takeTag(rest, named: "COMPOSER")
    case "REM":
      let (name, value) = Self.firstWord(of: rest)
      takeTag(value, named: name)
    default: break
    }
  }

  private mutating func takeFile(_ text: String) {
    var name = text
    if let gap = text.lastIndex(where: \.isWhitespace) {
      let isKind = Self.fileKinds.contains(text[gap...].trimmed.uppercased())
      if isKind { name = text[..<gap].trimmed }
    }
    sheet.files.append(CueSheet.File(name: Self.unquoted(name), line: lineNumber))
    // A gap that began in the file before belongs to that file's last track.
    if fileOfTrack == nil { track?.gapStart = nil }
  }

  private mutating func takeTrack(_ text: String) throws {
    try finishTrack()
    let (digits, kind) = Self.firstWord(of: text)
    guard !sheet.files.isEmpty else { throw failure("TRACK comes before any FILE") }
    guard let number = UInt16(digits) else { throw failure("TRACK needs a number") }
    guard trackCount < Limits.cueSheetTracks else {
      throw failure("There are more than the limit of \(Wording.number(trackCount)) tracks")
    }
    trackCount += 1
    let isAudio = kind.isEmpty || kind.uppercased().hasPrefix("AUDIO")
    track = CueSheet.Track(number: Int(number), isAudio: isAudio, line: lineNumber)
  }

  private mutating func takeIndex(_ text: String) throws {
    let (digits, timeText) = Self.firstWord(of: text)
    guard track != nil else { throw failure("INDEX comes before any TRACK") }
    guard let number = UInt8(digits), let time = Self.seconds(in: timeText) else {
      throw failure("INDEX needs a number, and a time in minutes:seconds:frames such as 03:59:74")
    }
    if number == 0 { track?.gapStart = time }
    guard number == 1 else { return }

    let fileIndex = sheet.files.count - 1
    let earlier = sheet.files[fileIndex].tracks
    // A data track may state any time, so the last sound before it counts too.
    let latestStart = [earlier.last, earlier.last(where: \.isAudio)].compactMap { $0?.start }.max()
    if let latestStart, track?.isAudio == true, time <= latestStart {
      throw failure("This track does not start after the one before it")
    }
    track?.start = time
    track?.line = lineNumber
    fileOfTrack = fileIndex
  }

  private mutating func takeTag(_ text: String, named name: String) {
    let value = Self.unquoted(text)
    guard !Self.placeholders.contains(value.lowercased()) else { return }
    if track == nil {
      sheet.tags.add(value, named: name)
    } else {
      track?.tags.add(value, named: name)
    }
  }

  private mutating func finishTrack() throws {
    guard let finished = track.take() else { return }
    if let file = fileOfTrack.take() {
      sheet.files[file].tracks.append(finished)
    } else if finished.isAudio {
      throw CueSheet.failure("Track \(finished.number) has no INDEX 01", line: finished.line)
    }
  }

  private func failure(_ message: String) -> Failure {
    CueSheet.failure(message, line: lineNumber)
  }

  private static func firstWord(of text: String) -> (word: String, rest: String) {
    let start = text.drop(while: \.isWhitespace)
    let word = start.prefix { !$0.isWhitespace }
    return (String(word), start[word.endIndex...].trimmed)
  }

  /// Quotes within a title are not escaped, and the closing one may be missing.
  private static func unquoted(_ text: String) -> String {
    guard let opening = text.first, "\"“".contains(opening) else { return text }
    let rest = text.dropFirst()
    return String(rest[..<(rest.lastIndex { "\"”".contains($0) } ?? rest.endIndex)])
  }

  /// The minutes may be more than 99.
  private static func seconds(in text: String) -> Double? {
    let parts = text.split(separator: ":").map { UInt16($0).map(Int.init) }
    guard parts.count == 3, let minutes = parts[0], let seconds = parts[1], let frames = parts[2],
      seconds < 60, frames < framesPerSecond
    else { return nil }
    return Double((minutes * 60 + seconds) * framesPerSecond + frames) / Double(framesPerSecond)
  }
}
