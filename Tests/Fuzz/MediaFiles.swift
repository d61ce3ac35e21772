import SegueCore

@testable import SegueMedia

func parseAsAudio(_ bytes: [UInt8]) throws {
  let source = MemorySource(bytes)
  let identity = try Container.identify(source)
  _ = try identity.container.isCutOff(source, start: identity.start)
  _ = try MP4Box.editedDuration(of: source)

  allowingRefusal { _ = try MP4Contents(source) }
  allowingRefusal { _ = try RawTags(textChunksOf: source) }
  allowingRefusal { _ = try RawTags(id3OfDSD: source) }
  allowingRefusal { _ = try OggChain.duration(of: source, in: bytes.indices) }
  allowingRefusal { _ = try OggComments.innerPages(in: source, container: identity.container) }
  allowingRefusal {
    _ = try Probe.plain(source, container: identity.container, extent: bytes.indices)
  }
  allowingRefusal {
    let blanked = BlankedSource(source, blanks: try PictureRanges.all(in: source))
    let shown = try blanked.bytes(bytes.count, at: 0)
    precondition(shown.count == bytes.count)
  }

  let audioEnd = try ID3Reader.audioEnd(of: source)
  if let raw = try ID3Reader.read(source, version1: audioEnd.version1) {
    for repaired in TagRepair.repaired([raw]) {
      _ = repaired.tags(of: "/a")
      _ = repaired.loudness
    }
  }
  let audio = identity.start..<max(identity.start, audioEnd.offset)
  allowingRefusal { _ = try SoundSample(of: source, container: identity.container, extent: audio) }
  _ = try MPEGGrid.of(source, range: audio)
  _ = try MPEGFrame.properties(of: source, range: audio)
}

func rewriteTags(_ bytes: [UInt8]) throws {
  let source = MemorySource(bytes)
  let tags = try FileTags(source, container: Container.identify(source).container)
  let wanted = FieldState(values: [
    .title: ["Ünï"],
    .track: ["3/12"],
    .genre: ["Rock"],
    .rating: ["3.5"],
    .conductor: ["Quill"],
    .artistSort: [],
  ])
  let changes = try tags.changes(toReach: wanted, known: []).changes
  try source.copy(with: changes) { _ in }
}

/// The songs of a file must lie within it, in order.
func parseAsCueSheet(_ bytes: [UInt8]) {
  var sheets = [CueSheet(flacBlock: bytes, sampleRate: 44_100)]
  allowingRefusal { sheets.append(try CueParser.parse(String(decoding: bytes, as: UTF8.self))) }
  for sheet in sheets {
    for index in sheet.files.indices {
      var file = SongFile(path: "/a.flac")
      file.audio.duration = 600
      allowingRefusal { try sheet.apply(fileAt: index, to: &file) }
      precondition(Song.all(in: file).allSatisfy { ($0.audio.duration ?? 0) > 0 })
      let starts = file.parts.map(\.span.start)
      precondition(starts == starts.sorted())
    }
  }
}

/// The helper runs other people's decoders, so what it says is not to be trusted.
func parseAsHelpersAnswer(_ bytes: [UInt8]) {
  func parse<Request: HelperRequest>(answerTo _: Request.Type) {
    var unpacker = Unpacker(bytes)
    allowingRefusal { _ = try unpacker.unpack(Result<Request.Answer, Failure>.self) }
  }
  parse(answerTo: ProbeRequest.self)
  parse(answerTo: LyricsRequest.self)
  parse(answerTo: AllTagsRequest.self)
  parse(answerTo: WriteRequest.self)
  parse(answerTo: PictureRequest.self)
  parse(answerTo: DescriptionRequest.self)
  parse(answerTo: LoudnessRequest.self)
}
