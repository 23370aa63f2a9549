import type { RawBuilder } from "kysely";
import type { LibraryDatabase, VectorRow } from "./schema.js";

export type Neighbour = { key: number; similarity: number };

/** The `limit` records nearest to `query`, of those whose `key` passes `filter`. A record is as near as its nearest part. */
export type NeighbourSearch = (
  database: LibraryDatabase,
  query: Float32Array,
  filter: RawBuilder<boolean>,
  limit: number,
) => Promise<Neighbour[]>;

/** One database's way to keep vectors and to compare them. */
export type VectorEngine = {
  encode(vector: Float32Array): VectorRow["vector"];
  /** Throws a `ConfigurationError` if vectors cannot be compared here. */
  prepare?(database: LibraryDatabase): Promise<void>;
  exact: NeighbourSearch;
  /** An index for vectors of the size that is stored. Its search may miss some. */
  index?: {
    create(database: LibraryDatabase): Promise<void>;
    drop(database: LibraryDatabase): Promise<void>;
    search: NeighbourSearch;
  };
};
