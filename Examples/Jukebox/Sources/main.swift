// Plays a file or URL and prints what happens, with a line for each frame of a video.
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
  .systemControls(as: "Jukebox", MediaInfo(title: "Record one", artist: "The house band"))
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

player.mediaInfo?.artwork = "/usr/share/pixmaps/jukebox.png"

let frames: AsyncThrowingStream<VideoFrame, any Error> = player.frames(maxWidth: 64)
let projector: Task<Void, any Error> = Task {
  for try await frame in frames {
    print("frame", frame.time, player.position, frame.width, frame.height, frame.pixels[0])
  }
}

for await event in player.events {
  print(event)
}
_ = await projector.result
