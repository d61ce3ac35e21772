import CSdBus
import SegueCore
import SegueSystem

/// Throws if the result of an sd-bus function is a negative error number.
func checkBus(_ result: Int32) throws {
  if result < 0 { throw Failure.system("D-Bus", code: -result) }
}

/// Reads and writes the values of a message that someone else owns.
struct BusMessage {
  private let handle: OpaquePointer?

  init(_ handle: OpaquePointer?) { self.handle = handle }

  /// The name of the method that is called.
  var member: String { String(busText: sd_bus_message_get_member(handle)) }

  func calls(_ method: String, of interface: String) -> Bool {
    sd_bus_message_is_method_call(handle, interface, method) > 0
  }

  /// Answers a call.
  func reply(with results: [BusValue]) throws {
    guard sd_bus_message_get_expect_reply(handle) > 0 else { return }
    var reply: OpaquePointer? = nil
    try checkBus(sd_bus_message_new_method_return(handle, &reply))
    defer { sd_bus_message_unref(reply) }
    for result in results { try BusMessage(reply).append(result) }
    try checkBus(sd_bus_send(nil, reply, nil))
  }
}

// MARK: - Reading

extension BusMessage {
  /// The values that are left, up to the first of a type that no call takes.
  func readValues() throws -> [BusValue] {
    var values: [BusValue] = []
    while let value = try readValue() { values.append(value) }
    return values
  }

  /// Nil at the end, and at a type that no call takes.
  func readValue() throws -> BusValue? {
    var code: CChar = 0
    try checkBus(sd_bus_message_peek_type(handle, &code, nil))
    switch BusType(rawValue: String(Unicode.Scalar(UInt8(truncatingIfNeeded: code)))) {
    case .bool: return .bool(try readBasic(code, into: Int32(0)) != 0)
    case .int64: return .int64(Int(try readBasic(code, into: Int64(0))))
    case .double: return .double(try readBasic(code, into: Double(0)))
    case .string: return .string(try readText(code))
    case .objectPath: return .objectPath(try readText(code))
    case .int32, .strings, .dictionary, nil: return nil
    }
  }

  private func readText(_ code: CChar) throws -> String {
    String(busText: try readBasic(code, into: UnsafePointer<CChar>?.none))
  }

  private func readBasic<Value: BitwiseCopyable>(_ code: CChar, into blank: Value) throws -> Value {
    var value = blank
    try withUnsafeMutablePointer(to: &value) { pointer in
      try checkBus(sd_bus_message_read_basic(handle, code, pointer))
    }
    return value
  }
}

// MARK: - Writing

extension BusMessage {
  private enum Container: Unicode.Scalar {
    case array = "a"
    case entry = "e"
    case variant = "v"
  }

  func append(_ value: BusValue) throws {
    switch value {
    case .bool(let isTrue):
      try appendBasic(Int32(isTrue ? 1 : 0), as: .bool)
    case .int32(let number):
      try appendBasic(Int32(clamping: number), as: .int32)
    case .int64(let number):
      try appendBasic(Int64(number), as: .int64)
    case .double(let number):
      try appendBasic(number, as: .double)
    case .string(let text), .objectPath(let text):
      try appendText(text, as: value.type)
    case .strings(let texts):
      try append(.array, of: "s") {
        for text in texts { try appendText(text, as: .string) }
      }
    case .dictionary(let entries):
      try append(.array, of: "{sv}") {
        for entry in entries.sorted(by: { $0.key < $1.key }) {
          try appendEntry(named: entry.key, entry.value)
        }
      }
    }
  }

  private func appendEntry(named name: String, _ value: BusValue) throws {
    try append(.entry, of: "sv") {
      try appendText(name, as: .string)
      try append(.variant, of: value.type.rawValue) { try append(value) }
    }
  }

  private func append(_ container: Container, of contents: String, fill: () throws -> Void) throws {
    try checkBus(sd_bus_message_open_container(handle, CChar(container.rawValue.value), contents))
    try fill()
    try checkBus(sd_bus_message_close_container(handle))
  }

  private func appendText(_ text: String, as type: BusType) throws {
    try text.withoutNoncharacters.withCString { characters in
      try checkBus(sd_bus_message_append_basic(handle, type.code, characters))
    }
  }

  private func appendBasic(_ value: some BitwiseCopyable, as type: BusType) throws {
    try withUnsafePointer(to: value) { pointer in
      try checkBus(sd_bus_message_append_basic(handle, type.code, pointer))
    }
  }
}

extension BusType {
  /// The one letter of a basic type.
  fileprivate var code: CChar { rawValue.utf8CString[0] }
}

extension String {
  /// Empty where sd-bus has no text.
  init(busText characters: UnsafePointer<CChar>?) {
    self = characters.map { String(cString: $0) } ?? ""
  }

  /// sd-bus refuses Unicode's noncharacters, and the whole message with them.
  var withoutNoncharacters: String {
    var valid = self
    valid.unicodeScalars.removeAll(where: \.properties.isNoncharacterCodePoint)
    return valid
  }
}
