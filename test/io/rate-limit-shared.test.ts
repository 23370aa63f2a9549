import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { HttpClient } from "../../src/io/http.js";
import { sharedRateLimits } from "../../src/io/rate-limit-shared.js";
import { createWorkspace } from "../support/cli.js";
import { freshDatabase, postgresTest, queryPostgres } from "../support/postgres.js";
import { busiestSecond, startStandIn } from "../support/stand-in.js";
import { watchDepartures } from "./departures.js";

async function startService() {
  const service = await startStandIn([{ body: "ok" }]);
  onTestFinished(service.close);
  const clientOn = (databaseUrl: string) => {
    const options = { rateLimits: sharedRateLimits(databaseUrl) };
    const client = new HttpClient({ name: "Service", baseUrl: service.url, requestsPerSecond: 3 }, options);
    return () => client.get("", { read: (body) => body });
  };
  return { ...service, clientOn };
}

postgresTest("clients that share only the database keep one limit between them", async () => {
  const [url, service] = await Promise.all([freshDatabase(), startService()]);
  const departures = watchDepartures();
  const clients = ["a", "b", "c"].map((name) => service.clientOn(`${url}?application_name=${name}`));

  await Promise.all(clients.flatMap((get) => [get(), get(), get()]));

  expect(departures).toHaveLength(9);
  expect(busiestSecond(departures)).toBeLessThanOrEqual(3);
});

postgresTest("a request waits while the database is away, and then goes", async () => {
  const [url, service] = await Promise.all([freshDatabase().then((address) => new URL(address)), startService()]);
  const { port, hostname } = url;
  let isUp = false;
  const gate = createServer((socket) => {
    if (!isUp) return void socket.destroy();
    const onward = connect(Number(port || 5432), hostname).on("error", () => socket.destroy());
    socket
      .on("error", () => onward.destroy())
      .pipe(onward)
      .pipe(socket);
  });
  await once(gate.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void gate.close());
  url.host = `127.0.0.1:${gate.address().port}`;

  const reply = service.clientOn(url.href)();
  await once(gate, "connection");
  await sleep(700);
  expect(service.requests).toEqual([]);
  isUp = true;

  expect(await reply).toBe("ok");
});

postgresTest("a command takes its turns in the database, and ends by itself", async () => {
  const [url, { run }] = await Promise.all([freshDatabase(), createWorkspace()]);

  const { status } = await run(["search", "sumatriptan", "--sources", "pubmed"], { DEEPCRITICAL_DATABASE_URL: url });

  expect(status).toBe(0);
  expect(await queryPostgres(url, "select distinct service from rate_limit_slots")).toEqual([{ service: "PubMed" }]);
});
