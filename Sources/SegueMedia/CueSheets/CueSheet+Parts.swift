import SegueCore

/// Makes songs of a sheet's tracks.
extension CueSheet {
  /// A disc has two seconds of silence before its first track. More is something to hear.
  private static let usualLeadInSeconds: Double = 2

  /// Divides a file that is one of `files`. If that holds one track, it stays whole and only gains
  /// the tags that it lacks. A failure says that the sheet is not for a file of this length.
  func apply(fileAt index: Int, to file: inout SongFile) throws {
    let tracks = files[index].tracks
    let audioTracks = tracks.filter(\.isAudio)
    let length = file.audio.duration ?? Limits.seconds
    if let beyond = audioTracks.first(where: { $0.start >= length }) {
      let message = "Track \(beyond.number) starts after the end of \(file.path.name)"
      throw Self.failure(message, line: beyond.line)
    }
    guard let first = audioTracks.first else { return }
    if tracks.count == 1 { return fillGaps(in: &file.tags, from: first) }

    var parts = tracks.indices.filter { tracks[$0].isAudio }.map { position in
      let end = Self.end(of: tracks[position], before: tracks[safe: position + 1], length: length)
      return part(
        of: file, for: tracks[position], span: Span(start: tracks[position].start, end: end))
    }
    if tracks[0].isAudio, first.start > 0 {
      if index == 0, first.start > Self.usualLeadInSeconds {
        parts.insert(hiddenPart(of: file, before: first), at: 0)
      } else {
        parts[0].span.start = 0
      }
    }
    if parts[0].span == .whole { return fillGaps(in: &file.tags, from: first) }
    file.parts = parts
  }

  /// A track has the gap that follows it, unless that leads to data. Nil is the end of the file.
  private static func end(of track: Track, before next: Track?, length: Double) -> Double? {
    guard let next else { return nil }
    let end = next.isAudio ? next.start : next.gapStart ?? next.start
    return end > track.start && end < length ? end : nil
  }

  private func part(of file: SongFile, for track: Track, span: Span) -> SongFile.Part {
    var tags = file.tags
    if tags.album == nil { tags.album = tags.stated(.title) }
    for field in Division.fieldsOfOneSong {
      tags.set(nil, for: field)
      tags.guessed.remove(field)
    }
    let stated = statedTags(of: track)
    // The file's own album artist is the surer: a sheet has only the disc's performer.
    for field in stated.fields where field != .albumArtist || tags.albumArtist == nil {
      if tags[field] != stated[field] { tags[field] = stated[field] }
      tags.guessed.remove(field)
    }
    tags.guess("Track \(track.number)", for: .title)

    var part = SongFile.Part(span: span, tags: tags)
    part.loudness = track.tags.loudness
    // The whole file is the album.
    let whole = file.audio.loudness
    part.loudness.albumGain = self.tags.loudness.albumGain ?? whole.albumGain ?? whole.trackGain
    part.loudness.albumPeak = self.tags.loudness.albumPeak ?? whole.albumPeak ?? whole.trackPeak
    return part
  }

  private func hiddenPart(of file: SongFile, before first: Track) -> SongFile.Part {
    var hidden = part(of: file, for: Track(number: 0), span: Span(start: 0, end: first.start))
    hidden.tags.title = "Hidden track"
    return hidden
  }

  private func fillGaps(in tags: inout Tags, from track: Track) {
    let stated = statedTags(of: track)
    // A file that has its own artist has been tagged, and the sheet may be older than that.
    let isTagged = tags.artist != nil
    for field in stated.fields where tags.stated(field) == nil {
      if field != .albumArtist || !isTagged { tags[field] = stated[field] }
    }
  }

  /// What the sheet says of a track, and of its disc where it says nothing else.
  private func statedTags(of track: Track) -> Tags {
    var raw = track.tags
    raw.append(tags)
    var stated = raw.statedTags
    stated.track = track.number
    if stated.artist == nil, stated.albumArtist != Album.variousArtists {
      stated.artists = stated.values(of: .albumArtist)
    }
    return stated
  }
}
