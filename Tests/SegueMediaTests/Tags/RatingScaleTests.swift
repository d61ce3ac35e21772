import SegueCore
import Testing

@testable import SegueMedia

struct RatingScaleTests {
  @Test(
    arguments: [
      ("POPM", "1", 1), ("POPM", "196", 4), ("POPM", "204", 4), ("POPM", "186", 3.5),
      ("POPM", "0", nil), ("RATING", "3", 3), ("RATING", "80", 4), ("RATING", "90", 4.5),
      ("RATING", "0.8", 4), ("RATING", "101", nil), ("RATING", "PG-13", nil),
      ("RATING", "nan", nil),
      ("FMPS_Rating", "1", 5), ("FMPS_RATING", "0,7", 3.5), ("FMPS_RATING", "-1", nil),
      ("RATING:me@example.org", "0.6", 3), ("WM/SharedUserRating", "75", 4),
    ] as [(String, String, Double?)])
  func aTagsNameSaysWhatItsNumberMeans(name: String, text: String, stars: Double?) {
    #expect(RatingScale(ofTagNamed: name).stars(in: text)?.count == stars)
  }

  @Test(arguments: [RatingScale.byte, .fraction, .windowsMedia, .starsOrPercent])
  func everyRatingReadsBackAsWritten(scale: RatingScale) {
    for stars in (1...10).compactMap({ Stars(Double($0) / 2) }) {
      #expect(scale.stars(in: scale.text(of: stars)) == stars)
    }
  }
}
