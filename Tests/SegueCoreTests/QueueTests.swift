import SegueCore
import Testing

/// The queue as two plain arrays.
private struct Model {
  var listed: [Entry] = []
  var shuffled: [Entry]?
  var current: Int?

  var order: [Entry] {
    get { shuffled ?? listed }
    set { if shuffled == nil { listed = newValue } else { shuffled = newValue } }
  }
}

@Test(arguments: 1...12 as ClosedRange<UInt64>)
func theQueueBehavesLikeASimpleModel(seed: UInt64) {
  var random = SeededRandom(seed: seed)
  var (queue, model) = (PlayQueue(), Model())
  for _ in 0..<60 {
    let songs = (0..<[1, 3, 700].randomElement(using: &random)!).map { _ in
      Int.random(in: 1...9, using: &random)
    }
    let fresh = zip(queue.nextID..., songs).map { Entry(id: $0, song: $1) }
    let some = Set(
      model.listed.shuffled(using: &random).prefix([1, 5, 600].randomElement(using: &random)!).map(
        \.id))
    switch Int.random(in: 0..<7, using: &random) {
    case 0:
      queue.append(songs, using: &random)
      model.listed += fresh
      #expect(Set(queue.order.suffix(fresh.count)) == Set(fresh))
      model.shuffled? += queue.order.suffix(fresh.count)
      model.current = model.current ?? model.order[model.order.count - fresh.count].id
    case 1:
      queue.playNext(songs)
      let current = model.current
      let place: ([Entry]) -> Int = { list in
        list.firstIndex { $0.id == current }.map { $0 + 1 } ?? 0
      }
      model.listed.insert(contentsOf: fresh, at: place(model.listed))
      if let order = model.shuffled { model.shuffled?.insert(contentsOf: fresh, at: place(order)) }
      model.current = current ?? fresh[0].id
    case 2:
      queue.remove(some)
      if let current = model.current, some.contains(current) {
        model.current = model.order.drop { $0.id != current }.first { !some.contains($0.id) }?.id
      }
      model.listed.removeAll { some.contains($0.id) }
      model.shuffled?.removeAll { some.contains($0.id) }
    case 3:
      let position = Int.random(in: 0...model.listed.count, using: &random)
      queue.move(some, to: position)
      var rest = model.order.filter { !some.contains($0.id) }
      rest.insert(
        contentsOf: model.order.filter { some.contains($0.id) }, at: min(position, rest.count))
      model.order = rest
    case 4:
      queue.shuffle(using: &random)
      #expect(Set(queue.order) == Set(model.listed))
      #expect(model.current == nil || queue.order.first?.id == model.current)
      model.shuffled = queue.order.entries
    case 5:
      queue.unshuffle()
      model.shuffled = nil
    default:
      (queue.current, model.current) = (some.min(), some.min())
    }
    #expect(queue.listed.entries == model.listed)
    #expect(Array(queue.order) == model.order)
    #expect(queue.current == model.current)
    #expect(queue.currentPosition == model.order.firstIndex { $0.id == model.current })
  }
}

@Test func anEditOfAHugeQueueMakesOnlyAFewPagesAnew() {
  var (queue, random) = (PlayQueue(), SeededRandom(seed: 1))
  queue.replace(with: Array(1...100_000), startingAt: 0, using: &random)
  let before = queue.listed.pages
  queue.move([50_000], to: 3)
  #expect(queue.listed.pages.count { page in !before.contains { $0 === page } } <= 3)
}

@Test func steppingWrapsOnlyWhenAsked() {
  var (queue, random) = (PlayQueue(), SeededRandom(seed: 1))
  queue.replace(with: [10, 20, 30], startingAt: 1, using: &random)
  #expect(queue.entries(step: 1, wraps: false).map(\.song) == [30])
  #expect(queue.entries(step: 1, wraps: true).map(\.song) == [30, 10, 20])
  #expect(queue.entries(step: -1, wraps: true).map(\.song) == [10, 30, 20])
}
