// Plays a file or URL and prints what happens.
//
//     jukebox PATH-OR-URL [START-SECONDS [RATE [PICTURE.png]]]

import SegueKit

var arguments: ArraySlice<String> = CommandLine.arguments.dropFirst()

let player: Player = Media(arguments.popFirst() ?? "song.flac")
  .cache(.stream)
  .retries(3)
  .progressInterval(0.25)
  .role("music")
  .name("Jukebox")
  .activate()

do {
  if let start = arguments.popFirst() {
    let reached = try await player.seek(to: Double(start) ?? 0)
    print("at", reached)
  }
  if let rate = arguments.popFirst() {
    player.rate = Double(rate) ?? 1
  }
  if let picture = arguments.popFirst() {
    try await player.snapshot(to: picture)
  }
} catch {
  print("error", error)
}

for await event in player.events {
  print(event)
}
