import { randomUUID } from "node:crypto";
import pg from "pg";
import { afterAll } from "vitest";
import { testNeeding } from "./needs.js";

const SERVER_URL = process.env.TEST_DATABASE_URL;

export const postgresMissing = SERVER_URL
  ? undefined
  : "needs PostgreSQL with pgvector: set TEST_DATABASE_URL to a superuser's address";

export const postgresTest = testNeeding(postgresMissing);

/** Runs one statement on a connection of its own, and gives the rows. */
export async function queryPostgres(url, text, values = []) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

const created = [];

afterAll(async () => {
  await Promise.all(created.splice(0).map((name) => queryPostgres(SERVER_URL, `drop database ${name} with (force)`)));
});

/** The URL of a new empty database, which is dropped when the test file ends. */
export async function freshDatabase(): Promise<string> {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await queryPostgres(SERVER_URL, `create database ${name}`);
  created.push(name);
  const url = new URL(SERVER_URL);
  url.pathname = name;
  return url.href;
}

/** Ends every connection to the database, as a restart of its server does. */
export async function cutConnections(url) {
  await queryPostgres(SERVER_URL, "select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = $1", [
    new URL(url).pathname.slice(1),
  ]);
}

let sharedByFile: Promise<string> | undefined;

/** Quicker than `freshDatabase`: a URL whose tables go into a new schema, in one database that has pgvector. */
export async function freshSchema(): Promise<string> {
  sharedByFile ??= freshDatabase().then((url) => queryPostgres(url, "create extension vector").then(() => url));
  const url = new URL(await sharedByFile);
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await queryPostgres(url.href, `create schema ${name}`);
  url.searchParams.set("options", `-c search_path=${name},public -c synchronous_commit=off`);
  return url.href;
}
