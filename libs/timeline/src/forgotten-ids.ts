/** 32-bit FNV-1a. Snapshots hold its results. */
function hashOf(id: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < id.length; i++) hash = Math.imul(hash ^ id.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

/**
 * The ids of commands that have left memory, at four bytes each. It can be wrong only by saying "maybe"
 * of a new id, which costs a read of the log and never a wrong answer.
 */
export class ForgottenIds {
  /** `hashes` is in ascending order. */
  constructor(readonly hashes = new Uint32Array()) {}

  mayHold(id: string): boolean {
    if (this.hashes.length === 0) return false;
    const hash = hashOf(id);
    return this.hashes[this.placeOf(hash)] === hash;
  }

  with(ids: readonly string[]): ForgottenIds {
    const added = Uint32Array.from(ids, hashOf).sort();
    const merged = new Uint32Array(this.hashes.length + added.length);
    let copied = 0;
    added.forEach((hash, i) => {
      const place = this.placeOf(hash);
      merged.set(this.hashes.subarray(copied, place), copied + i);
      merged[place + i] = hash;
      copied = place;
    });
    merged.set(this.hashes.subarray(copied), copied + added.length);
    return new ForgottenIds(merged);
  }

  private placeOf(hash: number): number {
    let [low, high] = [0, this.hashes.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.hashes[middle]! < hash) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
