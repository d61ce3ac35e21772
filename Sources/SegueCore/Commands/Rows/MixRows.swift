/// The commands under "Mixes", and below them how each reads its arguments.
enum MixRows {
  private typealias Row = CommandRow

  static let all: [CommandRow] = [
    Row("mix", mixUsage, "Queue songs that follow well from these, or the playing one", mix),
    Row("similar", "[SONGS] [--limit N]", "Print the nearest songs; 10 by default", similar),
    Row("autoplay", "[on|off]", "Keep the queue going when it runs out", autoplay),
    Row("random-album", "Play a random album", .queue(.randomAlbum)),
    Row("analyse", analyseUsage, "Learn how songs sound, for mixes, or how loud they are", analyse),
    Row("history clear", "Forget what was heard; play counts stay", .song(.forgetListens(nil))),
  ]

  private static let mixUsage: String = "[SONGS] [--to PATH] [--limit N]"
  private static let analyseUsage: String = "[--loudness] [--distant] [--off]"
  private static let usualSimilarCount: Int = 10

  private static func mix(_ arguments: inout Arguments) throws -> Command {
    let destination = try arguments.location(ofOption: "to").map { Selection.locations([$0]) }
    let count = try limit(in: &arguments, upTo: Limits.mixSongs) ?? QueueCommand.usualMixCount
    return .queue(.mix(try arguments.selectionOrPlaying(), destination: destination, count: count))
  }

  private static func similar(_ arguments: inout Arguments) throws -> Command {
    let limit = try limit(in: &arguments, upTo: Limits.similarSongs) ?? usualSimilarCount
    return .report(.similar(try arguments.selectionOrPlaying(), limit: limit))
  }

  private static func autoplay(_ arguments: inout Arguments) throws -> Command {
    .playback(.autoplay(try arguments.onOrOff()))
  }

  private static func limit(in arguments: inout Arguments, upTo most: Int) throws -> Int? {
    guard let text = arguments.value("limit") else { return nil }
    return Int(try Arguments.number(text, "--limit", in: 1...Double(most)))
  }

  private static func analyse(_ arguments: inout Arguments) throws -> Command {
    let kinds: [AnalysisKind] = try arguments.flag("loudness") ? [.sound, .loudness] : [.sound]
    let allowsDistant = try arguments.flag("distant")
    guard try arguments.flag("off") else {
      return .analysis(.start(kinds, allowsDistant: allowsDistant))
    }
    guard kinds == [.sound], !allowsDistant else {
      throw Failure.usage("--off stops all analysis, and takes no other option")
    }
    return .analysis(.stop)
  }
}
