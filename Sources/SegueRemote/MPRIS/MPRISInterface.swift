import SegueCore

/// One interface of the MPRIS 2 specification: its members, and what each means to the player.
struct MPRISInterface: Sendable {
  /// The names and types of a method's or a signal's arguments.
  typealias Parameters = KeyValuePairs<String, BusType>

  struct Method: Sendable {
    /// Gives nil for a call that the specification says has no effect now.
    typealias Meaning = @Sendable (MPRISState, _ arguments: [BusValue]) throws -> Command?

    let name: String
    let arguments: Parameters
    let command: Meaning

    init(_ name: String, _ arguments: Parameters = [:], command: @escaping Meaning) {
      self.name = name
      self.arguments = arguments
      self.command = command
    }
  }

  struct Property: Sendable {
    enum Changes: Sendable {
      case never
      case withSignal
      /// All the time, so observers work it out themselves.
      case silently
    }

    /// Gives nil for a value that the property cannot have.
    typealias Setter = @Sendable (BusValue) -> PlaybackCommand?

    let name: String
    let type: BusType
    let changes: Changes
    let value: @Sendable (MPRISState) -> BusValue
    private let setter: Setter?

    init(
      _ name: String, _ type: BusType, changes: Changes = .withSignal, set setter: Setter? = nil,
      value: @escaping @Sendable (MPRISState) -> BusValue
    ) {
      self.name = name
      self.type = type
      self.changes = changes
      self.value = value
      self.setter = setter
    }

    init(_ name: String, always constant: BusValue) {
      self.init(name, constant.type, changes: .never) { _ in constant }
    }

    var isWritable: Bool { setter != nil }

    func command(settingTo value: BusValue?) throws -> Command {
      guard let value, let command = setter?(value) else { throw Self.refusal(toSet: name) }
      return .playback(command)
    }

    static func refusal(toSet name: String) -> Failure { .usage("\(name) cannot be set to that") }
  }

  struct Signal: Sendable {
    let name: String
    let arguments: Parameters
  }

  let name: String
  let methods: [Method]
  let properties: [Property]
  let signals: [Signal]

  // No two interfaces have a member of the same name.
  static func method(named name: String) -> Method? {
    all.lazy.flatMap(\.methods).first { $0.name == name }
  }

  static func property(named name: String) -> Property? {
    all.lazy.flatMap(\.properties).first { $0.name == name }
  }
}
