import SegueCore

@testable import SegueMedia

/// One parser of Segue's own. A trap or a hang is a finding; an error is not.
struct Target: Sendable {
  /// The names of its files in `Seeds` begin with it.
  let name: String
  /// Of an input, in bytes. Longer ones find little more, and leave time for fewer tries.
  let greatestSize: Int
  let parse: @Sendable ([UInt8]) throws -> Void

  static let all: [Target] = [
    Target("audio", upTo: 6000, bytes: parseAsAudio),
    Target("tags", upTo: 6000, bytes: rewriteTags),
    Target("sheets", upTo: 300, bytes: parseAsCueSheet),
    Target("charset", upTo: 40) { (bytes: [UInt8]) in _ = CueParser.text(of: bytes) },
    Target("playlist", upTo: 200) { (bytes: [UInt8]) in _ = Array(try PlaylistFile.parse(bytes)) },
    Target("lyrics", upTo: 100) { (text: String) in _ = Lyrics(text) },
    Target("config", upTo: 80) { (text: String) in _ = Config(text) },
    Target("command", upTo: 60, bytes: parseAsCommand),
    Target("template", upTo: 60) { (text: String) in _ = try PlayerStatus().formatted(text) },
    Target("search", upTo: 60, text: parseAsSearch),
    Target("location", upTo: 80, text: parseAsLocation),
    Target("filename", upTo: 80, text: parseAsFileName),
    Target("title", upTo: 80, text: parseAsTitle),
    Target("pattern", upTo: 80, text: parseAsPattern),
    Target("keys", upTo: 150, bytes: parseAsTerminalInput),
    Target("socket", upTo: 200, bytes: parseAsSocketMessage),
    Target("helper", upTo: 300, bytes: parseAsHelpersAnswer),
    Target("cache", upTo: 80, text: parseAsCacheIndex),
    Target("redirect", upTo: 80, bytes: parseAsRedirect),
    Target("icy", upTo: 100, bytes: parseAsBroadcast),
    Target("hls", upTo: 300, bytes: parseAsHLS),
    Target("subsonic", upTo: 400, bytes: parseAsServerReply),
    Target("cmus", upTo: 400, bytes: parseAsCmusCache),
    Target("mpd", upTo: 150) { (bytes: [UInt8]) in _ = try MPDConfig(bytes) },
    Target("rhythmbox", upTo: 400, bytes: parseAsRhythmbox),
    Target("itunes", upTo: 700, bytes: parseAsITunes),
  ]

  private init(
    _ name: String, upTo size: Int, bytes parse: @escaping @Sendable ([UInt8]) throws -> Void
  ) {
    self.name = name
    self.parse = parse
    greatestSize = size
  }

  private init(
    _ name: String, upTo size: Int, text parse: @escaping @Sendable (String) throws -> Void
  ) {
    self.init(name, upTo: size, bytes: { try parse(String(decoding: $0, as: UTF8.self)) })
  }
}

func allowingRefusal(_ parse: () throws -> Void) {
  do {
    try parse()
  } catch {
    // Refusing nonsense is what a parser should do.
  }
}
