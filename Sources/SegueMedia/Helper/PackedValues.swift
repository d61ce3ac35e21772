import SegueCore

// How each part of a helper's requests and answers is packed.

// MARK: - Requests

extension HelperRequestKind: Packable {}

extension ProbeRequest: Packable {
  init(from unpacker: inout Unpacker) throws {
    file = try unpacker.unpackFile()
    pictures = try unpacker.unpack()
  }

  func pack(into packer: inout Packer) {
    packer.pack(file: file)
    packer.pack(pictures)
  }
}

extension LyricsRequest: Packable {
  init(from unpacker: inout Unpacker) throws {
    path = try unpacker.unpack()
  }

  func pack(into packer: inout Packer) {
    packer.pack(path)
  }
}

extension AllTagsRequest: Packable {
  init(from unpacker: inout Unpacker) throws { path = try unpacker.unpack() }
  func pack(into packer: inout Packer) { packer.pack(path) }
}

extension WriteRequest: Packable {
  init(from unpacker: inout Unpacker) throws {
    path = try unpacker.unpack()
    write = try unpacker.unpack()
  }

  func pack(into packer: inout Packer) {
    packer.pack(path)
    packer.pack(write)
  }
}

extension PictureRequest: Packable {
  init(from unpacker: inout Unpacker) throws {
    location = try unpacker.unpack()
    time = try unpacker.unpack()
    side = try unpacker.unpack()
    destination = try unpacker.unpack()
  }

  func pack(into packer: inout Packer) {
    packer.pack(location)
    packer.pack(time)
    packer.pack(side)
    packer.pack(destination)
  }
}

extension FetchedPictureRequest: Packable {
  init(from unpacker: inout Unpacker) throws {
    picture = try unpacker.unpackFile()
    side = try unpacker.unpack()
    destination = try unpacker.unpack()
  }

  func pack(into packer: inout Packer) {
    packer.pack(file: picture)
    packer.pack(side)
    packer.pack(destination)
  }
}

extension DescriptionRequest: Packable {
  init(from unpacker: inout Unpacker) throws { song = try unpacker.unpack() }
  func pack(into packer: inout Packer) { packer.pack(song) }
}

extension LoudnessRequest: Packable {
  init(from unpacker: inout Unpacker) throws { album = try unpacker.unpack() }
  func pack(into packer: inout Packer) { packer.pack(album) }
}

extension SongSound: Packable {
  init(from unpacker: inout Unpacker) throws {
    path = try unpacker.unpack()
    span = Span(start: try unpacker.unpack(), end: try unpacker.unpack())
    duration = try unpacker.unpack()
  }

  func pack(into packer: inout Packer) {
    packer.pack(path)
    packer.pack(span.start)
    packer.pack(span.end)
    packer.pack(duration)
  }
}

extension FilePath: Packable {
  init(from unpacker: inout Unpacker) throws { self.init(bytes: try unpacker.unpackBytes()) }
  func pack(into packer: inout Packer) { packer.pack(bytes: bytes) }
}

extension Location: Packable {
  init(from unpacker: inout Unpacker) throws { self.init(bytes: Array(try unpacker.unpackBytes())) }
  func pack(into packer: inout Packer) { packer.pack(bytes: bytes) }
}

/// Of its kind, callers need only whether the file may be readable another time.
extension Failure: Packable {
  init(from unpacker: inout Unpacker) throws {
    let isUnreadable: Bool = try unpacker.unpack()
    self.init(try unpacker.unpack(String.self), kind: isUnreadable ? .unreadable : .unsupported)
  }

  func pack(into packer: inout Packer) {
    packer.pack(kind == .unreadable)
    packer.pack(message)
  }
}

// MARK: - What was read

extension Probe: Packable {
  init(from unpacker: inout Unpacker) throws {
    self.init()
    tags.values = try unpacker.unpack()
    audio = try unpacker.unpack()
    chapters = try unpacker.unpack()
    sample = try unpacker.unpack()
  }

  func pack(into packer: inout Packer) {
    packer.pack(tags.values)
    packer.pack(audio)
    packer.pack(chapters)
    packer.pack(sample)
  }
}

extension Chapter: Packable {
  init(from unpacker: inout Unpacker) throws {
    self.init(start: try unpacker.unpack(), title: try unpacker.unpack())
  }

  func pack(into packer: inout Packer) {
    packer.pack(start)
    packer.pack(title)
  }
}

extension FileTag: Packable {
  init(from unpacker: inout Unpacker) throws {
    self.init(name: try unpacker.unpack(), value: try unpacker.unpack())
  }

  func pack(into packer: inout Packer) {
    packer.pack(name)
    packer.pack(value)
  }
}

extension SoundSample: Packable {
  init(from unpacker: inout Unpacker) throws {
    self.init(hash: try unpacker.unpack(), isDistinctive: try unpacker.unpack())
  }

