extension PlayerStatus {
  /// Fills in the `{names}` of a template. Braces around anything but a name stay as they are.
  package func formatted(_ template: String) throws -> String {
    let values = templateValues
    var line = ""
    var rest = Substring(template)
    while let open = rest.firstIndex(of: "{") {
      line += rest[..<open]
      rest = rest[open...].dropFirst()
      let name = rest.prefix { $0.isLetter || $0 == "_" }
      let afterName = rest[name.endIndex...]
      guard !name.isEmpty, afterName.first == "}" else {
        line += "{"
        continue
      }
      guard let value = values[String(name)] else {
        let hint = Wording.suggestion(for: String(name), among: values.keys.sorted())
        throw Failure.usage("There is no {\(name)} to show.\(hint)")
      }
      line += value
      rest = afterName.dropFirst()
    }
    return line + rest
  }

  /// Every tag in the field table, and the player's own facts.
  private var templateValues: [String: String] {
    var values: [String: String] = [:]
    for field in Field.all {
      values[field.name] = song?.tags.line(of: field) ?? ""
    }
    // A song has these two even when no tag gives them.
    values[Field.title.name] = song?.title ?? ""
    values[Field.albumArtist.name] = song?.albumArtist ?? ""

    values["path"] = song?.location.description ?? ""
    values["chapter"] = chapter?.title ?? ""
    values["state"] = state.rawValue
    values["waiting_reason"] = waitingReason?.text ?? ""
    values["position"] = Wording.clock(position)
    values["duration"] = duration.map(Wording.clock) ?? ""
    values["volume"] = String(volume)
    values["speed"] = Wording.decimal(effects.speed)
    values["shuffle"] = isShuffled ? "on" : "off"
    values["repeat"] = repeatMode.rawValue
    values["queue_length"] = String(queue.count)
    return values
  }
}
