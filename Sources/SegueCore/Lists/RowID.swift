/// Names one row of a list. It is packed into one word, so that a million are cheap to hold.
package struct RowID: Hashable, Sendable {
  package enum Kind: Int, Sendable {
    case song, album, artist, genre, composer, work, playlist, source, folder, file, entry, heading
  }

  /// A row's id unpacked, to switch over.
  package enum Subject: Equatable, Sendable {
    case song(SongID)
    case album(AlbumID)
    case artist(ArtistID)
    case genre(GenreID)
    case composer(ComposerID)
    case work(WorkID)
    case playlist(PlaylistID)
    case source(SourceID)
    case folder(FolderID)
    case file(FileID)
    case entry(EntryID)
    case heading
  }

  private static let kindBits: Int = 4
  private static let kindMask: Int = 1 << kindBits - 1

  private let packed: Int

  private init(_ kind: Kind, _ number: Int) {
    packed = number << Self.kindBits | kind.rawValue
  }

  package static func song(_ id: SongID) -> RowID { RowID(.song, id.rawValue) }
  package static func album(_ id: AlbumID) -> RowID { RowID(.album, id.rawValue) }
  package static func artist(_ id: ArtistID) -> RowID { RowID(.artist, id.rawValue) }
  package static func genre(_ id: GenreID) -> RowID { RowID(.genre, id.rawValue) }
  package static func composer(_ id: ComposerID) -> RowID { RowID(.composer, id.rawValue) }
  package static func work(_ id: WorkID) -> RowID { RowID(.work, id.rawValue) }
  package static func playlist(_ id: PlaylistID) -> RowID { RowID(.playlist, id.rawValue) }
  package static func source(_ id: SourceID) -> RowID { RowID(.source, id.rawValue) }
  package static func folder(_ id: FolderID) -> RowID { RowID(.folder, id.rawValue) }
  package static func file(_ id: FileID) -> RowID { RowID(.file, id.rawValue) }
  package static func entry(_ id: EntryID) -> RowID { RowID(.entry, id.rawValue) }

  package static func heading(_ text: String) -> RowID {
    RowID(.heading, text.utf8.stableHash() >> kindBits)
  }

  package var kind: Kind { Kind(rawValue: packed & Self.kindMask) ?? .heading }

  package var subject: Subject {
    let number = packed >> Self.kindBits
    return switch kind {
    case .song: .song(SongID(rawValue: number))
    case .album: .album(AlbumID(rawValue: number))
    case .artist: .artist(ArtistID(rawValue: number))
    case .genre: .genre(GenreID(rawValue: number))
    case .composer: .composer(ComposerID(rawValue: number))
    case .work: .work(WorkID(rawValue: number))
    case .playlist: .playlist(PlaylistID(rawValue: number))
    case .source: .source(SourceID(rawValue: number))
    case .folder: .folder(FolderID(rawValue: number))
    case .file: .file(FileID(rawValue: number))
    case .entry: .entry(EntryID(rawValue: number))
    case .heading: .heading
    }
  }

  package var songID: SongID? {
    if case .song(let id) = subject { id } else { nil }
  }

  package var entryID: EntryID? {
    if case .entry(let id) = subject { id } else { nil }
  }
}
