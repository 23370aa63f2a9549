import Database from "libsql";

/** Calls `act` the moment that a step is committed to a SQLite journal in this process. Gives a call that ends this. */
export function afterEachStep(act) {
  const { prepare, exec } = Database.prototype;
  let isWritingStep = false;
  Database.prototype.prepare = function (sql) {
    isWritingStep ||= sql.startsWith('insert into "journal"');
    return prepare.call(this, sql);
  };
  Database.prototype.exec = function (sql) {
    const result = exec.call(this, sql);
    if (sql === "commit" && isWritingStep) {
      isWritingStep = false;
      act();
    }
    return result;
  };
  return () => void Object.assign(Database.prototype, { prepare, exec });
}

// Loaded with `node --import`, it stops the process at its first new step.
const signal = process.env.SIGNAL_AFTER_STEP;
if (signal) {
  const stop = afterEachStep(() => {
    stop();
    process.kill(process.pid, signal);
  });
}
