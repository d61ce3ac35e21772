import SegueCore

// MARK: - The members

extension MPRISInterface {
  static let all: [MPRISInterface] = [root, player]

  static let root: MPRISInterface = MPRISInterface(
    name: "org.mpris.MediaPlayer2",
    methods: [
      Method("Quit") { state, _ in state.host.isSegue ? .quit : nil },
      Method("Raise") { _, _ in nil },
    ],
    properties: [
      Property("CanQuit", .bool, changes: .never) { .bool($0.host.isSegue) },
      Property("CanRaise", always: .bool(false)),
      Property("DesktopEntry", .string, changes: .never) { .string($0.host.busSuffix) },
      Property("HasTrackList", always: .bool(false)),
      Property("Identity", .string, changes: .never) { .string($0.host.name) },
      Property("SupportedMimeTypes", ofSegueAlone: mimeTypes),
      Property("SupportedUriSchemes", ofSegueAlone: ["file", "http", "https"]),
    ],
    signals: [])

  static let player: MPRISInterface = MPRISInterface(
    name: "org.mpris.MediaPlayer2.Player",
    methods: [
      Method("Next", whileQueued: .step(forward: true)),
      Method("OpenUri", ["Uri": .string], command: open),
      Method("Pause", whileQueued: .pause),
      Method("Play", whileQueued: .resume()),
      Method("PlayPause", whileQueued: .toggle),
      Method("Previous", whileQueued: .step(forward: false)),
      Method("Seek", ["Offset": .int64], command: seek),
      Method("SetPosition", ["TrackId": .objectPath, "Position": .int64], command: setPosition),
      Method("Stop", whileQueued: .stop),
    ],
    properties: [
      Property("CanControl", always: .bool(true)),
      Property("CanGoNext", .bool) { .bool($0.canSkip) },
      Property("CanGoPrevious", .bool) { .bool($0.canSkip) },
      Property("CanPause", .bool) { .bool($0.hasQueue) },
      Property("CanPlay", .bool) { .bool($0.hasQueue) },
      Property("CanSeek", .bool) { .bool($0.status.duration != nil) },
      Property("LoopStatus", .string, set: setLoop) { .string($0.status.repeatMode.loopStatus) },
      Property("MaximumRate", always: .double(Effects.speeds.upperBound)),
      Property("Metadata", .dictionary) { .dictionary($0.metadata) },
      Property("MinimumRate", always: .double(Effects.speeds.lowerBound)),
      Property("PlaybackStatus", .string) { .string($0.playbackStatus) },
      Property("Position", .int64, changes: .silently) { $0.position },
      Property("Rate", .double, set: setRate) { .double($0.status.effects.speed) },
      Property("Shuffle", .bool, set: setShuffle) { .bool($0.status.isShuffled) },
      Property("Volume", .double, set: setVolume) { .double($0.volume) },
    ],
    signals: [seeked])

  static let seeked: Signal = Signal(name: "Seeked", arguments: ["Position": .int64])

  private static let mimeTypes: [String] = [
    "audio/mpeg", "audio/flac", "audio/ogg", "audio/opus", "audio/mp4", "audio/x-wav",
    "audio/x-aiff", "audio/x-mpegurl", "audio/x-scpls",
  ]
}

extension MPRISInterface.Method {
  /// A method that has no effect while the queue is empty.
  fileprivate init(_ name: String, whileQueued command: PlaybackCommand) {
    self.init(name) { state, _ in state.hasQueue ? .playback(command) : nil }
  }
}

extension MPRISInterface.Property {
  /// A list that is empty for any other host.
  fileprivate init(_ name: String, ofSegueAlone list: [String]) {
    self.init(name, .strings, changes: .never) { .strings($0.host.isSegue ? list : []) }
  }
}

// MARK: - Methods with arguments

extension MPRISInterface {
  /// sd-bus has checked the arguments' types already.
  private static let wrongArguments: Failure = .usage("Wrong arguments")

  private static func open(_ state: MPRISState, _ arguments: [BusValue]) throws -> Command? {
    guard case .string(let uri) = arguments.first else { throw wrongArguments }
    return .queue(.play(.locations([Location(typed: uri, in: "/")])))
  }

  /// A seek beyond the end goes to the next song.
  private static func seek(_ state: MPRISState, _ arguments: [BusValue]) throws -> Command? {
    guard case .int64(let microseconds) = arguments.first else { throw wrongArguments }
    guard let length = state.seekableLength else { return nil }
    let offset = MPRISState.seconds(microseconds: microseconds)
    let passesEnd = state.status.position + offset >= length
    return .playback(passesEnd ? .next : .seek(.by(offset)))
  }

  /// A call that was meant for an earlier song, or lies outside this one, is ignored.
  private static func setPosition(_ state: MPRISState, _ arguments: [BusValue]) throws -> Command? {
    guard case .objectPath(let track) = arguments.first else { throw wrongArguments }
    guard case .int64(let microseconds) = arguments.last else { throw wrongArguments }
    guard track == state.trackID, let length = state.seekableLength else { return nil }
    let position = MPRISState.seconds(microseconds: microseconds)
    guard position >= 0, position <= length else { return nil }
    return .playback(.seek(.to(position)))
  }
}

// MARK: - Setters

extension MPRISInterface {
  private static func setLoop(_ value: BusValue) -> PlaybackCommand? {
    let mode = RepeatMode.allCases.first { value == .string($0.loopStatus) }
    return mode.map { .repeatMode($0) }
  }

  /// The specification makes a rate of 0 a pause.
  private static func setRate(_ value: BusValue) -> PlaybackCommand? {
    guard case .double(let rate) = value, !rate.isNaN else { return nil }
    return rate == 0 ? .pause : .speed(.to(rate))
  }

  private static func setShuffle(_ value: BusValue) -> PlaybackCommand? {
    guard case .bool(let isOn) = value else { return nil }
    return .shuffle(isOn ? .songs : .off)
  }

  private static func setVolume(_ value: BusValue) -> PlaybackCommand? {
    guard case .double(let share) = value, !share.isNaN else { return nil }
    return .volume(.to(share * MPRISState.fullVolume))
  }
}

extension RepeatMode {
  fileprivate var loopStatus: String {
    switch self {
    case .off: "None"
    case .all: "Playlist"
    case .one: "Track"
    }
  }
}
