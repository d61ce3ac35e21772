import CSdBus
import Glibc
import SegueCore
import SegueSystem

/// The player on the session bus. It belongs to the thread that runs it.
package final class MPRISService {
  package struct Player: Sendable {
    package var status: @Sendable () -> PlayerStatus
    /// A song's cover, once it has been found. The doorbell rings when that changes.
    package var cover: @Sendable (Song) -> FilePath?
    package var perform: @Sendable (Command) throws -> Void

    package init(
      status: @escaping @Sendable () -> PlayerStatus,
      cover: @escaping @Sendable (Song) -> FilePath?,
      perform: @escaping @Sendable (Command) throws -> Void
    ) {
      (self.status, self.cover, self.perform) = (status, cover, perform)
    }
  }

  private static let path: String = "/org/mpris/MediaPlayer2"
  private static let properties: String = "org.freedesktop.DBus.Properties"

  private var bus: OpaquePointer?
  private let player: Player

  /// Whether there is a session bus to be on.
  package static var isBusThere: Bool {
    var bus: OpaquePointer?
    defer { sd_bus_flush_close_unref(bus) }
    var name: UnsafePointer<CChar>?
    return sd_bus_open_user(&bus) >= 0 && sd_bus_get_unique_name(bus, &name) >= 0
  }

  /// Nil when there is no bus.
  package init?(_ player: Player) {
    self.player = player
    guard sd_bus_open_user(&bus) >= 0 else { return nil }
    let handler: sd_bus_message_handler_t = { call, pointer, _ in
      pointer.map { Unmanaged<MPRISService>.fromOpaque($0).takeUnretainedValue().answer(call) } ?? 0
    }
    sd_bus_add_object(bus, nil, Self.path, handler, Unmanaged.passUnretained(self).toOpaque())
    let name = MPRISModel.root + ".segue"
    guard
      sd_bus_request_name(bus, name, 0) >= 0
        || sd_bus_request_name(bus, name + ".instance\(getpid())", 0) >= 0
    else { return nil }
  }

  deinit { sd_bus_flush_close_unref(bus) }

  /// Answers calls, and signals what has changed whenever `changes` rings, until the bus goes away.
  package func run(changes: Doorbell) {
    var (told, seeks) = (model.properties(of: MPRISModel.player), player.status().seeks)
    while case let result = sd_bus_process(bus, nil), result >= 0 {
      if result > 0 { continue }
      sd_bus_flush(bus)
      guard waitForInput([sd_bus_get_fd(bus), changes.descriptor], seconds: nil)[1].isReady else {
        continue
      }
      changes.reset()
      let now = model
      let all = now.properties(of: MPRISModel.player)
      let changed = all.filter { $0.key != "Position" && told[$0.key] != $0.value }
      if !changed.isEmpty {
        signal(
          "PropertiesChanged", of: Self.properties,
          [.string(MPRISModel.player), .fields(changed), .strings([])])
      }
      if now.status.seeks != seeks { signal("Seeked", of: MPRISModel.player, [now.position]) }
      (told, seeks) = (all, now.status.seeks)
    }
  }

  private var model: MPRISModel {
    let status = player.status()
    return MPRISModel(status: status, cover: status.song.flatMap(player.cover))
  }

  /// Gives 0 to let sd-bus say that there is no such method.
  private func answer(_ call: OpaquePointer?) -> Int32 {
    let method = sd_bus_message_get_member(call).map { String(cString: $0) } ?? ""
    let arguments = Array(AnyIterator { BusValue(readingFrom: call) })
    var results: [BusValue] = []
    do {
      switch (method, arguments.first, arguments[safe: 1], arguments[safe: 2]) {
      case ("Introspect", _, _, _): results = [.string(model.introspection)]
      case ("GetAll", .string(let interface), _, _):
        results = [.fields(model.properties(of: interface))]
      case ("Get", .string(let interface), .string(let name), _):
        guard let value = model.properties(of: interface)[name] else {
          return segue_bus_refuse(call, "org.freedesktop.DBus.Error.UnknownProperty", name)
        }
        results = [.variant(value)]
      case ("Set", _, .string(let name), let value?):
        try player.perform(model.command(setting: name, to: value))
      default:
        guard MPRISModel.has(method: method) else { return 0 }
        if let command = try model.command(for: method, arguments: arguments) {
          try player.perform(command)
        }
      }
    } catch {
      return segue_bus_refuse(
        call,
        "org.freedesktop.DBus.Error." + (Failure(error).kind == .usage ? "InvalidArgs" : "Failed"),
        Failure(error).message)
    }
    var reply: OpaquePointer?
    if sd_bus_message_new_method_return(call, &reply) >= 0 { send(reply, results) }
    return 1
  }

  private func signal(_ name: String, of interface: String, _ values: [BusValue]) {
    var message: OpaquePointer?
    if sd_bus_message_new_signal(bus, &message, Self.path, interface, name) >= 0 {
      send(message, values)
    }
  }

  private func send(_ message: OpaquePointer?, _ values: [BusValue]) {
    for value in values { value.append(to: message) }
    sd_bus_send(bus, message, nil)
    sd_bus_message_unref(message)
  }
}
