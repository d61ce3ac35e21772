import CSdBus
import Glibc
import SegueCore
import SegueSystem

/// The player on the session bus. It belongs to the thread that runs it.
package final class MPRISService {
  /// What the service needs of the player.
  package struct Player: Sendable {
    let host: MPRISHost
    let status: @Sendable () -> PlayerStatus
    let cover: @Sendable (Song) -> Location?
    let perform: @Sendable (Command) throws -> Void

    /// `cover` gives a song's cover once it has been found, and must not wait for that.
    package init(
      host: MPRISHost,
      status: @escaping @Sendable () -> PlayerStatus,
      cover: @escaping @Sendable (Song) -> Location?,
      perform: @escaping @Sendable (Command) throws -> Void
    ) {
      self.host = host
      self.status = status
      self.cover = cover
      self.perform = perform
    }
  }

  private static let path: String = "/org/mpris/MediaPlayer2"
  private static let busPrefix: String = "org.mpris.MediaPlayer2."
  private static let propertiesInterface: String = "org.freedesktop.DBus.Properties"

  private let bus: BusConnection
  private let player: Player
  /// What all the properties in one message are read from, so that they agree.
  private var state: MPRISState

  /// Whether there is a session bus to be on.
  package static var isBusThere: Bool { BusConnection() != nil }

  /// Nil when there is no bus.
  package init?(_ player: Player) throws {
    guard let bus = BusConnection() else { return nil }
    self.bus = bus
    self.player = player
    state = player.currentState()

    // The callbacks come only while `run` does, so they never outlive the service.
    let context = Unmanaged.passUnretained(self).toOpaque()
    for interface in MPRISInterface.all {
      try bus.serve(
        BusVtable(interface, callbacks: Self.callbacks), at: Self.path, context: context)
    }
    try bus.intercept(at: Self.path, context: context, handler: Self.interceptor)
    try takeName()
  }

  /// Answers calls, and signals what has changed whenever `changes` rings, until it `isOver`. It
  /// throws when the bus goes away.
  package func run(changes: Doorbell, until isOver: () -> Bool = { false }) throws {
    var announced = state
    while !isOver() {
      while try bus.processMessage() {}
      try bus.flush()
      let inputs = waitForInput([changes.descriptor, bus.descriptor], seconds: nil)
      guard inputs[0].isReady else { continue }
      changes.reset()
      state = player.currentState()
      do {
        try announceChanges(since: announced)
      } catch {
        Log.write("The desktop was not told of a change: \(error)")
      }
      announced = state
    }
  }

  /// Another library's player may have the plain name, and a host may have several players.
  private func takeName() throws {
    let plain = Self.busPrefix + player.host.busSuffix
    let ofProcess = "\(plain).instance\(getpid())"
    for name in [plain, ofProcess, "\(ofProcess)_\(UInt32.random(in: 0...UInt32.max))"] {
      if try bus.take(name: name) { return }
    }
    throw Failure("Other programs have \(player.host.name)'s names on the bus")
  }

  private func announceChanges(since earlier: MPRISState) throws {
    let interface = MPRISInterface.player.name
    let changed = state.changedProperties(since: earlier)
    if !changed.isEmpty { try bus.emitChanges(ofProperties: changed, of: interface, at: Self.path) }
    if state.status.seeks != earlier.status.seeks {
      let signal = MPRISInterface.seeked.name
      try bus.emit(signal: signal, [state.position], of: interface, at: Self.path)
    }
  }
}

extension MPRISService.Player {
  fileprivate func currentState() -> MPRISState {
    let status = status()
    return MPRISState(status: status, cover: status.song.flatMap(cover), host: host)
  }
}

// MARK: - Answering calls

extension MPRISService {
  private enum Outcome: Int32 {
    case passedOn = 0
    case answered = 1
  }

  /// Comes first for every call. It takes the state that the call will see, and keeps two answers
  /// that Segue has always given and sd-bus would not.
  private func prepare(for call: BusMessage) throws -> Outcome {
    state = player.currentState()
    if call.calls("GetAll", of: Self.propertiesInterface) {
      // An interface that is not there, such as TrackList, has no properties.
      guard case .string(let name) = try call.readValue() else { return .passedOn }
      let isServed = name.isEmpty || MPRISInterface.all.contains { $0.name == name }
      if isServed { return .passedOn }
      try call.reply(with: [.dictionary([:])])
      return .answered
    }
    if call.calls("Set", of: Self.propertiesInterface) {
      // A property that is read-only or unknown is a wrong argument.
      guard case .string(let name) = try call.readValues().last else { return .passedOn }
      let isWritable = MPRISInterface.property(named: name)?.isWritable ?? false
      guard isWritable else { throw MPRISInterface.Property.refusal(toSet: name) }
    }
    return .passedOn
  }

  private func perform(_ call: BusMessage) throws -> Outcome {
    guard let method = MPRISInterface.method(named: call.member) else { return .passedOn }
    if let command = try method.command(state, call.readValues()) { try player.perform(command) }
    try call.reply(with: [])
    return .answered
  }

  private func get(property name: String, into reply: BusMessage) throws -> Outcome {
    guard let property = MPRISInterface.property(named: name) else { return .passedOn }
    try reply.append(property.value(state))
    return .answered
  }

  private func set(property name: String, from call: BusMessage) throws -> Outcome {
    guard let property = MPRISInterface.property(named: name) else { return .passedOn }
    try player.perform(property.command(settingTo: call.readValue()))
    return .answered
  }
}

// MARK: - From C to the service

extension MPRISService {
  private static var interceptor: sd_bus_message_handler_t {
    { call, context, error in
      MPRISService.enter(context, error) { try $0.prepare(for: BusMessage(call)) }
    }
  }

  private static var callbacks: BusVtable.Callbacks {
    BusVtable.Callbacks(
      call: { call, context, error in
        MPRISService.enter(context, error) { try $0.perform(BusMessage(call)) }
      },
      get: { _, _, _, name, reply, context, error in
        MPRISService.enter(context, error) { service in
          try service.get(property: String(busText: name), into: BusMessage(reply))
        }
      },
      set: { _, _, _, name, call, context, error in
        MPRISService.enter(context, error) { service in
          try service.set(property: String(busText: name), from: BusMessage(call))
        }
      })
  }

  /// Runs a callback's work, and turns what it throws into the error that the caller gets.
  private static func enter(
    _ context: UnsafeMutableRawPointer?, _ busError: UnsafeMutablePointer<sd_bus_error>?,
    _ work: (MPRISService) throws -> Outcome
  ) -> Int32 {
    guard let context else { return -EINVAL }
    do {
      return try work(Unmanaged<MPRISService>.fromOpaque(context).takeUnretainedValue()).rawValue
    } catch {
      let failure = Failure(error)
      let name = failure.kind == .usage ? SD_BUS_ERROR_INVALID_ARGS : SD_BUS_ERROR_FAILED
      return sd_bus_error_set(busError, name, failure.message.withoutNoncharacters)
    }
  }
}
