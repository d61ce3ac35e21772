// Plays a file or URL and prints what happens: jukebox PATH-OR-URL [START-SECONDS [RATE [PICTURE.png]]]
import SegueKit

let arguments: [String] = Array(CommandLine.arguments.dropFirst())
let player: Player = Media(arguments.first ?? "song.flac")
  .cache(.stream)
  .retries(3)
  .progressInterval(0.25)
  .role("music")
  .name("Jukebox")
  .activate()

do {
  if arguments.count > 1 { print("at", try await player.seek(to: Double(arguments[1]) ?? 0)) }
  if arguments.count > 2 { player.rate = Double(arguments[2]) ?? 1 }
  if arguments.count > 3 { try await player.snapshot(to: arguments[3]) }
} catch {
  print("error", error)
}

for await event in player.events { print(event) }
