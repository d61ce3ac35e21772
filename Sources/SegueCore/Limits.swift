/// The sizes above which Segue refuses input, and the times after which it stops waiting. Each lies
/// well above anything real.
package enum Limits {
  package static let queryCharacters: Int = 500
  /// The length of a pattern for file names.
  package static let patternCharacters: Int = 500
  package static let tagCharacters: Int = 1_000
  package static let valuesPerField: Int = 100
  /// The size of a tag that is to be written, with its pictures.
  package static let tagBytes: Int = 256 << 20
  /// The count of such a tag's frames or fields.
  package static let tagEntries: Int = 100_000
  package static let pictureBytes: Int = 64 << 20
  package static let picturePixels: Int = 64_000_000
  /// In hertz. The highest is that of DSD512.
  package static let sampleRates: ClosedRange<Int> = 4_000...24_576_000
  package static let channels: Int = 64

  package static let playlistBytes: Int = 256 << 20
  package static let playlistEntries: Int = 1_000_000
  /// The length of one entry's path or address.
  package static let playlistEntryBytes: Int = 1 << 16
  /// How many playlists on the web may lie one inside another.
  package static let playlistDepth: Int = 5
  /// How many of them one playlist may lead to in all.
  package static let innerPlaylists: Int = 100
  package static let hlsPlaylistBytes: Int = 16 << 20
  package static let hlsSegmentBytes: Int = 128 << 20
  /// The size of a server's answer, such as a page of 500 songs.
  package static let replyBytes: Int = 16 << 20
  /// The same for an answer that cannot come in pages: a playlist, or all favourites.
  package static let unpagedReplyBytes: Int = 256 << 20
  package static let serverSongs: Int = 2_000_000
  /// The length of a server's address, and of a user's name there.
  package static let addressCharacters: Int = 1_000
  package static let secretBytes: Int = 4096
  /// How long the command that gives a password may take, which may ask for a passphrase.
  package static let secretCommandSeconds: Double = 60
  /// The size of another player's library file.
  package static let foreignFileBytes: Int = 2048 << 20
  package static let foreignSongs: Int = 2_000_000
  /// How long a hook may run before it is killed.
  package static let hookSeconds: Double = 60
  package static let runningHooks: Int = 32
  /// More of a field is left out of a hook's environment.
  package static let variableCharacters: Int = 4096
  package static let lyricsBytes: Int = 1 << 20
  package static let cueSheetBytes: Int = 1 << 20
  package static let cueSheetTracks: Int = 9_999
  package static let chapters: Int = 10_000
  package static let configBytes: Int = 1 << 20
  package static let messageBytes: Int = 16 << 20
  /// More of a paste is dropped unread; no field takes a hundredth of it.
  package static let pasteBytes: Int = 1 << 17
  /// More of a terminal's escape sequence is dropped unread.
  package static let escapeSequenceBytes: Int = 256
  package static let folderDepth: Int = 100
  package static let mixSongs: Int = 200
  package static let similarSongs: Int = 10_000
  package static let undoSteps: Int = 200
  /// How long a tag reader may take over one file before it counts as hung.
  package static let tagReadSeconds: Double = 30
  /// A write copies the whole file and decodes it twice.
  package static let tagWriteSeconds: Double = 600
  /// How long a folder may take to answer before its mount counts as hung.
  package static let hungListingSeconds: Double = 10
  /// How long reading a file may get nowhere before its mount counts as hung. On a cloud drive,
  /// the first byte may come only after a whole download.
  package static let hungReadSeconds: Double = 90
  /// How long playback waits for a sound server or a device before it pauses.
  package static let soundWaitSeconds: Double = 30
  /// The longest that a server may ask to be left alone and still be waited for.
  package static let retryAfterSeconds: Double = 60
  /// The largest time, in seconds, that a command or a file may name.
  package static let seconds: Double = 10_000_000
}

package let segueVersion: String = "0.2.0"
