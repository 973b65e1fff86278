// Saves every view, wide in light and narrow in dark, into the folder that is named.
import { finish, pick, startBrowser, startServer, view } from "./harness.js";

const server = await startServer();
const browser = await startBrowser();
for (const [size, viewport, colorScheme] of [
  ["wide", { width: 1200, height: 760 }, "light"],
  ["phone", { width: 390, height: 844 }, "dark"],
]) {
  const page = await (await browser.newContext({ viewport, colorScheme })).newPage();
  const shoot = (name) => page.screenshot({ path: `${process.argv[2]}/${name}-${size}.png` });
  await page.goto(server.url);
  await shoot("gallery");
  await view(page, "manual");
  await shoot("manual");
  await pick(page, "hip");
  await finish(page, () => page.click("#solve"));
  await shoot("answers");
  await page.locator(".cm-content").fill("use nim\nask winz(1, 2)");
  await finish(page, () => page.click("#solve"));
  await shoot("error");
  await pick(page, "nim");
  await finish(page, () => view(page, "play"));
  await finish(page, () => page.click("#judge"));
  await shoot("heaps");
  await pick(page, "clobber");
  await finish(page, () => view(page, "play"));
  await shoot("board");
}
await browser.close();
server.stop();
