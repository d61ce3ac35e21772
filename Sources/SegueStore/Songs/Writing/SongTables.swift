import SegueCore

/// The columns that a draft fills. Those of the listener's history are never rewritten.
enum SongTables {
  struct FieldRow {
    let song: SongID
    let value: FieldValue
  }

  static let assets: Table<SongDraft> = Table(
    "assets",
    columns: [
      .init("id") { $0.song.asset.id },
      .init("location") { $0.location },
      .init("source_id") { $0.song.asset.source },
      .init("missing") { $0.song.asset.isMissing },
      .init("modified") { $0.song.asset.modified },
      .init("fingerprint") { $0.song.asset.fingerprint },
      .init("soundprint") { $0.song.asset.soundprint },
      .init("reader") { $0.song.asset.reader },
      .init("codec") { $0.song.audio.codec },
      .init("bit_rate") { $0.song.audio.bitRate },
      .init("sample_rate") { $0.song.audio.sampleRate },
      .init("channels") { $0.song.audio.channels },
    ])

  static let songs: Table<SongDraft> = Table("songs", columns: songColumns + fieldColumns)

  static let fields: Table<FieldRow> = Table(
    "song_fields",
    columns: [
      .init("song_id") { $0.song },
      .init("field") { $0.value.field.name },
      .init("position") { $0.value.position },
      .init("value") { $0.value.value },
      .init("words") { $0.value.words },
    ])

  private static let songColumns: [Table<SongDraft>.Column] = [
    .init("id") { $0.song.id },
    .init("asset_id") { $0.song.asset.id },
    .init("span_start") { $0.song.span.start },
    .init("span_end") { $0.song.span.end },
    .init("membership") { $0.song.membership.rawValue },
    .init("duration") { $0.song.audio.duration },
    .init("title") { $0.title },
    .init("track_gain") { $0.song.audio.loudness.trackGain },
    .init("track_peak") { $0.song.audio.loudness.trackPeak },
    .init("album_gain") { $0.song.audio.loudness.albumGain },
    .init("album_peak") { $0.song.audio.loudness.albumPeak },
    .init("album_id") { $0.song.albumID },
    .init("genre_id") { $0.genreID },
    .init("shelf") { $0.isInLibrary ? $0.shelf : nil },
    .init("title_key") { $0.isInLibrary ? $0.titleKey : nil },
    .init("title_order") { $0.titleOrder },
    .init("artist_order") { $0.artistOrder },
    .init("file_order") { $0.fileOrder },
    .init("guessed") { SongFields.guessedCell(of: $0.tags) },
    .init("added") { $0.song.added },
  ]

  /// All but the title, which is stored even where no tag gives one.
  private static let fieldColumns: [Table<SongDraft>.Column] = SongFields.columns
    .filter { $0.field != .title }
    .map { column in
      .init(column.name.description) { SongFields.cell(of: column.field, in: $0.tags) }
    }
}
