// swift-tools-version: 6.0
import PackageDescription

/// For targets that only pass messages on. Optimising takes four fifths of a target's build, and
/// makes these no faster in use.
let unoptimised: [SwiftSetting] = [.unsafeFlags(["-Onone"], .when(configuration: .release))]

let package: Package = Package(
  name: "Segue",
  products: [
    .executable(name: "segue", targets: ["segue"]),
    .library(name: "SegueKit", targets: ["SegueKit"]),
  ],
  targets: [
    .target(name: "SegueCore", dependencies: ["CUtf8proc"]),
    .target(name: "SegueSystem", dependencies: ["SegueCore", "CSystem"]),
    .target(name: "SegueStore", dependencies: ["SegueCore", "SegueSystem", "CSQLite"]),
    .target(
      name: "SegueMedia",
      dependencies: [
        "SegueCore", "SegueSystem", "CTagLib", "CLibav", "CCurl", "CPicture", "CMpg123",
        "CUchardet", "CExpat", "CSoxr", "CKissFFT", "CEbur128", "CDigest",
      ]),
    .target(
      name: "SegueAudio",
      dependencies: ["SegueCore", "SegueSystem", "SegueMedia", "CPulse", "CSoundTouch"]),
    .target(
      name: "SegueSources",
      dependencies: ["SegueCore", "SegueSystem", "SegueStore", "SegueMedia", "CSystem"]),
    .target(
      name: "SegueServices",
      dependencies: [
        "SegueCore", "SegueSystem", "SegueStore", "SegueMedia", "SegueSources", "SegueAudio",
      ]),
    .target(name: "SegueScreens", dependencies: ["SegueCore"]),
    .target(
      name: "SegueTerminal",
      dependencies: ["SegueCore", "SegueSystem", "SegueScreens", "CNcurses", "CChafa", "CSystem"]),
    .target(
      name: "SegueRemote", dependencies: ["SegueCore", "SegueSystem", "CSdBus", "CSystem"]),
    .target(
      name: "SegueKit",
      dependencies: ["SegueCore", "SegueSystem", "SegueMedia", "SegueAudio", "SegueRemote"]),
    .executableTarget(
      name: "segue",
      dependencies: [
        "SegueCore", "SegueSystem", "SegueStore", "SegueMedia", "SegueAudio", "SegueServices",
        "SegueScreens", "SegueTerminal", "SegueRemote", "CSystem",
      ],
      swiftSettings: unoptimised,
      // The release build runs where the Swift toolchain is not installed.
      linkerSettings: [.unsafeFlags(["-static-stdlib"], .when(configuration: .release))]),

    .target(name: "TestSupport", dependencies: ["SegueSystem"], path: "Tests/Support"),
    .target(
      name: "ServicesTestSupport", dependencies: ["TestSupport", "SegueServices"],
      path: "Tests/SupportForServices"),
    .testTarget(name: "SegueCoreTests", dependencies: ["SegueCore", "TestSupport"]),
    .testTarget(name: "SegueSystemTests", dependencies: ["SegueSystem", "TestSupport"]),
    .testTarget(name: "SegueStoreTests", dependencies: ["SegueStore", "TestSupport"]),
    .testTarget(name: "SegueMediaTests", dependencies: ["SegueMedia", "TestSupport"]),
    .testTarget(name: "SegueSourcesTests", dependencies: ["SegueSources", "TestSupport"]),
    .testTarget(name: "SegueAudioTests", dependencies: ["SegueAudio", "TestSupport"]),
    .testTarget(
      name: "SegueServicesTests", dependencies: ["ServicesTestSupport", "SegueAudioTests"]),
    .testTarget(name: "SegueScreensTests", dependencies: ["SegueScreens", "ServicesTestSupport"]),
    .testTarget(name: "SegueRemoteTests", dependencies: ["SegueRemote", "TestSupport"]),
    .testTarget(name: "SegueTerminalTests", dependencies: ["SegueTerminal"]),

    .target(name: "CSystem"),
    .target(name: "CLibav"),
    .target(name: "CCurl"),
    .target(name: "CDigest"),
    .target(name: "CTagLib", linkerSettings: [.linkedLibrary("tag")]),
    .target(name: "CSoundTouch", linkerSettings: [.linkedLibrary("SoundTouch")]),
    .target(name: "CPicture", linkerSettings: [.linkedLibrary("jpeg"), .linkedLibrary("png")]),
    .target(name: "CChafa", dependencies: ["CChafaHeaders"]),
    .systemLibrary(name: "CChafaHeaders", pkgConfig: "chafa"),
    .systemLibrary(name: "CUtf8proc"),
    .systemLibrary(name: "CSQLite"),
    .systemLibrary(name: "CMpg123"),
    .systemLibrary(name: "CUchardet"),
    .systemLibrary(name: "CExpat"),
    .systemLibrary(name: "CPulse"),
    .systemLibrary(name: "CSoxr"),
    .systemLibrary(name: "CKissFFT"),
    .systemLibrary(name: "CEbur128"),
    .systemLibrary(name: "CNcurses"),
    .systemLibrary(name: "CSdBus"),
  ],
  cxxLanguageStandard: .cxx17
)

// It links only with libFuzzer, as `make fuzz` builds it.
if Context.environment["SEGUE_FUZZ"] != nil {
  package.targets.append(
    .executableTarget(
      name: "Fuzz",
      dependencies: ["SegueCore", "SegueSystem", "SegueMedia", "SegueTerminal", "SegueRemote"],
      path: "Tests/Fuzz", exclude: ["Seeds"]))
}
