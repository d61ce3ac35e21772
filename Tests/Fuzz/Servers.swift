import SegueCore

@testable import SegueMedia

func parseAsHLS(_ bytes: [UInt8]) throws {
  guard let address = WebAddress("http://localhost/list") else { return }
  let stream = try HLSStream(WebPlaylist(address: address, bytes: bytes))
  _ = stream.numberToJoinAt
  _ = stream.segment(at: stream.playlist.duration ?? 1)
  _ = stream.playlist.segments.map { Broadcast(title: $0.title).song }
}

/// No song may lie outside its server.
func parseAsServerReply(_ bytes: [UInt8]) throws {
  let root: FilePath = "subsonic://localhost"
  var collector = SongCollector()
  let reader = try ReplyReader(limit: Limits.replyBytes) { element in
    guard let song = collector.take(element) else { return }
    precondition(root.contains(song.path(below: root)))
    _ = KnownServerSong().likeness(to: song)
    _ = song.entryPrint
  }
  try reader.read(bytes)
  _ = try reader.finish().failure
}

func parseAsBroadcast(_ bytes: [UInt8]) {
  var broadcast = IcyFilter(interval: 3)
  _ = broadcast?.filter(bytes)
}

func parseAsRedirect(_ bytes: [UInt8]) throws {
  guard let target = try WebAddress("http://localhost/a/b?c")?.resolving(bytes) else { return }
  _ = target.isPrivate
  _ = try Signature(parameters: ["u=ana", "t=proof"], proof: "proof").removed(from: target)
}

/// The note of which bytes of a stream the cache holds.
func parseAsCacheIndex(_ text: String) {
  _ = StreamContents(text: text, storedSize: 1000).text
}
