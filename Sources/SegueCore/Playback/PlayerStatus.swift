package enum PlayState: String, Sendable {
  case playing, paused, stopped, waiting
}

package enum SleepTimer: Equatable, Sendable {
  /// A time on the monotonic clock.
  case at(Double)
  case endOfSong
}

/// The player at one moment.
package struct PlayerStatus: Equatable, Sendable {
  package var state: PlayState = .stopped
  package var waitingReason: WaitingReason?
  /// Why there is no sound server to play to, while there is none.
  package var soundProblem: String?
  package var song: Song?
  package var entry: Int?
  package var position: Double = 0
  package var duration: Double?
  /// Whether the song is a broadcast.
  package var isLive: Bool = false
  package var volume: Int = 100
  package var isMuted: Bool = false
  package var effects: Effects = Effects()
  package var isShuffled: Bool = false
  package var repeatMode: RepeatMode = .off
  package var sleep: SleepTimer?
  package var queue: EntryList = EntryList()
  /// Counts seeks, so that an observer can tell a jump from the passing of time.
  package var seeks: Int = 0
  /// False when no player process is there and this is the state that it left.
  package var isRunning: Bool = true

  package init() {}
}

extension PlayerStatus: JSONConvertible {
  package var json: JSON {
    JSON([
      "state": state.rawValue, "waiting_reason": waitingReason?.text, "song": song,
      "position": position,
      "volume": volume, "speed": effects.speed, "shuffle": isShuffled,
      "repeat": repeatMode.rawValue,
      "queue_length": queue.count,
      "queue_position": entry.flatMap(queue.position(of:)).map { $0 + 1 },
      "muted": isMuted, "running": isRunning,
    ])
  }

  package var line: String {
    let label = state.rawValue + (waitingReason.map { " (\($0.text))" } ?? "")
    guard let song else { return label }
    return "\(label): \(song.byline)  \(Wording.clock(position))"
      + (duration.map { " / " + Wording.clock($0) } ?? "")
  }

  /// Fills in the `{names}` of a template.
  package func formatted(_ template: String) throws -> String {
    var values: [String: String] = [
      "state": state.rawValue, "position": Wording.clock(position),
      "duration": duration.map(Wording.clock) ?? "",
      "volume": String(volume), "speed": Wording.decimal(effects.speed),
      "shuffle": isShuffled ? "on" : "off",
      "repeat": repeatMode.rawValue, "queue_length": String(queue.count),
      "path": song?.path.description ?? "",
      "waiting_reason": waitingReason?.text ?? "",
    ]
    for field in TagField.allCases { values[field.rawValue] = song?.tags[field] ?? "" }
    values["title"] = song?.title ?? ""
    values["artist"] = song?.tags.artist ?? ""
    values["album_artist"] = song?.albumArtist ?? ""
    var (line, rest) = ("", Substring(template))
    while let open = rest.firstIndex(of: "{") {
      let name = String(rest[open...].dropFirst().prefix { $0.isLetter || $0 == "_" })
      guard !name.isEmpty, rest[open...].dropFirst(name.count + 1).first == "}" else {
        line += rest[...open]
        rest = rest[open...].dropFirst()
        continue
      }
      guard let value = values[name] else {
        throw Failure.usage(
          "There is no {\(name)} to show."
            + Wording.suggestion(for: name, among: values.keys.sorted()))
      }
      line += rest[..<open] + value
      rest = rest[open...].dropFirst(name.count + 2)
    }
    return line + rest
  }
}
