/// A D-Bus type, as its signature.
enum BusType: String, Sendable {
  case bool = "b"
  case int32 = "i"
  case int64 = "x"
  case double = "d"
  case string = "s"
  case objectPath = "o"
  case strings = "as"
  case dictionary = "a{sv}"
}

/// A D-Bus value of the types that MPRIS uses.
enum BusValue: Equatable, Sendable {
  case bool(Bool)
  case int32(Int)
  case int64(Int)
  case double(Double)
  case string(String)
  case objectPath(String)
  case strings([String])
  case dictionary([String: BusValue])

  var type: BusType {
    switch self {
    case .bool: .bool
    case .int32: .int32
    case .int64: .int64
    case .double: .double
    case .string: .string
    case .objectPath: .objectPath
    case .strings: .strings
    case .dictionary: .dictionary
    }
  }
}
