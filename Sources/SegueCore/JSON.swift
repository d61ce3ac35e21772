/// A JSON value to print.
///
/// Objects keep the order of their fields, and text has every character escaped that could steer a
/// terminal. Foundation's `JSONEncoder` does neither.
package indirect enum JSON: Sendable {
  /// A number, `true`, `false` or `null`, as it is printed.
  case literal(String)
  case string(String)
  case array([JSON])
  case object([(key: String, value: JSON)])

  package static let null: JSON = .literal("null")

  /// An object.
  package init(_ fields: KeyValuePairs<String, any JSONConvertible>) {
    self = .object(fields.map { (key: $0.key, value: $0.value.json) })
  }

  /// An object with more fields after its own.
  package func adding(_ fields: KeyValuePairs<String, any JSONConvertible>) -> JSON {
    guard case .object(let own) = self, case .object(let more) = JSON(fields) else { return self }
    return .object(own + more)
  }

  /// On one line, with no spaces.
  package var text: String {
    var text = ""
    write(to: &text)
    return text
  }

  private func write(to text: inout String) {
    switch self {
    case .literal(let literal):
      text += literal
    case .string(let string):
      Self.writeQuoted(string, to: &text)
    case .array(let items):
      text += "["
      for (index, item) in items.enumerated() {
        if index > 0 { text += "," }
        item.write(to: &text)
      }
      text += "]"
    case .object(let fields):
      text += "{"
      for (index, field) in fields.enumerated() {
        if index > 0 { text += "," }
        Self.writeQuoted(field.key, to: &text)
        text += ":"
        field.value.write(to: &text)
      }
      text += "}"
    }
  }

  private static func writeQuoted(_ string: String, to text: inout String) {
    text += "\""
    if string.utf8.allSatisfy(standsForItself) {
      text += string
    } else {
      for scalar in string.unicodeScalars { writeEscaped(scalar, to: &text) }
    }
    text += "\""
  }

  private static func standsForItself(_ byte: UInt8) -> Bool {
    let isPrintableASCII = (UInt8(ascii: " ")...UInt8(ascii: "~")).contains(byte)
    return isPrintableASCII && byte != UInt8(ascii: "\"") && byte != UInt8(ascii: "\\")
  }

  private static func writeEscaped(_ scalar: Unicode.Scalar, to text: inout String) {
    if scalar == "\"" || scalar == "\\" {
      text += "\\\(scalar)"
    } else if scalar.isControl {
      text += "\\u" + String(scalar.value, radix: 16).padded(to: 4, with: "0")
    } else {
      text.unicodeScalars.append(scalar)
    }
  }
}

package protocol JSONConvertible {
  var json: JSON { get }
}

extension JSON: JSONConvertible {
  package var json: JSON { self }
}

extension String: JSONConvertible {
  package var json: JSON { .string(self) }
}

extension Int: JSONConvertible {
  package var json: JSON { .literal(String(self)) }
}

extension Bool: JSONConvertible {
  package var json: JSON { .literal(String(self)) }
}

extension Double: JSONConvertible {
  /// Rounded to thousandths. JSON has no infinity, so that is null.
  package var json: JSON {
    guard isFinite else { return .null }
    let thousandths = (self * 1000).rounded()
    return .literal(String(thousandths / 1000))
  }
}

extension FilePath: JSONConvertible {
  package var json: JSON { .string(text) }
}

extension Optional: JSONConvertible where Wrapped: JSONConvertible {
  package var json: JSON { self?.json ?? .null }
}

extension Array: JSONConvertible where Element: JSONConvertible {
  package var json: JSON { .array(map(\.json)) }
}
