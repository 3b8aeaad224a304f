/** A prime, so that keys spread over the counters. */
const COUNTERS = 65_521;
/** Counts are halved after this many sightings, so that old favourites give way. */
const AGEING_PERIOD = 2 * COUNTERS;

/**
 * Decides which keys hold a fixed number of slots. A key gets one on its second sighting, and only from a key
 * that was seen less often, so a stream of one-off keys pushes nothing out.
 */
export class SlotCache {
  /** For each slot, a number that no other holder of any slot has had. */
  readonly serials: number[] = [];
  private readonly slots = new Map<number, number>();
  private readonly keys: number[] = [];
  private readonly lastRounds: number[] = [];
  private readonly counts = new Uint8Array(COUNTERS);
  private sightings = 0;
  private serial = 0;
  private round = 0;
  private hand = 0;

  constructor(private readonly capacity: number) {}

  /** A slot that `find` or `admit` gives keeps its key until the next round. */
  nextRound(): void {
    this.round++;
  }

  /** Counts a sighting, and gives the key's slot or -1. */
  find(key: number): number {
    if (this.counts[key % COUNTERS] < 255) this.counts[key % COUNTERS]++;
    if (++this.sightings % AGEING_PERIOD === 0)
      this.counts.forEach((count, at) => (this.counts[at] = count >> 1));
    const slot = this.slots.get(key);
    if (slot === undefined) return -1;
    this.lastRounds[slot] = this.round;
    return slot;
  }

  /** For a key that was not found: a slot that the caller must now fill, or -1. */
  admit(key: number): number {
    const count = this.counts[key % COUNTERS];
    if (count < 2 || this.capacity === 0) return -1;
    let slot = this.keys.length;
    if (slot === this.capacity) {
      slot = this.hand = (this.hand + 1) % this.capacity;
      if (this.lastRounds[slot] === this.round || this.counts[this.keys[slot] % COUNTERS] >= count) return -1;
      this.slots.delete(this.keys[slot]);
    }
    this.slots.set(key, slot);
    this.keys[slot] = key;
    this.lastRounds[slot] = this.round;
    this.serials[slot] = ++this.serial;
    return slot;
  }
}
