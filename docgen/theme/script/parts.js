// Takes the reader to the part of a split page that has the anchor in the address.
/* global addressedId, loadData */

/** @typedef {{url: string, lastLine: number, anchors: string[]}} PagePart */

/**
 * @param {Element} links The list of parts.
 * @param {string} id
 * @returns {Promise<string | undefined>} The address of the part that has it.
 */
async function findPart(links, id) {
    const here = document.getElementById(id);
    if (here)
        return links.contains(here) ? here.closest("a")?.href : undefined;
    /** @type {PagePart[]} */
    const parts = await loadData(links.getAttribute("data-anchors") ?? "", "gantrydocParts") ?? [];
    const line = Number(id.match(/^L([1-9]\d*)$/)?.[1]);
    return parts.find(({ anchors, lastLine }) => anchors.includes(id) || line <= lastLine)?.url;
}

async function goToPart() {
    const links = document.querySelector(".parts"), id = addressedId();
    const part = links && id && await findPart(links, id);
    const url = part && new URL(part + location.search + location.hash, location.href);
    if (url && url.pathname !== location.pathname)
        location.replace(url);
}

addEventListener("hashchange", goToPart);
document.addEventListener("DOMContentLoaded", goToPart);
