import SegueCore

/// What the MPRIS 2 specification makes of the player's status, and which commands its calls stand for.
struct MPRISModel {
  static let root: String = "org.mpris.MediaPlayer2"
  static let player: String = root + ".Player"

  var status: PlayerStatus
  var cover: FilePath?

  private static let loops: [RepeatMode: String] = [.off: "None", .all: "Playlist", .one: "Track"]
  private static let writable: Set<String> = ["LoopStatus", "Rate", "Shuffle", "Volume"]
  /// The arguments of each method, as a type letter and a name.
  private static let methods: [String: [String: [String]]] = [
    root: ["Raise": [], "Quit": []],
    player: [
      "Next": [], "Previous": [], "Pause": [], "PlayPause": [], "Stop": [], "Play": [],
      "Seek": ["xOffset"],
      "SetPosition": ["oTrackId", "xPosition"], "OpenUri": ["sUri"],
    ],
  ]

  var position: BusValue { .int64(Int(status.position * 1e6)) }
  private var trackID: String {
    status.entry.map { "/org/segue/entry/\($0)" } ?? "/org/mpris/MediaPlayer2/TrackList/NoTrack"
  }

  func properties(of interface: String) -> [String: BusValue] {
    if interface == Self.root {
      let types = ["mpeg", "flac", "ogg", "opus", "mp4", "x-wav", "x-aiff", "x-mpegurl", "x-scpls"]
        .map {
          "audio/" + $0
        }
      return [
        "CanQuit": .bool(true), "CanRaise": .bool(false), "HasTrackList": .bool(false),
        "Identity": .string("Segue"),
        "DesktopEntry": .string("segue"),
        "SupportedUriSchemes": .strings(["file", "http", "https"]),
        "SupportedMimeTypes": .strings(types),
      ]
    }
    guard interface == Self.player else { return [:] }
    let hasQueue = !status.queue.isEmpty
    return [
      "PlaybackStatus": .string(
        status.state == .waiting ? "Playing" : status.state.rawValue.capitalized),
      "LoopStatus": .string(Self.loops[status.repeatMode] ?? "None"),
      "Shuffle": .bool(status.isShuffled),
      "Rate": .double(status.effects.speed),
      "MinimumRate": .double(Effects.speeds.lowerBound),
      "MaximumRate": .double(Effects.speeds.upperBound),
      "Volume": .double(status.isMuted ? 0 : Double(status.volume) / 100), "Position": position,
      "Metadata": .fields(metadata),
      "CanGoNext": .bool(hasQueue), "CanGoPrevious": .bool(hasQueue), "CanPlay": .bool(hasQueue),
      "CanPause": .bool(hasQueue),
      "CanSeek": .bool(status.duration != nil), "CanControl": .bool(true),
    ]
  }

  private var metadata: [String: BusValue] {
    guard let song = status.song else { return ["mpris:trackid": .path(trackID)] }
    let all: [String: BusValue?] = [
      "mpris:trackid": .path(trackID),
      "mpris:length": status.duration.map { .int64(Int($0 * 1e6)) },
      "mpris:artUrl": cover.map { .string($0.uri) },
      "xesam:title": .string(song.title),
      "xesam:artist": song.tags.artists.isEmpty ? nil : .strings(song.tags.artists),
      "xesam:url": .string(song.path.uri),
      "xesam:album": song.tags.album.map(BusValue.string),
      "xesam:albumArtist": song.albumArtist.map { .strings([$0]) },
      "xesam:genre": song.tags.genre.map { .strings([$0]) },
      "xesam:composer": song.tags.composer.map { .strings([$0]) },
      "xesam:trackNumber": song.tags.track.map(BusValue.int32),
      "xesam:discNumber": song.tags.disc.map(BusValue.int32),
      "xesam:useCount": .int32(song.plays),
    ]
    return all.compactMapValues(\.self)
  }

  static func has(method name: String) -> Bool { methods.values.contains { $0[name] != nil } }

  /// Nil for a call that the specification says has no effect now.
  func command(for method: String, arguments: [BusValue]) throws -> Command? {
    let simple: [String: PlaybackCommand] = [
      "Next": .step(forward: true), "Previous": .step(forward: false),
      "Pause": .pause, "PlayPause": .toggle, "Stop": .stop, "Play": .resume(),
    ]
    if let command = simple[method] { return status.queue.isEmpty ? nil : .playback(command) }
    let length = status.state == .stopped ? nil : status.duration
    switch (method, arguments.first, arguments.last) {
    case ("Quit", _, _): return .quit
    case ("Raise", _, _): return nil
    case ("Seek", .int64(let offset), _):
      return length.map {
        .playback(
          status.position + Double(offset) / 1e6 >= $0 ? .next : .seek(.by(Double(offset) / 1e6)))
      }
    case ("SetPosition", .string(let track), .int64(let position)):
      return track == trackID && position >= 0 && Double(position) / 1e6 <= length ?? -1
        ? .playback(.seek(.to(Double(position) / 1e6))) : nil
    case ("OpenUri", .string(let uri), _):
      return .queue(.play(.paths([FilePath(uri).absolute(in: "/")])))
    default: throw Failure.usage("Wrong arguments for \(method)")
    }
  }

  func command(setting property: String, to value: BusValue) throws -> Command {
    switch (property, value) {
    case ("Shuffle", .bool(let isOn)): return .playback(.shuffle(isOn))
    case ("Volume", .double(let volume)) where !volume.isNaN:
      return .playback(.volume(.to(volume * 100)))
    case ("Rate", .double(let rate)) where !rate.isNaN:
      return .playback(rate == 0 ? .pause : .speed(.to(rate)))
    case ("LoopStatus", .string(let name)) where Self.loops.values.contains(name):
      return .playback(.repeatMode(Self.loops.first { $0.value == name }?.key))
    default: throw Failure.usage("\(property) cannot be set to that")
    }
  }

  var introspection: String {
    let own = [Self.root, Self.player].map { interface in
      let methods = (Self.methods[interface] ?? [:]).sorted { $0.key < $1.key }.map {
        name, arguments in
        "<method name='\(name)'>"
          + arguments.map {
            "<arg name='\($0.dropFirst())' type='\($0.prefix(1))' direction='in'/>"
          }.joined()
          + "</method>"
      }
      let properties = properties(of: interface).sorted { $0.key < $1.key }.map {
        "<property name='\($0)' type='\($1.signature)' access='\(Self.writable.contains($0) ? "readwrite" : "read")'/>"
      }
      let signals =
        interface == Self.player
        ? "<signal name='Seeked'><arg name='Position' type='x'/></signal>" : ""
      return
        "<interface name='\(interface)'>\((methods + properties).joined())\(signals)</interface>"
    }
    return """
      <node><interface name='org.freedesktop.DBus.Introspectable'><method name='Introspect'><arg type='s' direction='out'/></method></interface>
      <interface name='org.freedesktop.DBus.Properties'>
      <method name='Get'><arg type='s'/><arg type='s'/><arg type='v' direction='out'/></method>
      <method name='GetAll'><arg type='s'/><arg type='a{sv}' direction='out'/></method>
      <method name='Set'><arg type='s'/><arg type='s'/><arg type='v'/></method>
      <signal name='PropertiesChanged'><arg type='s'/><arg type='a{sv}'/><arg type='as'/></signal></interface>
      \(own.joined(separator: "\n"))</node>
      """
  }
}
