import { once } from "node:events";
import { createServer } from "node:http";
import { after } from "node:test";

import { chromium } from "playwright-core";
import sirv from "sirv";

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
const servers = [];
after(() => browser.close().then(() => servers.forEach((server) => server.close())));

/** Serves a folder on this machine, and returns its origin. */
export async function serve(folder) {
  const server = createServer(sirv(folder)).listen(0, "127.0.0.1");
  servers.push(server);
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}
