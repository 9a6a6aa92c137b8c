// What the site's tests share: scratch projects, gantrydoc, its server, and Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, relative, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

export const here = dirname(fileURLToPath(import.meta.url));
export const gantrydoc = resolve(process.env.GANTRYDOC ?? join(here, "../../build/bin/gantrydoc"));

const scratch = mkdtempSync(join(tmpdir(), "gantry site "));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function skip(reason) {
    console.log(`Skipped: ${reason}`);
    process.exit(77);
}

/** A new project folder that holds these files: a map from path to text. */
export function writeProject(files) {
    const project = mkdtempSync(join(scratch, "project-"));
    for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(project, path)), { recursive: true });
        writeFileSync(join(project, path), text);
    }
    return project;
}

/** A copy of one of the projects in inputs/. */
export function copyProject(name) {
    const project = writeProject({});
    cpSync(join(here, "inputs", name), project, { recursive: true });
    return project;
}

/** Builds a project's site, and returns its folder. */
export function build(project, ...options) {
    execFileSync(gantrydoc, ["build", "-o", "site", "--cache", ".cache", ...options],
                 { cwd: project, stdio: "pipe", encoding: "utf8", maxBuffer: Infinity });
    return join(project, "site");
}

/** Starts `gantrydoc serve` on a free port, and waits until it answers. */
export async function serve(project, ...options) {
    const server = spawn(gantrydoc, ["serve", "--port", "0", "--cache", ".cache", ...options],
                         { cwd: project, stdio: ["ignore", "pipe", "pipe"] });
    let errors = "";
    server.stderr.on("data", (text) => (errors += text));
    const exited = once(server, "exit");
    process.on("exit", () => server.kill());
    const stop = async () => {
        server.kill();
        return (await exited)[0];
    };
    for await (const line of createInterface({ input: server.stdout })) {
        const url = line.match(/http:\/\/\S+/)?.[0];
        if (url) {
            server.stdout.resume();
            return { url, errors: () => errors, stop };
        }
    }
    throw new Error(`gantrydoc serve ended without an address: ${errors}`);
}

/** Starts the Chromium on the PATH, or skips the test. */
export async function launchBrowser(options = {}) {
    const candidates = process.env.PATH.split(delimiter).flatMap(
        (folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
    const executablePath = candidates.find(existsSync) ?? skip("there is no Chromium on the PATH");
    const { chromium } = await import("playwright-core").catch(() => skip("playwright-core is missing: run npm ci"));
    return chromium.launch({ executablePath, ...options });
}

/** Opens a browser tab that notes errors, and requests for anything outside `base`, which it also blocks. */
export async function openTab(browser, base, options = {}) {
    const context = await browser.newContext({ viewport: { width: 1400, height: 900 }, ...options });
    const tab = await context.newPage();
    const faults = [], requests = [];
    await context.route((url) => !url.href.startsWith(base), (route) => {
        faults.push(`outside request: ${route.request().url()}`);
        return route.abort();
    });
    tab.on("request", (request) => requests.push(request.url().slice(base.length)));
    tab.on("pageerror", (error) => faults.push(`${tab.url()}: ${error}`));
    tab.on("console", (message) => message.type() === "error" && faults.push(`${tab.url()}: ${message.text()}`));
    return { tab, faults, requests, visit: (path) => tab.goto(base + path) };
}

/** Gives a function like test(), whose body has a tab of its own. A console error or an outside request fails it. */
export function testsIn(browser) {
    return (name, base, options, body) => test(`${name} (${new URL(base).protocol})`, async (t) => {
        const session = await openTab(browser, base, options);
        t.after(() => session.tab.context().close());
        await body(session, t);
        assert.deepEqual(session.faults, []);
    });
}

export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };

/** Whether the element's top is in the window, with nothing over it. */
export const isInView = (locator) => locator.evaluate((element) => {
    const { left, top } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + 4, top + 4));
});

/** The address of a site's folder, with its slash. */
export const fileUrl = (site) => `${pathToFileURL(site)}/`;

/** The paths of a site's files. */
export function filesIn(site, folder = site) {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const path = join(folder, entry.name);
        return entry.isDirectory() ? filesIn(site, path) : [relative(site, path)];
    });
}

export const pagesIn = (site) => filesIn(site).filter((path) => path.endsWith(".html"));

export function unescapeHtml(text) {
    const entities = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"' };
    return text.replace(/&(?:amp|lt|gt|quot);/g, (entity) => entities[entity]);
}
