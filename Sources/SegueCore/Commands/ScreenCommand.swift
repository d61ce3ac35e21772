/// Commands that act on what is on the screen.
package enum ScreenCommand: String, CaseIterable, Sendable {
  case tab, find, prompt, keys, back, detach, theme
  case showPlaying = "show-playing"
  case up, down, top, bottom, open, left, right, jump
  case otherPane = "other-pane"
  case pageUp = "page-up"
  case pageDown = "page-down"
  case mark
  case markRange = "mark-range"
  case markAll = "mark-all"
  case append
  case playNext = "play-next"
  case playAll = "play-all"
  case mixFrom = "mix-from"
  case mixTo = "mix-to"
  case addToPlaylist = "add-to-playlist"
  case delete
  case moveUp = "move-up"
  case moveDown = "move-down"
  case editTags = "edit-tags"
  case numberTracks = "number-tracks"
  case tagsFromNames = "tags-from-names"
  case details, star, stars
  case keepOffline = "keep-offline"
  case menu, new, rescan
  case importMarked = "import-marked"
  case showSkipped = "show-skipped"
  case section
  case nextSection = "next-section"
  case previousSection = "previous-section"
  case sort, save
  case showWall = "show-wall"
  case showVideo = "show-video"
  case showLyrics = "show-lyrics"
  case showSpectrum = "show-spectrum"
  case showEqualizer = "show-equalizer"
  case showSleep = "show-sleep"
  case showDevices = "show-devices"
}
