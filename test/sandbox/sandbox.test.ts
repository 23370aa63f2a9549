import { inspect } from "node:util";
import { describe, expect, test, vi } from "vitest";
import { ModalSandbox } from "../../src/sandbox/modal.js";
import { QuickJsSandbox } from "../../src/sandbox/quickjs.js";
import { fakeModal, TOKENS } from "./fake-modal.js";

const job = (code) => ({ code, table: [{ study: 'A "`\\\u2028B', n: 2 }, { n: 3 }] });

describe.each([
  ["QuickJS", (limits = {}) => new QuickJsSandbox({ seconds: 40, ...limits })],
  ["Modal", (limits = {}) => new ModalSandbox(fakeModal().modal, TOKENS, { seconds: 40, ...limits })],
])("%s", (_, open) => {
  test("code reads the table and prints", async () => {
    const result = await open().run(job("print(table[0].n + table[1].n, table[1].study); console.log(table[0].study)"));
    expect(result).toEqual({ status: "ok", output: `5 null\n${job("").table[0].study}` });
  });

  test("the host's globals are absent", async () => {
    const names = "process require fetch Buffer setTimeout WebSocket XMLHttpRequest std os Date performance".split(" ");
    const result = await open().run(job(`print(${JSON.stringify([...names, "Math"])}.filter((n) => n in globalThis))`));
    expect(result).toEqual({ status: "ok", output: '["Math"]' });
  });

  test("nothing is left from the job before", async () => {
    const sandbox = open();
    await sandbox.run(job("globalThis.left = 1"));
    expect(await sandbox.run(job("print(typeof left)"))).toMatchObject({ output: "undefined" });
  });

  test.each([
    "for (;;) {}",
    "const a = Array(50000).fill('x'); for (;;) a.join()",
    "/^(a+)+$/.test('a'.repeat(80) + 'b')",
  ])("%s is stopped", async (code) => {
    expect(await open({ seconds: 0.3 }).run(job(code))).toMatchObject({ status: "time-limit" });
  });

  test.each([
    ["memory-limit", /64 MiB/, "const a = []; for (;;) a.push(Array(100000).fill(1.5))"],
    ["memory-limit", /64 MiB/, "globalThis.a = null; for (;;) a = { a }"],
    ["output-limit", /10000 characters/, "for (;;) print('flood')"],
    ["output-limit", /10000 characters/, "try { print('x'.repeat(1e6)) } catch {}"],
    ["error", /stack/i, "(function down() { down() })()"],
    ["error", /SyntaxError/, "print("],
    ["error", /no column "dose"/, "print(table[0].dose ?? 10)"],
    ["error", /no random numbers/, "print(Math.random())"],
    ["error", /^x{500}$/, "throw 'x'.repeat(1e6)"],
    ["error", /no readable result/, "JSON.stringify = () => 'spoilt'"],
  ])("%s %s: %s", async (status, error, code) => {
    expect(await open().run(job(code))).toEqual({ status, error: expect.stringMatching(error) });
  });

  test("an abort ends it", async () => {
    await expect(open().run(job("for (;;) {}"), { signal: AbortSignal.timeout(500) })).rejects.toThrow(/aborted/);
  });
});

describe("Modal's container", () => {
  test("has no network and no secrets, and is terminated", async () => {
    const { modal, create, terminate, close } = fakeModal();
    await new ModalSandbox(modal, TOKENS).run(job("print(1)"));
    expect(create.mock.calls[0][2]).toMatchObject({ blockNetwork: true, memoryLimitMiB: 256 });
    expect(inspect(create.mock.calls, { depth: 9 })).not.toContain("hush");
    expect([terminate.mock.calls.length, close.mock.calls.length]).toEqual([1, 1]);
  });

  test("is terminated after a failure, which shows no token", async () => {
    const { modal, exec, terminate } = fakeModal();
    exec.mockRejectedValue(new Error(`Refused ${TOKENS.tokenId}:${TOKENS.tokenSecret}`));
    const error = await new ModalSandbox(modal, TOKENS).run(job("")).catch((thrown) => thrown);
    expect(error.message).toMatch(/Refused.*MODAL_TOKEN_ID/);
    expect(inspect(error)).not.toContain("hush");
    expect(terminate).toHaveBeenCalledOnce();
  });

  test("is terminated unused if it starts after an abort", async () => {
    const { modal, remote, create, exec, terminate } = fakeModal();
    const interrupt = new AbortController();
    create.mockImplementation(async () => {
      interrupt.abort();
      return vi.waitUntil(() => remote);
    });
    await expect(new ModalSandbox(modal, TOKENS).run(job(""), interrupt)).rejects.toThrow(/aborted/);
    expect([exec.mock.calls.length, terminate.mock.calls.length]).toEqual([0, 1]);
  });
});
