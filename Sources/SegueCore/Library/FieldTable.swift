extension Field {
  /// Every tag that Segue knows. To add one, add a row. Forms and messages list the editable
  /// fields in this order.
  static let table: [Row] = [
    Row(
      name: "title", isEditable: true, isRequired: true, isSearched: true,
      filterWord: "title", jsonKey: "title",
      column: Column(heading: "Title", width: .share(5), minimumTableWidth: 0),
      sortField: "title_sort",
      keys: TagKeys(
        vorbis: ["TITLE"], id3: TagKeys.ID3("TT2", "TIT2"),
        mp4: "©nam", ape: "Title", asf: "Title", riff: ["INAM"], aiff: "NAME")),
    Row(
      name: "artist", isSeveral: true, isEditable: true, isSearched: true,
      filterWord: "artist", jsonKey: "artist",
      column: Column(heading: "Artist", width: .share(3), minimumTableWidth: 36),
      sortField: "artist_sort",
      keys: TagKeys(
        vorbis: ["ARTIST"], id3: TagKeys.ID3("TP1", "TPE1"),
        mp4: "©ART", ape: "Artist", asf: "Author", riff: ["IART"], aiff: "AUTH",
        substitute: TagKeys.Substitute(name: "ARTISTS"))),
    Row(
      name: "album", isEditable: true, isSearched: true,
      filterWord: "album", jsonKey: "album",
      column: Column(heading: "Album", width: .share(4), minimumTableWidth: 64),
      sortField: "album_sort",
      keys: TagKeys(
        vorbis: ["ALBUM"], id3: TagKeys.ID3("TAL", "TALB"),
        mp4: "©alb", ape: "Album", asf: "WM/AlbumTitle", riff: ["IPRD"])),
    Row(
      name: "album_artist", isEditable: true, isSearched: true,
      jsonKey: "album_artist",
      sortField: "album_artist_sort",
      notation: .albumCredit,
      keys: TagKeys(
        vorbis: ["ALBUMARTIST"], id3: TagKeys.ID3("TP2", "TPE2"),
        mp4: "aART", ape: "Album Artist", asf: "WM/AlbumArtist")),
    Row(
      name: "year", kind: .number, isEditable: true,
      filterWord: "year", jsonKey: "year",
      column: Column(heading: "Year", width: .cells(4), minimumTableWidth: 70),
      notation: .date,
      keys: TagKeys(
        vorbis: ["DATE", "YEAR"],
        id3: TagKeys.ID3("TYE", "TYER", version4: "TDRC", related: ["TDA", "TDAT", "TIM", "TIME"]),
        mp4: "©day", ape: "Year", asf: "WM/Year", riff: ["ICRD"],
        substitute: TagKeys.Substitute(
          name: "ORIGINALDATE", id3: TagKeys.ID3("TOR", "TORY", version4: "TDOR")))),
    Row(
      name: "track", kind: .number, isEditable: true,
      jsonKey: "track",
      column: Column(heading: "#", width: .rowNumber, minimumTableWidth: 24),
      notation: .position,
      keys: TagKeys(
        vorbis: ["TRACKNUMBER"], id3: TagKeys.ID3("TRK", "TRCK"),
        mp4: "trkn", ape: "Track", asf: "WM/TrackNumber", riff: ["IPRT", "ITRK"])),
    Row(
      name: "disc", kind: .number, isEditable: true,
      jsonKey: "disc",
      notation: .position,
      keys: TagKeys(
        vorbis: ["DISCNUMBER"], id3: TagKeys.ID3("TPA", "TPOS"),
        mp4: "disk", ape: "Disc", asf: "WM/PartOfSet")),
    Row(
      name: "genre", isEditable: true, isSearched: true,
      filterWord: "genre", jsonKey: "genre",
      column: Column(heading: "Genre", width: .share(2), minimumTableWidth: 90),
      notation: .genre,
      keys: TagKeys(
        vorbis: ["GENRE"], id3: TagKeys.ID3("TCO", "TCON"),
        mp4: "©gen", ape: "Genre", asf: "WM/Genre", riff: ["IGNR"])),
    Row(
      name: "composer", isSearched: true,
      keys: TagKeys(
        vorbis: ["COMPOSER"], id3: TagKeys.ID3("TCM", "TCOM"),
        mp4: "©wrt", ape: "Composer", asf: "WM/Composer")),
    Row(
      name: "compilation", kind: .flag,
      keys: TagKeys(
        vorbis: ["COMPILATION"], id3: TagKeys.ID3("TCP", "TCMP"),
        mp4: "cpil", ape: "Compilation", asf: "WM/IsCompilation")),
    // ID3v2.3 has no frames for sorting, so taggers made up those that start with X.
    Row(
      name: "title_sort",
      keys: TagKeys(
        vorbis: ["TITLESORT"], id3: TagKeys.ID3("TST", "TSOT", related: ["XSOT"]),
        mp4: "sonm", ape: "TITLESORT", asf: "WM/TitleSortOrder")),
    Row(
      name: "artist_sort",
      keys: TagKeys(
        vorbis: ["ARTISTSORT"], id3: TagKeys.ID3("TSP", "TSOP", related: ["XSOP"]),
        mp4: "soar", ape: "ARTISTSORT", asf: "WM/ArtistSortOrder")),
    Row(
      name: "album_sort",
      keys: TagKeys(
        vorbis: ["ALBUMSORT"], id3: TagKeys.ID3("TSA", "TSOA", related: ["XSOA"]),
        mp4: "soal", ape: "ALBUMSORT", asf: "WM/AlbumSortOrder")),
    Row(
      name: "album_artist_sort",
      keys: TagKeys(
        vorbis: ["ALBUMARTISTSORT"], id3: TagKeys.ID3("TS2", "TSO2"),
        mp4: "soaa", ape: "ALBUMARTISTSORT", asf: "WM/AlbumArtistSortOrder")),
  ]
}
