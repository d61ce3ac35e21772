/// The number by which the library knows one thing for good. Each kind of thing has a type of its
/// own, so that one cannot be passed for another.
package protocol Identifier: Hashable, Comparable, Sendable, BitwiseCopyable,
  CustomStringConvertible, JSONConvertible
{
  var rawValue: Int { get }
  init(rawValue: Int)
}

extension Identifier {
  /// Stands for what has not been stored yet. Stored things count from 1.
  @inlinable package static var unsaved: Self { Self(rawValue: 0) }

  @inlinable package static func < (left: Self, right: Self) -> Bool {
    left.rawValue < right.rawValue
  }

  package var description: String { String(rawValue) }
  package var json: JSON { rawValue.json }
}

package struct SongID: Identifier {
  package let rawValue: Int
  package init(rawValue: Int) { self.rawValue = rawValue }
}

package struct AssetID: Identifier {
  package let rawValue: Int
  package init(rawValue: Int) { self.rawValue = rawValue }
}

package struct AlbumID: Identifier {
  /// Stands for the songs that are on no album.
  package static let unknown: AlbumID = AlbumID(rawValue: 0)

  package let rawValue: Int
  package init(rawValue: Int) { self.rawValue = rawValue }
}

package struct ArtistID: Identifier {
  /// Stands for the songs that name no artist.
  package static let unknown: ArtistID = ArtistID(rawValue: 0)

  package let rawValue: Int
  package init(rawValue: Int) { self.rawValue = rawValue }
}

package struct GenreID: Identifier {
  package let rawValue: Int
  package init(rawValue: Int) { self.rawValue = rawValue }
}

package struct ComposerID: Identifier {
  package let rawValue: Int
  package init(rawValue: Int) { self.rawValue = rawValue }
}

package struct WorkID: Identifier {
  package let rawValue: Int
  package init(rawValue: Int) { self.rawValue = rawValue }
}

package struct PlaylistID: Identifier {
  package let rawValue: Int
  package init(rawValue: Int) { self.rawValue = rawValue }
}

/// One position in the queue or in a playlist, wherever it is moved to.
package struct EntryID: Identifier {
  package let rawValue: Int
  package init(rawValue: Int) { self.rawValue = rawValue }
}

package struct SourceID: Identifier {
  package let rawValue: Int
  package init(rawValue: Int) { self.rawValue = rawValue }
}

package struct ServerID: Identifier {
  package let rawValue: Int
  package init(rawValue: Int) { self.rawValue = rawValue }
}

/// A folder in the path index.
package struct FolderID: Identifier {
  package let rawValue: Int
  package init(rawValue: Int) { self.rawValue = rawValue }
}

/// A file in the path index, whether or not it has become an asset.
package struct FileID: Identifier {
  package let rawValue: Int
  package init(rawValue: Int) { self.rawValue = rawValue }
}
