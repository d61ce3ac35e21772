extension Format {
  /// Later formats replace the songs table, and add to sources and files.
  static let one: Format = Format(
    steps: [sql(sources), sql(songs), sql(names), sql(playlists), sql(session)])

  private static let sources: String = """
    CREATE TABLE sources (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      path BLOB NOT NULL UNIQUE,
      real_path BLOB NOT NULL,
      problem TEXT,
      last_sync INTEGER,
      unfinished INTEGER NOT NULL DEFAULT 1);

    -- Files at or below these paths are imported; the others are only listed.
    CREATE TABLE chosen (path BLOB PRIMARY KEY) WITHOUT ROWID;

    CREATE TABLE folders (
      id INTEGER PRIMARY KEY,
      source_id INTEGER NOT NULL,
      path BLOB NOT NULL,
      UNIQUE (path, source_id));

    -- size and modified are as at the last reading, and null before the first.
    -- reason says why the file was skipped.
    CREATE TABLE files (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      folder_id INTEGER NOT NULL,
      name BLOB NOT NULL,
      size INTEGER,
      modified INTEGER,
      reason TEXT);
    CREATE INDEX files_by_folder ON files (folder_id);
    CREATE INDEX files_skipped ON files (folder_id) WHERE reason IS NOT NULL;

    -- It keeps no text, so it cannot forget a file. Ids are never used again, and searches join
    -- it to files.
    CREATE VIRTUAL TABLE file_index USING fts5 (
      path, name, tokenize = 'ascii', content = '', columnsize = 0);
    -- Fewer, larger segments make a large import faster.
    INSERT INTO file_index (file_index, rank) VALUES ('hashsize', 8000000), ('automerge', 16);
    """

  private static let songs: String = """
    CREATE TABLE songs (
      id INTEGER PRIMARY KEY, path BLOB NOT NULL, place INTEGER NOT NULL, source_id INTEGER,
      missing INTEGER NOT NULL DEFAULT 0, modified INTEGER, fingerprint INTEGER, soundprint INTEGER,
      title TEXT NOT NULL, artists TEXT, album TEXT, album_artist TEXT, composer TEXT, genre TEXT,
      track INTEGER, disc INTEGER, year INTEGER, compilation INTEGER NOT NULL,
      title_sort TEXT, artist_sort TEXT, album_sort TEXT, album_artist_sort TEXT,
      duration REAL, codec TEXT, bit_rate INTEGER, sample_rate INTEGER, channels INTEGER,
      track_gain REAL, track_peak REAL, album_gain REAL, album_peak REAL,
      album_id INTEGER, genre_id INTEGER, shelf INTEGER,
      title_key BLOB, title_order BLOB, artist_order BLOB,
      added INTEGER NOT NULL, favourite INTEGER NOT NULL DEFAULT 0,
      plays INTEGER NOT NULL DEFAULT 0, played INTEGER, bookmark REAL);
    CREATE INDEX songs_by_path ON songs (path);
    CREATE INDEX songs_missing ON songs (soundprint) WHERE missing;
    CREATE INDEX songs_by_shelf ON songs (shelf) WHERE shelf IS NOT NULL;
    CREATE INDEX songs_by_album ON songs (album_id) WHERE album_id IS NOT NULL;
    CREATE INDEX songs_in_order ON songs (place, title_order, duration);
    CREATE INDEX songs_liked ON songs (title_key) WHERE favourite OR plays > 0;
    CREATE INDEX songs_resorted ON songs (title_key) WHERE title_sort IS NOT NULL;

    CREATE VIRTUAL TABLE song_index USING fts5 (
      title, artist, album, band, genre, other, tokenize = 'ascii', prefix = '1 2');
    INSERT INTO song_index (song_index, rank) VALUES ('hashsize', 8000000), ('automerge', 16);

    -- The vocabulary that typing mistakes are corrected toward.
    CREATE TABLE words (word BLOB PRIMARY KEY) WITHOUT ROWID;

    -- The listener's values, laid over a file's tags whenever it is read.
    CREATE TABLE edits (
      song_id INTEGER,
      field TEXT,
      value TEXT NOT NULL,
      PRIMARY KEY (song_id, field)) WITHOUT ROWID;

    -- version names the state of the original that was copied, and is null until it has been.
    CREATE TABLE copies (song_id INTEGER PRIMARY KEY, version TEXT, bytes INTEGER);
    """

  private static let names: String = """
    CREATE TABLE artists (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      identity TEXT NOT NULL UNIQUE,
      name TEXT NOT NULL,
      name_key BLOB NOT NULL,
      name_order BLOB NOT NULL);
    CREATE INDEX artists_by_name ON artists (name_key);
    CREATE VIRTUAL TABLE artist_index USING fts5 (name, tokenize = 'ascii', prefix = '1 2');

    CREATE TABLE credits (
      artist_id INTEGER,
      song_id INTEGER,
      PRIMARY KEY (artist_id, song_id)) WITHOUT ROWID;
    CREATE INDEX credits_by_song ON credits (song_id);

    CREATE TABLE albums (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      identity TEXT NOT NULL,
      artist_identity TEXT NOT NULL,
      name TEXT NOT NULL,
      artist TEXT,
      year INTEGER,
      name_key BLOB NOT NULL,
      name_order BLOB NOT NULL,
      artist_order BLOB);
    CREATE INDEX albums_by_artist ON albums (artist_identity, identity);
    CREATE INDEX albums_by_name ON albums (name_key);
    CREATE VIRTUAL TABLE album_index USING fts5 (name, artist, tokenize = 'ascii', prefix = '1 2');

    CREATE TABLE genres (id INTEGER PRIMARY KEY, identity TEXT NOT NULL UNIQUE, name TEXT NOT NULL);
    """

  private static let playlists: String = """
    CREATE TABLE playlists (
      id INTEGER PRIMARY KEY AUTOINCREMENT,
      name TEXT NOT NULL,
      search TEXT,
      sort TEXT,
      built_in INTEGER NOT NULL DEFAULT 0);
    INSERT INTO playlists (name, search, sort, built_in) VALUES
      ('Favourites', 'is:favourite', 'artist', 1),
      ('Most Played', 'plays:>0', 'plays', 1),
      ('Recently Added', 'added:<30d', 'added', 1),
      ('Recently Played', 'played:<30d', 'played', 1);

    CREATE TABLE playlist_entries (
      playlist_id INTEGER,
      position INTEGER,
      entry_id INTEGER NOT NULL,
      song_id INTEGER NOT NULL,
      PRIMARY KEY (playlist_id, position)) WITHOUT ROWID;
    """

  private static let session: String = """
    -- Pairs of an entry's id and its song's, as 64-bit little-endian numbers. The settings give
    -- the pages' order.
    CREATE TABLE queue_pages (id INTEGER PRIMARY KEY, entries BLOB NOT NULL);
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    """
}
