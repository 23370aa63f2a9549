import { ConfigurationError, messageOf } from "../domain/errors.js";

/** The server is down, restarting or out of reach, so the same call may work later. */
export class DatabaseUnreachableError extends ConfigurationError {}

const SETTING = "DEEPCRITICAL_DATABASE_URL";

// Node's codes for a socket, and PostgreSQL's for a connection that it ends or will not take yet.
const UNREACHABLE_CODE =
  /^(?:E(?:CONN\w+|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|HOSTUNREACH|NETUNREACH|NOENT)|0800[0-7]|57P0[1-3])$/;
const UNREACHABLE_MESSAGE = /^Connection terminated|not queryable|^timeout expired|not currently accepting connections/;
const TOO_MANY_CONNECTIONS = "53300";

/** Each pattern is tried on the error's code and message. */
const FAULTS: [RegExp, string][] = [
  [/^28P01|SASL/, `did not accept the password. Correct it in ${SETTING}; write @ as %40, / as %2F and # as %23.`],
  [/^28000/, `does not let this user in. Correct the user in ${SETTING}, or allow it in the server's pg_hba.conf.`],
  [/^3D000/, `does not exist. Create it with createdb, or correct its name in ${SETTING}.`],
  [/^42501/, `denies this user a right that it needs. Name the database's owner in ${SETTING}.`],
  [/^53100/, "cannot be written because its disk is full. Free some space and try again."],
  [/^25006/, `is read-only. Point ${SETTING} at the primary server.`],
  [
    /^\w*CERT|^UNABLE_TO_VERIFY|support SSL/,
    `could not set up TLS. Check sslmode and sslrootcert in ${SETTING} against the server's certificate.`,
  ],
];

/** The server and database of a URL, fit to show: no user, password or options. */
export function databaseName(url: string): string {
  if (!URL.canParse(url)) return `in ${SETTING}`;
  const { host, pathname } = new URL(url);
  return `${host}${pathname}`;
}

/** Turns a fault that the user can mend into a `ConfigurationError`, and returns any other error as it is. */
export function explainPostgresFault(error: unknown, url: string): unknown {
  if (!(error instanceof Error) || error instanceof ConfigurationError) return error;
  const code = "code" in error ? String(error.code) : "";
  const subject = `The PostgreSQL database ${databaseName(url)}`;
  const reason = messageOf(error) || code;
  if (code === TOO_MANY_CONNECTIONS) {
    const advice = "Raise max_connections on the server, or run less at once.";
    return new DatabaseUnreachableError(`${subject} has no connection to spare (${reason}). ${advice}`, {
      cause: error,
    });
  }
  if (UNREACHABLE_CODE.test(code) || UNREACHABLE_MESSAGE.test(reason)) {
    return new DatabaseUnreachableError(
      `${subject} cannot be reached (${reason}). Check that the server is running and that ${SETTING} is right.`,
      { cause: error },
    );
  }
  const advice = FAULTS.find(([pattern]) => pattern.test(`${code} ${reason}`))?.[1];
  return advice ? new ConfigurationError(`${subject} ${advice} (${reason})`, { cause: error }) : error;
}
