// What the site's tests share: scratch projects, gantrydoc, its server, and Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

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
                 { cwd: project, stdio: "pipe", maxBuffer: Infinity });
    return join(project, "site");
}

/** Starts `gantrydoc serve` on a free port, and waits until it answers. */
export async function serve(project, ...options) {
    const server = spawn(gantrydoc, ["serve", "--port", "0", "--cache", ".cache", ...options],
                         { cwd: project, stdio: ["ignore", "pipe", "inherit"] });
    const exited = once(server, "exit");
    process.on("exit", () => server.kill());
    for await (const line of createInterface({ input: server.stdout })) {
        const url = line.match(/http:\/\/\S+/)?.[0];
        if (url) {
            server.stdout.resume();
            return { url, stop: async () => server.kill() && (await exited)[0] };
        }
    }
    throw new Error("gantrydoc serve ended without an address");
}

/** Starts the Chromium on the PATH, or skips the test. */
export async function launchBrowser() {
    const candidates = process.env.PATH.split(delimiter).flatMap(
        (folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
    const executablePath = candidates.find(existsSync) ?? skip("there is no Chromium on the PATH");
    const { chromium } = await import("playwright-core").catch(() => skip("playwright-core is missing: run npm ci"));
    return chromium.launch({ executablePath });
}
