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
      filterWord: "artist", jsonKey: "artist", jsonListKey: "artists",
      column: Column(heading: "Artist", width: .share(3), minimumTableWidth: 36),
      sortField: "artist_sort", namesField: "artist_names",
      keys: TagKeys(
        vorbis: ["ARTIST"], id3: TagKeys.ID3("TP1", "TPE1"),
        mp4: "©ART", ape: "Artist", asf: "Author", riff: ["IART"], aiff: "AUTH")),
    Row(
      name: "album", isEditable: true, isSearched: true,
      filterWord: "album", jsonKey: "album",
      column: Column(heading: "Album", width: .share(4), minimumTableWidth: 64),
      sortField: "album_sort",
      keys: TagKeys(
        vorbis: ["ALBUM"], id3: TagKeys.ID3("TAL", "TALB"),
        mp4: "©alb", ape: "Album", asf: "WM/AlbumTitle", riff: ["IPRD"])),
    Row(
      name: "album_artist", isSeveral: true, isEditable: true, isSearched: true,
      filterWord: "albumartist", jsonKey: "album_artist", jsonListKey: "album_artists",
      sortField: "album_artist_sort", namesField: "album_artist_names",
      notation: .albumCredit,
      keys: TagKeys(
        vorbis: ["ALBUMARTIST"], id3: TagKeys.ID3("TP2", "TPE2"),
        mp4: "aART", ape: "Album Artist", asf: "WM/AlbumArtist")),
    Row(
      name: "year", kind: .number, isEditable: true,
      filterWord: "year", jsonKey: "year",
      column: Column(heading: "Year", width: .figures, minimumTableWidth: 70),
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
      name: "genre", isSeveral: true, isEditable: true, isSearched: true,
      filterWord: "genre", jsonKey: "genre", jsonListKey: "genres",
      column: Column(heading: "Genre", width: .share(2), minimumTableWidth: 90),
      notation: .genre,
      keys: TagKeys(
        vorbis: ["GENRE"], id3: TagKeys.ID3("TCO", "TCON"),
        mp4: "©gen", ape: "Genre", asf: "WM/Genre", riff: ["IGNR"])),
    Row(
      name: "composer", isSeveral: true, isEditable: true, isSearched: true,
      filterWord: "composer", jsonKey: "composer", jsonListKey: "composers",
      column: Column(heading: "Composer", width: .share(3), minimumTableWidth: 80),
      sortField: "composer_sort",
      keys: TagKeys(
        vorbis: ["COMPOSER"], id3: TagKeys.ID3("TCM", "TCOM"),
        mp4: "©wrt", ape: "Composer", asf: "WM/Composer")),
    Row(
      name: "conductor", isEditable: true, isSearched: true,
      filterWord: "conductor", jsonKey: "conductor",
      column: Column(heading: "Conductor", width: .share(3), minimumTableWidth: 90),
      keys: TagKeys(
        vorbis: ["CONDUCTOR"], id3: TagKeys.ID3("TP3", "TPE3"),
        mp4: "----:CONDUCTOR", ape: "Conductor", asf: "WM/Conductor")),
    Row(
      name: "performer", isSeveral: true, isEditable: true, isSearched: true,
      filterWord: "performer", jsonListKey: "performers",
      keys: TagKeys(
        vorbis: ["PERFORMER"], id3: TagKeys.ID3(userDefined: "PERFORMER", related: ["TMCL"]),
        mp4: "----:PERFORMER", ape: "Performer", asf: "WM/Performer")),
    // iTunes keeps the work in the frame that others use for any grouping of songs.
    Row(
      name: "work", isEditable: true, isSearched: true,
      filterWord: "work", jsonKey: "work",
      column: Column(heading: "Work", width: .share(4), minimumTableWidth: 90),
      keys: TagKeys(
        vorbis: ["WORK"], id3: TagKeys.ID3(userDefined: "WORK"),
        mp4: "©wrk", ape: "Work", asf: "WM/Work",
        substitute: TagKeys.Substitute(name: "CONTENTGROUP", id3: TagKeys.ID3("TT1", "TIT1")))),
    Row(
      name: "movement", isEditable: true, isSearched: true,
      filterWord: "movement", jsonKey: "movement",
      keys: TagKeys(
        vorbis: ["MOVEMENTNAME"], id3: TagKeys.ID3("MVN", "MVNM"),
        mp4: "©mvn", ape: "MOVEMENTNAME", asf: "WM/MovementName")),
    Row(
      name: "rating", kind: .stars, isEditable: true,
      filterWord: "rating", jsonKey: "rating",
      keys: TagKeys(
        vorbis: ["RATING", "FMPS_RATING"], id3: TagKeys.ID3("POP", "POPM"),
        mp4: "----:RATING", ape: "Rating", asf: "WM/SharedUserRating")),
    Row(
      name: "movement_number", kind: .number,
      keys: TagKeys(
        vorbis: ["MOVEMENTNUMBER", "MOVEMENT"], id3: TagKeys.ID3("MVI", "MVIN"),
        mp4: "©mvi", ape: "MOVEMENTNUMBER", asf: "WM/MovementNumber")),
    Row(
      name: "label",
      filterWord: "label", jsonKey: "label",
      keys: TagKeys(
        vorbis: ["LABEL", "ORGANIZATION", "PUBLISHER"], id3: TagKeys.ID3("TPB", "TPUB"),
        mp4: "----:LABEL", ape: "Label", asf: "WM/Publisher")),
    Row(
      name: "comment",
      filterWord: "comment", jsonKey: "comment",
      keys: TagKeys(
        vorbis: ["COMMENT", "DESCRIPTION"], id3: TagKeys.ID3("COM", "COMM"),
        mp4: "©cmt", ape: "Comment", asf: "Description", riff: ["ICMT"], aiff: "ANNO")),
    Row(name: "edition", keys: TagKeys(custom: "EDITION", "MUSICBRAINZ_ALBUMCOMMENT")),
    Row(
      name: "release_id",
      keys: TagKeys(
        vorbis: ["MUSICBRAINZ_ALBUMID"], id3: TagKeys.ID3(userDefined: "MusicBrainz Album Id"),
        mp4: "----:MusicBrainz Album Id", ape: "MUSICBRAINZ_ALBUMID", asf: "MusicBrainz/Album Id")),
    Row(name: "artist_names", isSeveral: true, isSearched: true, keys: TagKeys(custom: "ARTISTS")),
    Row(name: "album_artist_names", isSeveral: true, keys: TagKeys(custom: "ALBUMARTISTS")),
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
    Row(
      name: "composer_sort",
      keys: TagKeys(
        vorbis: ["COMPOSERSORT"], id3: TagKeys.ID3("TSC", "TSOC"),
        mp4: "soco", ape: "COMPOSERSORT", asf: "WM/ComposerSortOrder")),
  ]
}
