extension PlayerStatus {
  /// Fills in the `{names}` of a template. Braces around anything but a name stay as they are.
  package func formatted(_ template: String) throws -> String {
    let values = templateValues
    var line = TemplateLine()
    var rest = Substring(template)
    while let open = rest.firstIndex(of: "{") {
      line.add(literal: rest[..<open])
      rest = rest[open...].dropFirst()
      let name = rest.prefix { $0.isLetter || $0 == "_" }
      let afterName = rest[name.endIndex...]
      guard !name.isEmpty, afterName.first == "}" else {
        line.add(literal: "{")
        continue
      }
      guard let value = values[String(name)] else {
        let hint = Wording.suggestion(for: String(name), among: values.keys.sorted())
        throw Failure.usage("There is no {\(name)} to show.\(hint)")
      }
      line.add(value: value)
      rest = afterName.dropFirst()
    }
    line.add(literal: rest)
    return song == nil ? line.withoutBareSeparators : line.text
  }

  /// Every field of the song, and the player's own facts.
  package var templateValues: [String: String] {
    let blank = Song(id: .unsaved, location: .file(""), tags: Tags())
    var values = song?.templateValues ?? blank.templateValues.mapValues { _ in "" }
    values["chapter"] = chapter?.title ?? ""
    values["state"] = state.rawValue
    values["waiting_reason"] = waitingReason?.text ?? ""
    values["position"] = Wording.clock(position)
    values["duration"] = duration.map(Wording.clock) ?? ""
    values["volume"] = String(volume)
    values["speed"] = Wording.decimal(effects.speed)
    values["shuffle"] = isShuffled ? "on" : "off"
    values["shuffle_mode"] = shuffleMode.rawValue
    values["autoplay"] = autoplays ? "on" : "off"
    values["repeat"] = repeatMode.rawValue
    values["queue_length"] = String(queue.count)
    values["queue_position"] = queueNumber.map { String($0) } ?? ""
    return values
  }
}

extension Song {
  /// All that its JSON has, and every tag in the field table.
  fileprivate var templateValues: [String: String] {
    var values: [String: String] = [:]
    if case .object(let members) = json {
      for member in members { values[member.key] = member.value.plainText }
    }
    for field in Field.all {
      values[field.name] = tags.line(of: field) ?? ""
    }
    // A song has these two even when no tag gives them.
    values[Field.title.name] = title
    values[Field.albumArtist.name] = albumArtist ?? ""

    values["path"] = location.description
    values["bit_rate"] = audio.bitRate.map(String.init) ?? ""
    values["sample_rate"] = audio.sampleRate.map(String.init) ?? ""
    values["channels"] = audio.channels.map(String.init) ?? ""
    return values
  }
}

extension JSON {
  fileprivate var plainText: String {
    switch self {
    case .string(let text): text
    case .literal(let text): text == JSON.null.text ? "" : text
    case .array(let elements): elements.map(\.plainText).joined(separator: ", ")
    case .object: text
    }
  }
}
