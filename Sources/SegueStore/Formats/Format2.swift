import SegueCore

extension Format {
  /// Makes a song a span of an asset. Songs keep their ids, so the search index, playlists, queue
  /// and offline copies stay as they are.
  static let two: Format = Format(steps: [
    sql("ALTER TABLE songs RENAME TO old_songs"),
    sql(newTables),
    sql(groupTables + serverTables),
    sql(listeningTables + movingTables),
    sql(copyAssets),
    sql(copySongs),
    copyFields,
    sql("DROP TABLE old_songs"),
    sql(assetIndexes),
    sql(songIndexes),
  ])

  /// What the release that wrote format 1 could read. Its files need reading again only once
  /// Segue can learn more from them.
  private static let firstReader: ReaderVersion = ReaderVersion(
    revision: 1,
    fieldNames: [
      "title", "artist", "album", "album_artist", "year", "track", "disc", "genre", "composer",
      "compilation", "title_sort", "artist_sort", "album_sort", "album_artist_sort",
    ])

  private static let newTables: String = """
    ALTER TABLE sources ADD COLUMN kind TEXT NOT NULL DEFAULT 'folder';
    -- Tells the source's own folder from the bare mount point that an unplugged drive leaves.
    ALTER TABLE sources ADD COLUMN root_identity INTEGER;
    ALTER TABLE files ADD COLUMN reader INTEGER NOT NULL DEFAULT \(firstReader.rawValue);
    -- False for cue sheets, playlists and videos.
    ALTER TABLE files ADD COLUMN is_audio INTEGER NOT NULL DEFAULT 1;
    -- The file in a source that it follows. For a server's playlist, its name below the root.
    ALTER TABLE playlists ADD COLUMN file BLOB;

    -- Folders within sources that can be away by themselves. problem says why one is.
    CREATE TABLE volumes (path BLOB PRIMARY KEY, kind TEXT NOT NULL, problem TEXT) WITHOUT ROWID;

    -- A location is not unique: a missing asset keeps its last one, which another may take.
    CREATE TABLE assets (
      id INTEGER PRIMARY KEY,
      location BLOB NOT NULL,
      source_id INTEGER,
      missing INTEGER NOT NULL,
      modified INTEGER,
      fingerprint INTEGER,
      soundprint INTEGER,
      reader INTEGER NOT NULL,
      codec TEXT,
      bit_rate INTEGER,
      sample_rate INTEGER,
      channels INTEGER);

    -- Songs are never deleted, so that nothing that names one can lose it.
    CREATE TABLE songs (
      id INTEGER PRIMARY KEY,
      asset_id INTEGER NOT NULL,
      span_start REAL NOT NULL DEFAULT 0,
      span_end REAL,
      -- The raw value of Song.Membership.
      membership INTEGER NOT NULL,
      duration REAL,

      -- The fields that lists are grouped and sorted by. U+001F separates several values.
      title TEXT NOT NULL,
      artists TEXT,
      album TEXT,
      album_artist TEXT,
      genre TEXT,
      track INTEGER,
      disc INTEGER,
      year INTEGER,
      rating NUMERIC,
      title_sort TEXT,
      -- The names of the fields that no tag states.
      guessed TEXT,

      track_gain REAL,
      track_peak REAL,
      album_gain REAL,
      album_peak REAL,

      -- Derived from the fields. For shelf, see AlbumGrouping.
      album_id INTEGER,
      genre_id INTEGER,
      shelf INTEGER,
      title_key BLOB,
      title_order BLOB,
      artist_order BLOB,
      -- Only for a song without a track number.
      file_order BLOB,

      added INTEGER NOT NULL,
      favourite INTEGER NOT NULL DEFAULT 0,
      plays INTEGER NOT NULL DEFAULT 0,
      played INTEGER,
      bookmark REAL,
      -- Higher for the songs whose bookmarks were set or cleared later.
      bookmarked INTEGER,
      speed REAL);

    CREATE TABLE chapters (
      song_id INTEGER,
      position INTEGER,
      start REAL NOT NULL,
      title TEXT NOT NULL,
      PRIMARY KEY (song_id, position)) WITHOUT ROWID;

    -- A row for each value of every other field. words is the value as filters look for it.
    CREATE TABLE song_fields (
      song_id INTEGER,
      field TEXT,
      position INTEGER,
      value TEXT NOT NULL,
      words BLOB NOT NULL,
      PRIMARY KEY (song_id, field, position)) WITHOUT ROWID;
    """

