import CSdBus
import Glibc
import SegueCore

/// Owns a connection to the session bus. It belongs to one thread.
final class BusConnection {
  private let handle: OpaquePointer
  /// sd-bus points into these for as long as the connection lasts.
  private var vtables: [BusVtable] = []

  /// Nil when there is no bus.
  init?() {
    var opened: OpaquePointer? = nil
    guard sd_bus_open_user(&opened) >= 0, let opened else { return nil }
    handle = opened
    // Opening does not wait for the bus to answer, and asking for the name does.
    var uniqueName: UnsafePointer<CChar>? = nil
    guard sd_bus_get_unique_name(handle, &uniqueName) >= 0 else { return nil }
  }

  deinit { sd_bus_flush_close_unref(handle) }

  /// It becomes readable when a message arrives.
  var descriptor: Int32 { sd_bus_get_fd(handle) }

  /// False if someone else has the name.
  func take(name: String) throws -> Bool {
    let result = sd_bus_request_name(handle, name, 0)
    if result == -EEXIST { return false }
    try checkBus(result)
    return true
  }

  /// From now on sd-bus answers for the interface, and passes `context` to the vtable's callbacks.
  func serve(_ vtable: BusVtable, at path: String, context: UnsafeMutableRawPointer) throws {
    vtables.append(vtable)
    try checkBus(
      sd_bus_add_object_vtable(handle, nil, path, vtable.interface, vtable.rows, context))
  }

  /// `handler` sees each call to `path` before any vtable does, and gives 0 to pass it on.
  func intercept(
    at path: String, context: UnsafeMutableRawPointer, handler: sd_bus_message_handler_t
  ) throws {
    try checkBus(sd_bus_add_object(handle, nil, path, handler, context))
  }

  /// Deals with one message, and gives false if none was waiting.
  func processMessage() throws -> Bool {
    let result = sd_bus_process(handle, nil)
    try checkBus(result)
    return result > 0
  }

  /// Waits until all that has been sent is written.
  func flush() throws { try checkBus(sd_bus_flush(handle)) }

  func emit(signal: String, _ values: [BusValue], of interface: String, at path: String) throws {
    var message: OpaquePointer? = nil
    try checkBus(sd_bus_message_new_signal(handle, &message, path, interface, signal))
    defer { sd_bus_message_unref(message) }
    for value in values { try BusMessage(message).append(value) }
    try checkBus(sd_bus_send(handle, message, nil))
  }

  /// Sends `PropertiesChanged`, with the values that the vtable's getter gives.
  func emitChanges(ofProperties names: [String], of interface: String, at path: String) throws {
    var list = names.map { strdup($0) } + [nil]
    defer { for name in list { free(name) } }
    try checkBus(sd_bus_emit_properties_changed_strv(handle, path, interface, &list))
  }
}
