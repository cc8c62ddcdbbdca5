// Driving the page as a user does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, beforeEach } from "node:test";
import { serve } from "../demo/serve.js";
import { fromRoot, launchChromium, stopSnarkjs } from "./support.js";

/** A new one for each test. */
export let page;
let server;

export function usePage({ webgpu }) {
  let browser, errors;
  before(async () => {
    server = await serve({ "/": fromRoot("build-web/site") }, 0);
    browser = await launchChromium({ webgpu });
  });
  beforeEach(async () => {
    errors = [];
    page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(server.url);
    await page.locator("#adapter", { hasNotText: "Looking" }).waitFor();
  });
  afterEach(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  after(async () => {
    await browser?.close();
    server?.close();
    await stopSnarkjs();
  });
}

export const button = (name) => page.getByRole("button", { name, exact: true });
export const click = (name) => button(name).click();
export const says = (text) => page.getByRole("status").filter({ hasText: text }).waitFor();
export const shown = (role) => page.locator(`#${role} td`).first().textContent();
export const signals = () => page.locator("#signals li").allTextContents();

/** Paths, or else pairs of a name and its contents. */
export async function choose(...files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click("Choose files")]);
  const inMemory = ([name, contents]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(contents),
  });
  await chooser.setFiles(files.map((file) => (Array.isArray(file) ? inMemory(file) : file)));
}

async function download(name) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name }).click(),
  ]);
  assert.equal(file.suggestedFilename(), name);
  return JSON.parse(readFileSync(await file.path(), "utf8"));
}

export async function downloads() {
  return { proof: await download("proof.json"), publicSignals: await download("public.json") };
}
