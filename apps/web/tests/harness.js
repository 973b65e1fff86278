import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const quod = process.env.QUOD ?? fileURLToPath(new URL("../../../build/quod", import.meta.url));

export async function startServer(...options) {
  const server = spawn(quod, ["serve", "--port", "0", ...options], { stdio: ["ignore", "pipe", "inherit"] });
  const [greeting] = await once(server.stdout, "data");
  const threads = `/proc/${server.pid}/task`;
  const jobs = () => readdirSync(threads).flatMap((thread) => readFileSync(`${threads}/${thread}/children`, "utf8").match(/\d+/g) ?? []);
  return { url: String(greeting).match(/http\S+/)[0], jobs, stop: () => server.kill() };
}

export function startBrowser() {
  return chromium.launch({ executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim() });
}

export async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 20));
}

export const view = (page, name) => page.click(`nav [data-view=${name}]`);

export async function pick(page, name) {
  await view(page, "gallery");
  await page.locator("#gallery b").getByText(name, { exact: true }).click();
}

/** Does something that starts a job, and waits for its end. */
export async function finish(page, action) {
  await Promise.all([page.waitForResponse("**/jobs"), action()]);
  await page.waitForSelector("#stop:disabled");
}
