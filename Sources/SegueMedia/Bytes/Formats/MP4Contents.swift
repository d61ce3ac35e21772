/// What an MP4 file holds beside its sound.
struct MP4Contents {
  let hasVideo: Bool
  /// They are a track of text, or a list that Nero made up.
  let mayHaveChapters: Bool

  init(_ source: any ByteSource) throws {
    let movie = try MP4Box.body(at: "moov", in: source, range: 0..<(source.length ?? 0)) ?? 0..<0
    var kinds: [[UInt8]] = []
    for track in try MP4Box.children(in: source, range: movie) where track.type == "trak" {
      if let kind = try track.trackKind(in: source) { kinds.append(kind) }
    }
    hasVideo = kinds.contains { $0.has("vide") }
    let hasList = try MP4Box.body(at: "udta", "chpl", in: source, range: movie) != nil
    mayHaveChapters = hasList || kinds.count > 1
  }
}
