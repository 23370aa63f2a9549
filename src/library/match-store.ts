import { hash } from "node:crypto";
import { type QueryExecutorProvider, sql } from "kysely";
import { NEIGHBOURS } from "../evidence/duplicates/group.js";
import type { Profile } from "../evidence/duplicates/profile.js";
import type { Migration } from "../io/database.js";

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

export const createMatchTables: Migration = async (database) => {
  await sql`create table match_entries (key integer primary key, origin text not null, hashes text not null)`.execute(
    database,
  );
  await sql`create table match_hashes (
    hash integer not null, key integer not null, kinds integer not null, primary key (hash, key)
  ) without rowid`.execute(database);
  // Keys are used again, so whatever deletes a record must take these with it.
  await sql`create trigger forget_matches after delete on records begin
    delete from match_hashes where key = old.key
      and hash in (select value from match_entries, json_each(hashes) where match_entries.key = old.key);
    delete from match_entries where key = old.key;
  end`.execute(database);
};

/** 52 bits, which a JavaScript number holds exactly. */
export const hashOf = (text: string): number => Number.parseInt(hash("sha1", text).slice(0, 13), 16);

/** A bit for a PMID and one for a DOI. Two records that share a bit are copies only if they share an identifier. */
export const identifierKinds = ({ pmid, doi }: Profile): number => (pmid ? 1 : 0) + (doi ? 2 : 0);

export type Probe = { profile: Profile; json: string; copyHash: number; keyHashes: number[] };
export type Candidate = { key: number; evidence: string; origin: string | null; hashes: string | null };

/** The stored records that share an identifier, an id or a hash with any of the probes. */
export async function findCandidates(database: QueryExecutorProvider, probes: readonly Probe[]): Promise<Candidate[]> {
  // One JSON text binds far faster than thousands of parameters.
  const each = (values: unknown[]): ReturnType<typeof sql> => sql`json_each(${JSON.stringify(values)})`;
  const having = (column: string, read: (profile: Profile) => string | undefined): ReturnType<typeof sql> =>
    sql`select key from records where ${sql.ref(column)} in (
      select value from ${each(probes.flatMap(({ profile }) => read(profile) ?? []))})`;
  // A probe's kinds ride in the two lowest bits of each hash, as text: the sum is past what JavaScript holds.
  const wanted = new Set(
    probes.flatMap(({ profile, copyHash, keyHashes }) => [
      BigInt(copyHash) * 4n,
      ...keyHashes.map((keyHash) => BigInt(keyHash) * 4n + BigInt(identifierKinds(profile))),
    ]),
  );
  const { rows } = await sql<Candidate>`
    select key, evidence, origin, hashes from records left join match_entries using (key) where key in (
      ${having("id", ({ record }) => record.id)} union ${having("pmid", ({ pmid }) => pmid)}
      union ${having("doi", ({ doi }) => doi)} union ${having("pmcid", ({ pmcid }) => pmcid)}
      union select found.value from json_each(${`[${[...wanted].join()}]`}) as wanted, json_each((
        select json_group_array(key) from (
          select key from match_hashes where hash = wanted.value >> 2 and kinds & wanted.value & 3 = 0
          order by key desc limit ${sql.lit(NEIGHBOURS)}
        )
      )) as found
    ) order by key`.execute(database);
  return rows;
}

export async function saveMatchEntries(database: QueryExecutorProvider, entries: readonly MatchEntry[]): Promise<void> {
  if (entries.length === 0) return;
  const rows = JSON.stringify(entries.map(({ key, origin, hashes, kinds }) => [key, origin, hashes, kinds]));
  await sql`insert or replace into match_entries
    select value ->> 0, value ->> 1, value -> 2 from json_each(${rows})`.execute(database);
  await sql`insert or replace into match_hashes
    select hashes.value, entry.value ->> 0, entry.value ->> 3
    from json_each(${rows}) as entry, json_each(entry.value, '$[2]') as hashes order by 1`.execute(database);
}
