import CNcurses
import SegueCore

/// Gives each colour the number of the nearest that a terminal has.
struct TerminalColours {
  /// ncurses' number for the terminal's own foreground or background.
  static let standard: Int = -1

  static let indexedCount: Int = 256
  static let trueCount: Int = 1 << 24

  /// Of 256 colours, the first eight are basic and the next eight their bright forms. Then come a
  /// cube of red, green and blue, and a ramp of greys.
  private static let basicCount: Int = 8
  private static let firstOfCube: Int = 16
  private static let firstGrey: Int = 232
  /// The least brightness that is nearest to each of the cube's levels: 0, 95, 135, 175, 215, 255.
  private static let cubeThresholds: [Int] = [0, 48, 115, 155, 195, 235]
  /// The greys run from a brightness of 8 to one of 238.
  private static let darkestGrey: Int = 8
  private static let greyStep: Int = 10
  /// Outside this, the cube's black or white is nearer than any grey.
  private static let greyBrightnesses: Range<Int> = 5..<244
  /// A colour whose parts differ by less than this counts as grey.
  private static let greyTolerance: Int = 12

  /// How many the terminal has; 0 when none are to be used.
  let count: Int

  /// The number of an ncurses colour pair. It is 0, the standard pair, if none can be had.
  func pair(foreground: Colour, background: Colour) -> Int32 {
    guard count > 0 else { return 0 }
    let pair = alloc_pair(Int32(number(of: foreground)), Int32(number(of: background)))
    return max(0, pair)
  }

  func number(of colour: Colour) -> Int {
    switch colour {
    case .standard: Self.standard
    case .indexed(let index): number(ofIndex: Int(index))
    case .rgb(let red, let green, let blue):
      number(ofRed: Int(red), green: Int(green), blue: Int(blue))
    }
  }

  private func number(ofIndex index: Int) -> Int {
    if index < count { return index }
    return index < Self.firstOfCube ? index % Self.basicCount : Self.standard
  }

  private func number(ofRed red: Int, green: Int, blue: Int) -> Int {
    if count > Self.indexedCount {
      // The number is the colour itself, except that the lowest still name the indexed colours.
      let number = red << 16 | green << 8 | blue
      return number < Self.indexedCount ? number + Self.indexedCount : number
    }
    guard count == Self.indexedCount else { return Self.standard }

    let darkest = min(red, green, blue)
    let brightest = max(red, green, blue)
    if brightest - darkest < Self.greyTolerance, Self.greyBrightnesses.contains(brightest) {
      return Self.nearestGrey(to: (darkest + brightest) / 2)
    }
    let side = Self.cubeThresholds.count
    let row = Self.cubeLevel(of: red) * side + Self.cubeLevel(of: green)
    return Self.firstOfCube + row * side + Self.cubeLevel(of: blue)
  }

  private static func nearestGrey(to brightness: Int) -> Int {
    let steps = (brightness - darkestGrey + greyStep / 2) / greyStep
    return (firstGrey + steps).clamped(to: firstGrey...(indexedCount - 1))
  }

  private static func cubeLevel(of brightness: Int) -> Int {
    cubeThresholds.lastIndex { $0 <= brightness } ?? 0
  }
}
