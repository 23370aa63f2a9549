import { type Evidence, publicId } from "../domain/evidence.js";
import { combineCopies, withOrigin } from "../evidence/duplicates/combine.js";
import { decide, mustStayApart } from "../evidence/duplicates/decide.js";
import { NEIGHBOURS } from "../evidence/duplicates/group.js";
import { descriptiveKeys, identifierKeys, Profile } from "../evidence/duplicates/profile.js";
import { type Candidate, hashOf, identifierKinds, type Probe } from "./match-store.js";

/** A library record while a batch is merged in. */
export type Work = {
  key: number;
  profile: Profile;
  origin: string;
  hashes: Set<number>;
  /** The JSON that the library holds, if it holds any. */
  stored?: string;
  /** The record as JSON, where that is at hand. */
  json?: string;
  changed?: boolean;
  /** Set once it has been found to be a copy of another work. */
  absorbed?: boolean;
};

/** Where a record comes from. A file that `revises` holds the newer wording. */
export type Source = { from: string; revises: boolean };

export function probeOf(record: Evidence): Probe {
  const profile = new Profile(record);
  const json = JSON.stringify(record);
  return { profile, json, copyHash: hashOf(json), keyHashes: descriptiveKeys(profile).map(hashOf) };
}

/** Merges a file's records, one at a time, into the stored records that may be their copies. Touches no database. */
export class MatchBatch {
  readonly works: Work[] = [];
  private readonly blocks = new Map<string | number, Work[]>();

  constructor(
    candidates: readonly Candidate[],
    private lastKey: number,
  ) {
    for (const { key, evidence, origin, hashes } of candidates) {
      const profile = new Profile(JSON.parse(evidence));
      this.open({
        key,
        profile,
        origin: origin ?? "library",
        hashes: new Set(JSON.parse(hashes ?? "[]")),
        stored: evidence,
      });
    }
  }

  /** Returns whether the record was new. */
  add({ profile, json, copyHash, keyHashes }: Probe, { from, revises }: Source): boolean {
    const hashes = [copyHash, ...keyHashes];
    const known = this.workWith(copyHash);
    const origins = known?.profile.record.origins ?? [];
    if (known && (known.origin === from || origins.some((origin) => origin.from === from))) return false;

    const [best, ...others] = known ? [{ work: known, strength: 0 }] : this.copiesOf(profile, keyHashes);
    if (!best) {
      this.open({ key: ++this.lastKey, profile, json, origin: from, hashes: new Set(hashes), changed: true });
      return true;
    }
    this.absorb(best.work, withOrigin(profile.record, from), hashes, revises);
    // A record with a PMID and a DOI shows that one with only the first and one with only the second are copies.
    for (const { work, strength } of others) {
      if (mustStayApart(best.work.profile, work.profile, strength)) continue;
      work.absorbed = true;
      this.absorb(best.work, withOrigin(work.profile.record, work.origin), [...work.hashes], false);
    }
    return false;
  }

  /**
   * Takes a record that had `key` in another library, and returns whether it was new. With `isDistinct`, that library's
   * word is taken that it is no copy.
   */
  adopt(probe: Probe, key: number, origin: string, isDistinct: boolean): boolean {
    const { profile, json, copyHash, keyHashes } = probe;
    if (this.workWith(copyHash)) return false;
    // An id may end in its record's key, which must not be given out again.
    this.lastKey = Math.max(this.lastKey, key - 1);
    if (!isDistinct) return this.add(probe, { from: origin, revises: false });
    this.open({ key: ++this.lastKey, profile, json, origin, hashes: new Set([copyHash, ...keyHashes]), changed: true });
    return true;
  }

  /** The work that this very copy went into. */
  workWith(copyHash: number): Work | undefined {
    return this.blocks.get(copyHash)?.find(({ absorbed }) => !absorbed);
  }

  /** The surest first. */
  private copiesOf(profile: Profile, keyHashes: readonly number[]): { work: Work; strength: number }[] {
    const nearest = (key: string | number): Work[] => this.blocks.get(key)?.slice(-NEIGHBOURS) ?? [];
    const kinds = identifierKinds(profile);
    const candidates = new Set([
      ...identifierKeys(profile).flatMap(nearest),
      ...keyHashes.flatMap(nearest).filter((work) => (identifierKinds(work.profile) & kinds) === 0),
      // A crowded DOI, such as a supplement's, hides its older records from the first look-up.
      ...keyHashes.flatMap(nearest).filter((work) => profile.doi && work.profile.doi === profile.doi),
    ]);
    return [...candidates]
      .flatMap((work) => {
        const decision = work.absorbed ? undefined : decide(work.profile, profile);
        return decision?.verdict === "same" ? [{ work, strength: decision.strength }] : [];
      })
      .sort((one, other) => other.strength - one.strength || one.work.key - other.work.key);
  }

  private absorb(work: Work, copy: Evidence, hashes: readonly number[], revision: boolean): void {
    const merged = combineCopies(withOrigin(work.profile.record, work.origin), copy, { revision });
    const surest = merged.registration ? undefined : publicId(merged.citation);
    work.profile = new Profile(surest && surest !== work.profile.ownId ? { ...merged, id: surest } : merged);
    for (const hash of [...hashes, ...descriptiveKeys(work.profile).map(hashOf)]) work.hashes.add(hash);
    work.json = undefined;
    work.changed = true;
    this.enter(work);
  }

  private open(work: Work): void {
    this.works.push(work);
    this.enter(work);
  }

  private enter(work: Work): void {
    for (const key of [...identifierKeys(work.profile), ...work.hashes]) {
      const block = this.blocks.get(key);
      if (!block) this.blocks.set(key, [work]);
      else if (block.at(-1) !== work) block.push(work);
    }
  }
}
