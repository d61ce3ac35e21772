import SegueCore
import SegueMedia
import SegueSystem

/// Copies a song's bytes to a draft, and makes sure that the draft is what the original is now.
struct FileCopy {
  let original: any ByteSource
  let location: Location

  /// Gives the size of the copy.
  func fill(_ draft: File, control: JobControl) throws -> Int {
    var size = 0
    var writtenHash = 0
    while true {
      // The copy is read back in pieces of the same size, so that both hash alike.
      let piece = try original.bytes(File.pieceSize, at: size)
      try control.advance()
      if piece.isEmpty { break }
      try draft.write(piece, at: size)
      size += piece.count
      writtenHash = piece.stableHash(seed: writtenHash)
    }
    try draft.synchronize()

    var readHash = 0
    try draft.forEachPiece { piece, _ in
      try control.advance()
      readHash = piece.stableHash(seed: readHash)
    }
    guard readHash == writtenHash else { throw Failure("The copy did not read back as written") }
    guard try !hasOriginalChanged() else { throw Failure.changedWhileCopied }
    try control.advance()
    return size
  }

  private func hasOriginalChanged() throws -> Bool {
    guard let file = original as? FileSource, let path = location.filePath else { return false }
    return try FileSystem.status(path).stamp != file.stamp
  }
}

extension Failure {
  static let changedWhileCopied: Failure = Failure("It changed while it was being copied")
}
