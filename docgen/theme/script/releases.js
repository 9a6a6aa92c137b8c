// In a folder of releases: the switcher, and the banner on all but the latest. Both are made from the list beside the
// releases, so that a site needn't be written again when another is added.
/* global addressedId, element, loadData */

/** @typedef {[id: string, name: string, url: string]} SymbolAddress */
/** @typedef {{pages: string[], symbols: SymbolAddress[]}} Addresses */

/** The query that tells a page which symbol the reader was looking for, and its release lacks. */
const ABSENT_QUERY = "absent";

const siteRoot = () => new URL(document.documentElement.dataset.root || ".", location.href);

/**
 * @param {URL} root
 * @returns {Promise<Addresses | undefined>} A site that was built without --release has none.
 */
const loadAddresses = (root) => loadData(`${root}assets/addresses.js`, "gantrydocAddresses");

/** This page's path in its site. A part of a page goes by the first part's, and some hosts drop "index" and ".html". */
function lastingPath() {
    const path = location.pathname.slice(siteRoot().pathname.length).replace(/--part-\d+|\.html$/g, "");
    return `${path}${path === "" || path.endsWith("/") ? "index" : ""}.html`;
}

/**
 * The symbol that the address names or leads into, or else the one that the page is about.
 * @param {Addresses | undefined} here
 */
function symbolBeingRead(here) {
    const page = lastingPath(), id = addressedId();
    const member = document.getElementById(id)?.closest(".member")?.id;
    return [`${page}#${id}`, `${page}#${member}`, page]
        .map((wanted) => here?.symbols.find(([, , url]) => url === wanted)).find(Boolean);
}

/**
 * Where another release has what is being read: the same symbol, one of its name, or else the nearest page.
 * @param {SymbolAddress | undefined} symbol
 * @param {Addresses} there
 */
function counterpart(symbol, there) {
    const page = lastingPath(), hasPage = there.pages.includes(page);
    if (!symbol)
        return hasPage ? page + location.hash : `index.html?${ABSENT_QUERY}=`;
    const [id, name, url] = symbol;
    const same = there.symbols.find((other) => other[0] === id) ?? there.symbols.find((other) => other[1] === name);
    if (same)
        return same[2] + (url.includes("#") || same[2].includes("#") ? "" : location.hash);
    const scope = there.symbols.find((other) => other[1] === name.replace(/::[^:]*$/, ""))?.[2].split("#")[0];
    return `${hasPage ? page : scope ?? "index.html"}?${ABSENT_QUERY}=${encodeURIComponent(name)}`;
}

/** @param {string} folder That of a release, or "latest". */
async function switchRelease(folder) {
    const root = new URL(`../${folder}/`, siteRoot());
    const symbol = symbolBeingRead(await loadAddresses(siteRoot()));
    const there = await loadAddresses(root);
    location.assign(root + (there ? counterpart(symbol, there) : lastingPath() + location.hash));
}

/** @param {...(Node | string)} content */
function addBanner(...content) {
    const banner = element("p", { class: "banner callout caution", role: "note" }, ...content);
    document.querySelector("main")?.prepend(banner);
}

/**
 * @param {string} release
 * @param {{names: string[], latest: string}} list The newest comes first.
 */
function warnUnlessLatest(release, { names, latest }) {
    if (release === latest)
        return;
    const link = element("a", { href: `${new URL("../latest/", siteRoot())}${lastingPath()}` }, `Go to ${latest}`);
    link.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey)
            return;
        event.preventDefault();
        switchRelease("latest");
    });
    const isOlder = names.indexOf(release) > names.indexOf(latest);
    addBanner(`This is ${release}, ${isOlder ? "an older release" : "which is not a finished release"}. `, link,
              ", the latest.");
}

document.addEventListener("DOMContentLoaded", async () => {
    const link = document.querySelector(".bar .release"), release = link?.textContent ?? "";
    /** @type {{names: string[], latest: string} | undefined} */
    const list = link && await loadData(`${new URL("../releases.js", siteRoot())}`, "gantrydocReleases");
    if (!link || !list)
        return;
    const options = list.names.map(
        (name) => element("option", { value: name }, name === list.latest ? `${name} (latest)` : name));
    const switcher = element("select", { class: release === list.latest ? "release" : "release caution" }, ...options);
    switcher.ariaLabel = "Release";
    switcher.value = release;
    switcher.addEventListener("change", () => switchRelease(switcher.value));
    addEventListener("pageshow", () => (switcher.value = release));
    link.replaceWith(switcher);

    const absent = new URLSearchParams(location.search).get(ABSENT_QUERY);
    if (absent !== null)
        addBanner(absent ? element("code", {}, absent) : "That page", ` is not in ${release}.`);
    warnUnlessLatest(release, list);
});
