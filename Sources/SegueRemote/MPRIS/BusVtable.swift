import CSdBus

/// An interface as the table from which sd-bus introspects it, checks arguments and dispatches.
/// It owns the rows and the strings that they point to.
final class BusVtable {
  /// The C functions that serve every member. Each is told which member is meant.
  struct Callbacks {
    let call: sd_bus_message_handler_t
    let get: sd_bus_property_get_t
    let set: sd_bus_property_set_t
  }

  let interface: String
  let rows: UnsafeMutablePointer<sd_bus_vtable>
  private let strings: CStringStore

  init(_ interface: MPRISInterface, callbacks: Callbacks) {
    let strings = CStringStore()
    var table = [segue_bus_start_row()]
    for method in interface.methods {
      let name = strings.keep(method.name)
      let signature = strings.keep(method.arguments.signature)
      let argumentNames = strings.keep(method.arguments.names)
      table.append(segue_bus_method_row(name, signature, argumentNames, callbacks.call))
    }
    for property in interface.properties {
      let name = strings.keep(property.name)
      let signature = strings.keep(property.type.rawValue)
      let set = property.isWritable ? callbacks.set : nil
      table.append(segue_bus_property_row(name, signature, callbacks.get, set, property.flags))
    }
    for signal in interface.signals {
      let name = strings.keep(signal.name)
      let signature = strings.keep(signal.arguments.signature)
      table.append(segue_bus_signal_row(name, signature, strings.keep(signal.arguments.names)))
    }
    table.append(segue_bus_end_row())

    self.interface = interface.name
    self.strings = strings
    rows = .allocate(capacity: table.count)
    rows.initialize(from: table, count: table.count)
  }

  deinit { rows.deallocate() }
}

/// C strings that last as long as it does.
private final class CStringStore {
  private var strings: [UnsafeMutablePointer<CChar>] = []

  deinit { for string in strings { string.deallocate() } }

  /// Unlike `strdup`, it keeps what follows a zero.
  func keep(_ text: String) -> UnsafePointer<CChar> {
    let characters = Array(text.utf8CString)
    let copy = UnsafeMutablePointer<CChar>.allocate(capacity: characters.count)
    copy.initialize(from: characters, count: characters.count)
    strings.append(copy)
    return UnsafePointer(copy)
  }
}

extension MPRISInterface.Parameters {
  fileprivate var signature: String { map(\.value.rawValue).joined() }
  fileprivate var names: String { map { $0.key + "\0" }.joined() }
}

extension MPRISInterface.Property {
  fileprivate var flags: UInt64 {
    switch changes {
    case .never: UInt64(SD_BUS_VTABLE_PROPERTY_CONST)
    case .withSignal: UInt64(SD_BUS_VTABLE_PROPERTY_EMITS_CHANGE)
    case .silently: 0
    }
  }
}
