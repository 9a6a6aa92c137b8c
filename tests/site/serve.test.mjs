// `gantrydoc serve`, through plain HTTP.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gantrydoc, serve, writeProject } from "./support.mjs";

const SECRET = "not for the web";
const project = writeProject({
    "gantrydoc.ini": "[input]\npaths = include\n",
    "include/box.h": "/** Holds apples. */\nstruct box { int count; };\n",
    "scratch/secret.txt": SECRET,
});
// The server keeps its site in a temporary folder, which is thus beside the secret.
const scratch = join(project, "scratch");
process.env.TMPDIR = scratch;
const server = await serve(project);
const { port } = new URL(server.url);
const servedFolder = join(scratch, readdirSync(scratch).find((name) => name.startsWith("gantrydoc-serve-")));
after(server.stop);

/** Sends the path just as it is written, which fetch() would tidy. */
function get(path, options = {}) {
    return new Promise((resolve, reject) => {
        request({ host: "127.0.0.1", port, path, agent: false, ...options }, async (response) => {
            const body = Buffer.concat(await response.toArray()).toString();
            resolve({ status: response.statusCode, type: response.headers["content-type"], body });
        }).on("error", reject).end();
    });
}

async function eventually(holds) {
    for (const end = Date.now() + 60_000; !(await holds()); await sleep(100))
        assert.ok(Date.now() < end, `never came true: ${holds}`);
}

test("gives pages and assets, each with its type", async () => {
    assert.match((await get("/")).type, /^text\/html/);
    assert.match((await get("/box.html")).body, /Holds apples/);
    assert.equal((await get("/assets/gantrydoc.css")).type, "text/css");
    assert.equal((await get("/missing.html")).status, 404);
});

test("listens on the loopback address alone", () => {
    const ending = `:${Number(port).toString(16).toUpperCase().padStart(4, "0")}`;
    const LISTENING = "0A";
    const addresses = ["/proc/net/tcp", "/proc/net/tcp6"].filter(existsSync)
        .flatMap((table) => readFileSync(table, "utf8").split("\n"))
        .map((line) => line.trim().split(/\s+/))
        .filter((fields) => fields[1]?.endsWith(ending) && fields[3] === LISTENING)
        .map((fields) => fields[1]);
    assert.deepEqual(addresses, [`0100007F${ending}`]);
});

test("gives nothing outside the site", async () => {
    symlinkSync(join(scratch, "secret.txt"), join(servedFolder, "link.txt"));
    for (const path of ["/../secret.txt", "/%2e%2e/secret.txt", "/assets/..%2f..%2fsecret.txt", "/..\\secret.txt",
                        "../secret.txt", "/link.txt", "/.gantrydoc/files", "/assets", "/assets/",
                        `/${encodeURI(scratch)}/secret.txt`]) {
        const { status, body } = await get(path);
        assert.equal(status, 404, path);
        assert.ok(!body.includes(SECRET), path);
    }
});

test("refuses another host's name, and anything but reading", async () => {
    assert.equal((await get("/", { headers: { host: "example.invalid" } })).status, 403);
    assert.equal((await get("/", { headers: { host: `localhost:${port}` } })).status, 200);
    assert.equal((await get("/", { method: "DELETE" })).status, 405);
});

test("says so when the port is taken", () => {
    const second = spawnSync(gantrydoc, ["serve", "--port", port], { cwd: project, encoding: "utf8", timeout: 60_000 });
    assert.equal(second.status, 2);
    assert.match(second.stderr, /can't listen on 127\.0\.0\.1:\d+: Address already in use/);
});

test("rebuilds after an edit, and for a header in a new folder", async () => {
    writeFileSync(join(project, "include/box.h"), "/** Holds pears. */\nstruct box { int count; };\n");
    await eventually(async () => (await get("/box.html")).body.includes("Holds pears"));
    mkdirSync(join(project, "include/more"));
    await sleep(600);
    writeFileSync(join(project, "include/more/crate.h"), "struct crate { int count; };\n");
    await eventually(async () => (await get("/crate.html")).status === 200);
});

test("keeps the last good site while the settings are broken", async () => {
    writeFileSync(join(project, "gantrydoc.ini"), "[input]\npahts = include\n");
    await eventually(() => server.errors().includes("pahts"));
    assert.equal((await get("/box.html")).status, 200);
    writeFileSync(join(project, "gantrydoc.ini"), "[project]\nname = Orchard\n[input]\npaths = include\n");
    await eventually(async () => (await get("/")).body.includes("Orchard"));
});

test("says that gantrydoc.ini is not read when an input is named", async () => {
    const second = await serve(project, "include");
    await eventually(() => second.errors().includes("gantrydoc.ini is not read"));
    await second.stop();
    assert.doesNotMatch(server.errors(), /is not read/);
});

test("leaves nothing behind", async () => {
    assert.equal(await server.stop(), 0);
    assert.deepEqual(readdirSync(scratch), ["secret.txt"]);
    assert.ok(!existsSync(join(project, "build")));
});
