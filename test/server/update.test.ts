import { expect, test } from "vitest";
import { PAPERS } from "../support/cli.js";
import { expectRefusal, serve } from "../support/server.js";

test("a complete run is updated over HTTP, and no other is", { timeout: 90_000 }, async () => {
  const { ask, finish, post, get, importPapers, services } = await serve();
  await importPapers(PAPERS.slice(0, 3));
  const first = await finish(await ask({ sources: ["library"], offline: true }));
  await importPapers(PAPERS);
  const reply = await post(`/api/runs/${first.id}/update`);
  const queued = await reply.json();
  expect([reply.status, reply.headers.get("location")]).toEqual([202, `/api/runs/${queued.id}`]);
  expect(await finish(queued.id)).toMatchObject({ previousId: first.id, changes: { added: ["pmid:90000004"] } });
  expect(await get(`/api/runs/${first.id}`)).toEqual(first);

  services.fail("pubmed", 403);
  const failed = await finish(await ask());
  await expectRefusal(post(`/api/runs/${failed.id}/update`), 400, /only a complete run/);
  for (const action of ["update", "resume"]) {
    await expectRefusal(post(`/api/runs/missing/${action}`), 404, /missing/);
    expect((await get("/openapi.json")).paths[`/api/runs/{id}/${action}`].post.responses).toHaveProperty("202");
  }
});
