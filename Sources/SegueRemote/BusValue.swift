import CSdBus

/// A D-Bus value of the kinds that MPRIS uses.
enum BusValue: Equatable, Sendable {
  case bool(Bool)
  case int32(Int)
  case int64(Int)
  case double(Double)
  case string(String)
  case path(String)
  case strings([String])
  case fields([String: BusValue])
  indirect case variant(BusValue)

  var signature: String {
    switch self {
    case .bool: "b"
    case .int32: "i"
    case .int64: "x"
    case .double: "d"
    case .string: "s"
    case .path: "o"
    case .strings: "as"
    case .fields: "a{sv}"
    case .variant: "v"
    }
  }

  /// Reads a message's next value, looking inside a variant. Nil at the end, or for a kind that no call takes.
  init?(readingFrom message: OpaquePointer?) {
    var (type, contents) = (CChar(0), UnsafePointer<CChar>?.none)
    guard sd_bus_message_peek_type(message, &type, &contents) > 0 else { return nil }
    func basic<Value>(_ initial: Value) -> Value {
      var value = initial
      withUnsafeMutableBytes(of: &value) {
        _ = sd_bus_message_read_basic(message, type, $0.baseAddress)
      }
      return value
    }
    switch Character(Unicode.Scalar(UInt8(type))) {
    case "b": self = .bool(basic(Int32(0)) != 0)
    case "x": self = .int64(basic(0))
    case "d": self = .double(basic(0.0))
    case "s", "o":
      self = .string(basic(UnsafePointer<CChar>?.none).map { String(cString: $0) } ?? "")
    case "v":
      sd_bus_message_enter_container(message, type, contents)
      defer { sd_bus_message_exit_container(message) }
      guard let inner = BusValue(readingFrom: message) else { return nil }
      self = inner
    default: return nil
    }
  }

  func append(to message: OpaquePointer?) {
    let type = CChar(signature.utf8.first ?? 0)
    func basic<Value>(_ value: Value) {
      withUnsafeBytes(of: value) { _ = sd_bus_message_append_basic(message, type, $0.baseAddress) }
    }
    func container(_ kind: CChar, _ contents: String, _ fill: () -> Void) {
      sd_bus_message_open_container(message, kind, contents)
      fill()
      sd_bus_message_close_container(message)
    }
    switch self {
    case .bool(let value): basic(Int32(value ? 1 : 0))
    case .int32(let value): basic(Int32(clamping: value))
    case .int64(let value): basic(value)
    case .double(let value): basic(value)
    case .string(let text), .path(let text):
      // sd-bus refuses Unicode's noncharacters, and the whole message with them.
      let valid = String(
        String.UnicodeScalarView(
          text.unicodeScalars.filter { !$0.properties.isNoncharacterCodePoint }))
      valid.withCString { _ = sd_bus_message_append_basic(message, type, $0) }
    case .strings(let texts):
      container(type, "s") { for text in texts { BusValue.string(text).append(to: message) } }
    case .variant(let value): container(type, value.signature) { value.append(to: message) }
    case .fields(let fields):
      container(type, "{sv}") {
        for (name, value) in fields.sorted(by: { $0.key < $1.key }) {
          container(CChar(UInt8(ascii: "e")), "sv") {
            for part in [BusValue.string(name), .variant(value)] { part.append(to: message) }
          }
        }
      }
    }
  }
}
