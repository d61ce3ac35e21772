/// A JSON value to print. Objects keep the order of their fields.
package indirect enum JSON: Sendable {
  case literal(String)
  case string(String)
  case array([JSON])
  case object([(String, JSON)])

  package init(_ fields: KeyValuePairs<String, any JSONConvertible>) {
    self = .object(fields.map { ($0, $1.json) })
  }

  package static let null: JSON = .literal("null")

  package var text: String {
    switch self {
    case .literal(let text): text
    case .string(let text): Self.quote(text)
    case .array(let items): "[" + items.map(\.text).joined(separator: ",") + "]"
    case .object(let fields):
      "{" + fields.map { "\(Self.quote($0)):\($1.text)" }.joined(separator: ",") + "}"
    }
  }

  private static func quote(_ text: String) -> String {
    if text.utf8.allSatisfy({ $0 >= 0x20 && $0 < 0x7F && $0 != 0x22 && $0 != 0x5C }) {
      return "\"\(text)\""
    }
    var quoted = "\""
    for scalar in text.unicodeScalars {
      if scalar == "\"" || scalar == "\\" {
        quoted += "\\\(scalar)"
      } else if scalar.isControl {
        quoted += "\\u" + String(scalar.value, radix: 16).padded(to: 4, with: "0")
      } else {
        quoted.unicodeScalars.append(scalar)
      }
    }
    return quoted + "\""
  }
}

package protocol JSONConvertible {
  var json: JSON { get }
}

extension JSON: JSONConvertible { package var json: JSON { self } }
extension String: JSONConvertible { package var json: JSON { .string(self) } }
extension Int: JSONConvertible { package var json: JSON { .literal(String(self)) } }
extension Bool: JSONConvertible { package var json: JSON { .literal(String(self)) } }
extension FilePath: JSONConvertible { package var json: JSON { .string(redacted) } }

extension Double: JSONConvertible {
  package var json: JSON { isFinite ? .literal(String((self * 1000).rounded() / 1000)) : .null }
}

extension Optional: JSONConvertible where Wrapped: JSONConvertible {
  package var json: JSON { self?.json ?? .null }
}
extension Array: JSONConvertible where Element: JSONConvertible {
  package var json: JSON { .array(map(\.json)) }
}
