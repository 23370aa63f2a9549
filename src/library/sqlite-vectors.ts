import { sql } from "kysely";
import type { Neighbour, VectorEngine } from "./vector-engine.js";

const bytesOf = (vector: Float32Array): Buffer => Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength);

/** Copies the bytes, which need not start where a float may. */
export const vectorOf = (bytes: ArrayBuffer | Buffer): Float32Array =>
  new Float32Array(new Uint8Array(bytes).slice().buffer);

/** With sqlite-vec. */
export const sqliteVectors: VectorEngine = {
  encode: bytesOf,

  async exact(database, query, filter, limit) {
    const { rows } = await sql<Neighbour>`
      select key, 1 - min(vec_distance_cosine(vector, ${bytesOf(query)})) as similarity from record_vectors
      where ${filter} group by key order by similarity desc, key limit ${limit}`.execute(database);
    return rows;
  },
};
