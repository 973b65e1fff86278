import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { finish, pick, startBrowser, startServer, until, view } from "./harness.js";

const server = await startServer();
const browser = await startBrowser();

async function open(text) {
  const page = await (await browser.newContext()).newPage();
  page.on("pageerror", assert.ifError);
  page.on("request", (request) => assert.ok(!request.url().startsWith("http") || request.url().startsWith(server.url)));
  await page.goto(text === undefined ? server.url : `${server.url}#puzzle=${encodeURIComponent(text)}`);
  return page;
}

const press = (page, selector) => finish(page, () => page.click(selector));
const values = (page) => page.locator("#answers .value").allTextContents();

await test("the five founding puzzles are solved and proved", async () => {
  const page = await open();
  const expected = {
    "adjacent-balls": "[5, 9, 15]",
    "hall-of-fame": "13",
    hip: "6",
    "pinching-pennies": "[20, 22, 23, 25, 26, 27, 28, 30]",
    "reusable-calendar": "[2072]",
  };
  for (const [name, value] of Object.entries(expected)) {
    await pick(page, name);
    await press(page, "#prove");
    assert.ok((await values(page)).includes(value), name);
    assert.match(await page.textContent("#answers"), /The checker accepts the proof/);
  }
  const [proof] = await Promise.all([page.waitForEvent("download"), page.click("text=Download proof")]);
  assert.match(readFileSync(await proof.path(), "latin1"), /^quod proof 1\n/);
});

await test("a typo is fixed from its error, by keyboard, and the draft is kept", async () => {
  const page = await open("use nim\nask '🂡', winz(1, 2)");
  await finish(page, () => page.keyboard.press("Control+Enter"));
  assert.match(await page.textContent("#problems"), /Line 2, column 10.*did you mean `wins`/);
  assert.equal(await page.textContent(".cm-lintRange-error"), "winz");
  await page.press("#problems button", "Enter");
  await page.keyboard.type("wins");
  await page.reload();
  await press(page, "#solve");
  assert.deepEqual(await values(page), ['("🂡", True)']);
});

await test("games are played to the end by clicking", async () => {
  const page = await open("use nim\nstart 1, 2");
  await finish(page, () => view(page, "play"));
  await press(page, "#judge");
  assert.deepEqual(await page.locator("#choices .winning").allTextContents(), ["✓ (1, 1)"]);
  await press(page, "#scene .winning");
  await press(page, "#scene button");
  assert.match(await page.textContent("#commentary"), /You win/);
  await press(page, "#undo");
  assert.match(await page.textContent("#commentary"), /Your move/);

  await pick(page, "domineering");
  await finish(page, () => view(page, "play"));
  await page.click("[aria-label^='row 2, column 2']");
  await press(page, "[aria-label^='row 3, column 2']");
  while ((await page.locator("#choices button").count()) > 0) await press(page, "#choices button");
  assert.match(await page.textContent("#commentary"), /quod wins/);
});

await test("a runaway job is stopped, and its process ends", async () => {
  const page = await open("ask 6 * 7\nask first(n for n in 1..10**18 if n * n % 4 == 2)");
  await page.click("#solve");
  await page.waitForSelector("#answers .value");
  assert.equal(server.jobs().length, 1);
  await page.click("#stop");
  await page.waitForSelector("text=Stopped.");
  await until(() => server.jobs().length === 0);
  assert.deepEqual(await values(page), ["42"]);
});

await test("a shared link loads the puzzle, runs nothing, and its strings stay text", async () => {
  const text = "ask '<img src=x onerror=alert(1)> é'";
  const first = await open(text);
  await first.click("#share");
  const page = await open();
  let jobs = 0;
  page.on("request", (request) => (jobs += request.url().endsWith("/jobs")));
  await page.goto(await first.inputValue("#status input"));
  await page.waitForSelector("text=came from a link");
  assert.equal(await page.textContent(".cm-content"), text);
  await press(page, "#solve");
  assert.equal(jobs, 1);
  assert.deepEqual(await values(page), ['"<img src=x onerror=alert(1)> é"']);
  assert.equal(await page.locator("#answers img").count(), 0);
  await page.reload();
  assert.match(await page.textContent(".cm-content"), /^# Le Monde/);
});

await browser.close();
server.stop();