  private static let groupTables: String = """
    -- Set for each of several album artists, none of whom is the album's artist_identity.
    ALTER TABLE credits ADD COLUMN shares_album INTEGER NOT NULL DEFAULT 0;
    -- These two spare the sorting of Ordering.ofAlbums, by artist and by name.
    CREATE INDEX albums_in_order ON albums (artist_order, year, name_order);
    CREATE INDEX albums_in_name_order ON albums (name_order, artist_order, year);

    -- A song's genres after the first, which is in songs.
    CREATE TABLE further_genres (
      song_id INTEGER,
      genre_id INTEGER,
      PRIMARY KEY (song_id, genre_id)) WITHOUT ROWID;

    CREATE TABLE composers (
      id INTEGER PRIMARY KEY,
      identity TEXT NOT NULL UNIQUE,
      name TEXT NOT NULL,
      name_order BLOB NOT NULL);
    CREATE TABLE works (
      id INTEGER PRIMARY KEY,
      composer_id INTEGER NOT NULL,
      name_key BLOB NOT NULL,
      name TEXT NOT NULL,
      UNIQUE (composer_id, name_key));
    CREATE TABLE compositions (
      composer_id INTEGER,
      song_id INTEGER,
      work_id INTEGER,
      PRIMARY KEY (composer_id, song_id)) WITHOUT ROWID;
    CREATE INDEX compositions_by_song ON compositions (song_id);
    """

  private static let serverTables: String = """
    -- A row outlasts its source, whose path is its root, so that its songs can be known again.
    CREATE TABLE servers (
      id INTEGER PRIMARY KEY,
      root BLOB NOT NULL UNIQUE,
      address TEXT NOT NULL,
      user TEXT,
      login_method TEXT NOT NULL,
      is_open_subsonic INTEGER NOT NULL,
      uses_downloads INTEGER NOT NULL,
      -- See ServerListing.
      listed INTEGER,
      changed INTEGER,
      entries INTEGER,
      query TEXT);

    -- See KnownServerSong.
    CREATE TABLE server_songs (
      song_id INTEGER PRIMARY KEY,
      server_id INTEGER NOT NULL,
      id_there TEXT,
      cover TEXT,
      bytes INTEGER NOT NULL,
      path_print INTEGER NOT NULL,
      name_print INTEGER NOT NULL,
      entry_print INTEGER NOT NULL,
      agreed_star INTEGER NOT NULL,
      agreed_rating INTEGER NOT NULL,
      agreed_plays INTEGER NOT NULL);
    CREATE INDEX server_songs_by_id ON server_songs (id_there);
    CREATE INDEX server_songs_by_path ON server_songs (path_print);
    CREATE INDEX server_songs_by_name ON server_songs (name_print);

    -- The plays that a server has yet to hear of. One is in doubt if it was sent, and no answer came.
    CREATE TABLE unsent_plays (
      id INTEGER PRIMARY KEY,
      song_id INTEGER NOT NULL,
      at INTEGER NOT NULL,
      in_doubt INTEGER NOT NULL DEFAULT 0);

    -- file is that of the playlist which follows it, and print changes when the server's does.
    CREATE TABLE server_playlists (file BLOB PRIMARY KEY, print INTEGER) WITHOUT ROWID;
    """

  private static let listeningTables: String = """
    -- The history, of which format 1 kept only the number of plays. See Listen.
    CREATE TABLE listens (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      song_id INTEGER NOT NULL,
      at INTEGER NOT NULL,
      seconds REAL NOT NULL,
      ending INTEGER NOT NULL);
    CREATE INDEX listens_skipped ON listens (song_id) WHERE ending = \(Listen.Ending.skipped.rawValue);

    -- One row while listens are sent somewhere. See ScrobbleAccount.
    CREATE TABLE scrobbling (
      address TEXT NOT NULL,
      last_listen INTEGER NOT NULL,
      sent INTEGER NOT NULL,
      refused INTEGER NOT NULL,
      problem TEXT);

    -- The kinds of analysis that the listener has asked for, each with an empty place. Any other
    -- place is a distant folder that may be read for it.
    CREATE TABLE analysis_orders (kind TEXT, place BLOB, PRIMARY KEY (kind, place)) WITHOUT ROWID;

    -- In these two, version is the method's, print tells whether the sound is still the same, and
    -- problem says why there is no result.
    CREATE TABLE sound_analyses (
      song_id INTEGER PRIMARY KEY,
      version INTEGER NOT NULL,
      print INTEGER NOT NULL,
      problem TEXT,
      description BLOB);
    CREATE TABLE loudness_analyses (
      song_id INTEGER PRIMARY KEY,
      version INTEGER NOT NULL,
      print INTEGER NOT NULL,
      problem TEXT,
      measured_track_gain REAL,
      measured_track_peak REAL,
      measured_album_gain REAL,
      measured_album_peak REAL);

    -- Derived from sound_analyses. The map is one row, with how many songs there were to fit it to.
    CREATE TABLE sound_map (version INTEGER NOT NULL, songs INTEGER NOT NULL, map BLOB NOT NULL);
    -- See PointPage.
    CREATE TABLE sound_points (page INTEGER PRIMARY KEY, songs INTEGER NOT NULL, points BLOB NOT NULL);

    -- A listener's own playlist keeps its name.
    WITH new (name, search, sort) AS (VALUES
      ('Forgotten Favourites', 'is:favourite -played:<90d', 'artist'),
      ('Never Played', 'plays:0', 'artist'))
    INSERT INTO playlists (name, search, sort, built_in)
    SELECT *, 1 FROM new WHERE lower(name) NOT IN (SELECT lower(name) FROM playlists);
    """

