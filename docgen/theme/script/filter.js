// Puts a filter above each long list: a box to type in and, where rows have labels, a choice among those.
/* global element */

const FEWEST_FILTERED = 12;

/**
 * @param {Element} table
 * @param {HTMLElement[]} rows
 */
function addFilter(table, rows) {
    /** @param {Element} row */
    const labelOf = (row) => row.querySelector(".label")?.textContent ?? "";
    const labels = [...new Set(rows.map(labelOf))].filter(Boolean);
    const words = element("input", { type: "search", placeholder: "Filter", "aria-label": "Filter this list" });
    const choice = element("select", { "aria-label": "Show only" }, element("option", { value: "" }, "All"),
                           ...labels.map((label) => element("option", {}, label)));
    const count = element("span", { class: "muted", "aria-live": "polite" });
    const filter = element("div", { class: "filter" }, words, ...labels.length > 1 ? [choice] : [], count);
    const where = document.querySelector(".pager, .parts") ? " on this page" : "";

    filter.addEventListener("input", () => {
        const wanted = words.value.toLowerCase().split(/\s+/);
        for (const row of rows) {
            const text = row.textContent?.toLowerCase() ?? "";
            const hasLabel = !choice.value || labelOf(row) === choice.value;
            row.hidden = !hasLabel || !wanted.every((word) => text.includes(word));
        }
        count.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}${where}`;
    });
    table.parentElement?.before(filter);
}

document.addEventListener("DOMContentLoaded", () => {
    for (const table of document.querySelectorAll("table.list")) {
        const rows = [...table.querySelectorAll(":scope > tbody > tr")].filter((row) => row instanceof HTMLElement);
        if (rows.length >= FEWEST_FILTERED)
            addFilter(table, rows);
    }
});
