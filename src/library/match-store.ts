import { hash } from "node:crypto";
import { type RawBuilder, sql } from "kysely";
import { NEIGHBOURS } from "../evidence/duplicates/group.js";
import type { Profile } from "../evidence/duplicates/profile.js";
import { isPostgres } from "../io/database.js";
import type { LibraryDatabase } from "./schema.js";
import { isAmong } from "./statements.js";

/** What the matcher keeps beside a record. */
export type MatchEntry = {
  key: number;
  /** The file that the record first came from. */
  origin: string;
  /** The hashes of all its copies, and of their blocking keys. */
  hashes: number[];
  /** See `identifierKinds`. */
  kinds: number;
};

/** 52 bits, which a JavaScript number holds exactly. */
export const hashOf = (text: string): number => Number.parseInt(hash("sha1", text).slice(0, 13), 16);

/** A bit for a PMID and one for a DOI. Two records that share a bit are copies only if they share an identifier. */
export const identifierKinds = ({ pmid, doi }: Profile): number => (pmid ? 1 : 0) + (doi ? 2 : 0);

export type Probe = { profile: Profile; json: string; copyHash: number; keyHashes: number[] };
export type Candidate = { key: number; evidence: string; origin: string | null; hashes: string | null };

/** The stored records that share an identifier, an id or a hash with any of the probes. */
export async function findCandidates(database: LibraryDatabase, probes: readonly Probe[]): Promise<Candidate[]> {
  const having = (column: string, read: (profile: Profile) => string | undefined): RawBuilder<unknown> => {
    const values = probes.flatMap(({ profile }) => read(profile) ?? []);
    return sql`select key from records where ${isAmong(database, column, values)}`;
  };
  // A probe's kinds ride in the two lowest bits of each hash, as text: the sum is past what JavaScript holds.
  const wanted = new Set(
    probes.flatMap(({ profile, copyHash, keyHashes }) => [
      BigInt(copyHash) * 4n,
      ...keyHashes.map((keyHash) => BigInt(keyHash) * 4n + BigInt(identifierKinds(profile))),
    ]),
  );
  const newest = sql`select key from match_hashes where hash = wanted.value >> 2 and kinds & wanted.value & 3 = 0
    order by key desc limit ${sql.lit(NEIGHBOURS)}`;
  const havingHash = isPostgres(database)
    ? sql`select key from unnest(${[...wanted]}::bigint[]) as wanted (value), lateral (${newest}) as found`
    : sql`select found.value from json_each(${`[${[...wanted].join()}]`}) as wanted,
        json_each((select json_group_array(key) from (${newest}))) as found`;
  const { rows } = await sql<Candidate>`
    select key, evidence, origin, hashes from records left join match_entries using (key) where key in (
      ${having("id", ({ record }) => record.id)} union ${having("pmid", ({ pmid }) => pmid)}
      union ${having("doi", ({ doi }) => doi)} union ${having("pmcid", ({ pmcid }) => pmcid)}
      union ${havingHash}
    ) order by key`.execute(database);
  return rows;
}

export async function saveMatchEntries(database: LibraryDatabase, entries: readonly MatchEntry[]): Promise<void> {
  if (entries.length === 0) return;
  if (isPostgres(database)) return saveInPostgres(database, entries);
  const rows = JSON.stringify(entries.map(({ key, origin, hashes, kinds }) => [key, origin, hashes, kinds]));
  await sql`insert or replace into match_entries
    select value ->> 0, value ->> 1, value -> 2 from json_each(${rows})`.execute(database);
  await sql`insert or replace into match_hashes
    select hashes.value, entry.value ->> 0, entry.value ->> 3
    from json_each(${rows}) as entry, json_each(entry.value, '$[2]') as hashes order by 1`.execute(database);
}

async function saveInPostgres(database: LibraryDatabase, entries: readonly MatchEntry[]): Promise<void> {
  await sql`
    with given as (
      select * from unnest(
        ${entries.map(({ key }) => key)}::integer[], ${entries.map(({ origin }) => origin)}::text[],
        ${entries.map(({ hashes }) => JSON.stringify(hashes))}::text[], ${entries.map(({ kinds }) => kinds)}::integer[]
      ) as entry (key, origin, hashes, kinds)
    ), saved as (
      insert into match_entries select key, origin, hashes from given
      on conflict (key) do update set origin = excluded.origin, hashes = excluded.hashes
    )
    insert into match_hashes select hash::bigint, key, kinds from given, json_array_elements_text(hashes::json) as hash
    on conflict (hash, key) do update set kinds = excluded.kinds`.execute(database);
}