  private static let movingTables: String = """
    -- What a song has been given by another player. See OwnTally.
    CREATE TABLE moved_tallies (
      song_id INTEGER,
      origin TEXT,
      plays INTEGER NOT NULL,
      rating REAL,
      favourite INTEGER NOT NULL,
      PRIMARY KEY (song_id, origin)) WITHOUT ROWID;

    -- What another player's playlists have become, with a print of the songs after each move. A
    -- playlist that has none of its prints has been edited.
    CREATE TABLE moved_playlists (
      origin TEXT,
      key TEXT,
      playlist_id INTEGER,
      print INTEGER,
      PRIMARY KEY (origin, key, playlist_id, print)) WITHOUT ROWID;
    """

  private static let copyAssets: String = """
    INSERT INTO assets
    SELECT id, path, source_id, missing, modified, fingerprint, soundprint, \(firstReader.rawValue),
      codec, bit_rate, sample_rate, channels
    FROM old_songs
    """

  private static let keptColumns: String = """
    id, duration, title, album, album_artist, genre, track, disc, year, title_sort,
    track_gain, track_peak, album_gain, album_peak, album_id, genre_id, shelf,
    title_key, title_order, artist_order, added, favourite, plays, played, bookmark
    """

  private static let copySongs: String = """
    INSERT INTO songs (asset_id, membership, artists, \(keptColumns))
    SELECT id, place, nullif(artists, ''), \(keptColumns) FROM old_songs
    """

  /// It is Swift because SQL cannot fold text.
  private static func copyFields(in database: Database) throws {
    let select = """
      SELECT id, composer, iif(compilation, '1', NULL) AS compilation,
        artist_sort, album_sort, album_artist_sort
      FROM old_songs
      WHERE compilation OR coalesce(composer, artist_sort, album_sort, album_artist_sort) NOT NULL
      """
    let columns: [StaticString] = [
      "album_artist_sort", "album_sort", "artist_sort", "compilation", "composer",
    ]
    try database.forEachRow(select) { row in
      for column in columns {
        guard let value: String = row[column] else { continue }
        try database.run("INSERT INTO song_fields VALUES (?, ?, 0, ?, ?)") { parameters in
          parameters.add(row["id"] as Int)
          parameters.add(column.description)
          parameters.add(value)
          parameters.add(FieldValue.words(of: value))
        }
      }
    }
  }

  private static let assetIndexes: String = """
    CREATE INDEX assets_by_location ON assets (location);
    CREATE INDEX assets_missing ON assets (soundprint) WHERE missing;
    """

  private static let songIndexes: String = """
    CREATE INDEX songs_by_asset ON songs (asset_id);
    CREATE INDEX songs_by_shelf ON songs (shelf) WHERE shelf IS NOT NULL;
    CREATE INDEX songs_by_album ON songs (album_id) WHERE album_id IS NOT NULL;
    CREATE INDEX songs_by_genre ON songs (genre_id, artist_order);
    CREATE INDEX songs_on_no_album ON songs (membership) WHERE album_id IS NULL;
    CREATE INDEX songs_by_no_artist ON songs (membership) WHERE artists IS NULL;
    CREATE INDEX songs_bookmarked ON songs (bookmarked) WHERE bookmarked IS NOT NULL;
    CREATE INDEX songs_in_order ON songs (membership, title_order, duration);
    CREATE INDEX songs_liked ON songs (title_key) WHERE favourite OR plays > 0;
    CREATE INDEX songs_resorted ON songs (title_key) WHERE title_sort IS NOT NULL;
    """
}