  func pack(into packer: inout Packer) {
    packer.pack(hash)
    packer.pack(isDistinctive)
  }
}

/// Without the loudness, which comes from the tags.
extension AudioProperties: Packable {
  init(from unpacker: inout Unpacker) throws {
    self.init()
    duration = try unpacker.unpack()
    codec = try unpacker.unpack()
    bitRate = try unpacker.unpack()
    sampleRate = try unpacker.unpack()
    channels = try unpacker.unpack()
  }

  func pack(into packer: inout Packer) {
    packer.pack(duration)
    packer.pack(codec)
    packer.pack(bitRate)
    packer.pack(sampleRate)
    packer.pack(channels)
  }
}

extension RawTags.Value: Packable {
  init(from unpacker: inout Unpacker) throws {
    key = try unpacker.unpack()
    text = try unpacker.unpack()
    claimsLatin1 = try unpacker.unpack()
    layer = try unpacker.unpack()
  }

  func pack(into packer: inout Packer) {
    packer.pack(key)
    packer.pack(text)
    packer.pack(claimsLatin1)
    packer.pack(layer)
  }
}

extension Field: Packable {
  init(from unpacker: inout Unpacker) throws {
    guard let field = Field.all[safe: try unpacker.unpackNumber()] else { throw Unpacker.malformed }
    self = field
  }

  func pack(into packer: inout Packer) { packer.pack(index) }
}

extension TagKey.Extra: Packable {}

extension TagKey: Packable {
  private enum Case: Int, Packable {
    case field, synonym, substitute, extra
  }

  init(from unpacker: inout Unpacker) throws {
    switch try unpacker.unpack(Case.self) {
    case .field: self = .field(try unpacker.unpack())
    case .synonym: self = .synonym(of: try unpacker.unpack())
    case .substitute: self = .substitute(for: try unpacker.unpack())
    case .extra: self = .extra(try unpacker.unpack())
    }
  }

  func pack(into packer: inout Packer) {
    switch self {
    case .field(let field):
      packer.pack(Case.field)
      packer.pack(field)
    case .synonym(let field):
      packer.pack(Case.synonym)
      packer.pack(field)
    case .substitute(let field):
      packer.pack(Case.substitute)
      packer.pack(field)
    case .extra(let extra):
      packer.pack(Case.extra)
      packer.pack(extra)
    }
  }
}

// MARK: - What is written

extension TagWrite: Packable {
  private enum Case: Int, Packable {
    case edits, restoring
  }

  init(from unpacker: inout Unpacker) throws {
    switch try unpacker.unpack(Case.self) {
    case .edits: self = .edits(try unpacker.unpack())
    case .restoring: self = .restoring(try unpacker.unpack())
    }
  }

  func pack(into packer: inout Packer) {
    switch self {
    case .edits(let edits):
      packer.pack(Case.edits)
      packer.pack(edits)
    case .restoring(let state):
      packer.pack(Case.restoring)
      packer.pack(state)
    }
  }
}

extension FieldState: Packable {
  init(from unpacker: inout Unpacker) throws {
    self.init()
    values = try unpacker.unpack()
    entries = try unpacker.unpack()
  }

  func pack(into packer: inout Packer) {
    packer.pack(values)
    packer.pack(entries)
  }
}

extension TagID: Packable {
  init(from unpacker: inout Unpacker) throws {
    format = try unpacker.unpack()
    occurrence = try unpacker.unpack()
  }

  func pack(into packer: inout Packer) {
    packer.pack(format)
    packer.pack(occurrence)
  }
}

extension TagEntry: Packable {
  init(from unpacker: inout Unpacker) throws {
    name = try unpacker.unpack()
    field = try unpacker.unpack()
    bytes = Array(try unpacker.unpackBytes())
  }

  func pack(into packer: inout Packer) {
    packer.pack(name)
    packer.pack(field)
    packer.pack(bytes: bytes)
  }
}

extension SoundDescription: Packable {
  init(from unpacker: inout Unpacker) throws {
    guard let description = SoundDescription(bytes: Array(try unpacker.unpackBytes())) else {
      throw Unpacker.malformed
    }
    self = description
  }

  func pack(into packer: inout Packer) { packer.pack(bytes: bytes) }
}

extension Loudness: Packable {
  init(from unpacker: inout Unpacker) throws {
    self.init()
    trackGain = try unpacker.unpack()
    trackPeak = try unpacker.unpack()
    albumGain = try unpacker.unpack()
    albumPeak = try unpacker.unpack()
  }

  func pack(into packer: inout Packer) {
    packer.pack(trackGain)
    packer.pack(trackPeak)
    packer.pack(albumGain)
    packer.pack(albumPeak)
  }
}
