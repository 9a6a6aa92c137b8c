// The search dialog. It opens on "/" or from ?search=WORDS, fetches the index as it is needed, and works by keyboard.
/* global describe, element, openIndex, search */

const SEARCH_HINT = "Type words, a name or a part of one, or types: int -> char. Narrow with kind: or space:.";
/** The results that a keystroke draws. The others, which are out of view, wait for a pause in the typing. */
const FIRST_SCREENFUL = 12;
const PAUSE_MS = 200;
const NAME_INDEX = "search-index";

class SearchDialog {
    constructor() {
        this.root = document.documentElement.dataset.root ?? "";
        /** @type {Index | undefined} */
        this.index = undefined;
        /** The parts of the index that have been asked for, and of those the ones that didn't come. */
        this.requested = new Set();
        this.failed = new Set();
        /** @type {Hit[]} */
        this.hits = [];
        /** Whether the hits are all there is, with no part of the index still to come. */
        this.isAnswered = false;
        /** Whether Enter was pressed before that. */
        this.opensWhenAnswered = false;
        this.selected = 0;
        this.timer = 0;

        this.input = element("input", {
            role: "combobox", "aria-label": "Search", "aria-controls": "site.results", "aria-expanded": "false",
            "aria-autocomplete": "list", placeholder: "Search", autocomplete: "off", autocapitalize: "off",
            spellcheck: "false", enterkeyhint: "go",
        });
        this.list = element("div", { id: "site.results", role: "listbox", "aria-label": "Results", hidden: "" });
        this.status = element("p", { role: "status" });
        this.dialog = element("dialog", { class: "search", "aria-label": "Search" });
        this.dialog.append(element("div", { class: "query" }, this.input, element("button", {}, "Close")),
                           this.list, this.status);

        this.input.addEventListener("input", () => this.ask());
        this.input.addEventListener("keydown", (event) => this.press(event));
        this.dialog.addEventListener("close", () => (this.opensWhenAnswered = false));
        this.dialog.addEventListener("click", ({ target }) => {
            if (target !== this.input && target !== this.status)
                this.dialog.close();
        });
        document.body.append(this.dialog);
    }

    /** @param {string} [query] */
    open(query = this.input.value) {
        this.input.value = query;
        this.dialog.showModal();
        this.input.select();
        this.ask();
    }

    /** Answers a new query. What failed to load is tried again. */
    ask() {
        this.failed.forEach((name) => this.requested.delete(name));
        this.failed.clear();
        this.opensWhenAnswered = false;
        this.selected = 0;
        this.list.scrollTop = 0;
        this.answer();
    }

    /**
     * Each part of the index is a script, since a page that is opened from a file may fetch nothing else.
     * @param {string} name
     * @param {() => void} then
     */
    fetch(name, then) {
        if (this.requested.has(name))
            return;
        this.requested.add(name);
        const folder = name === NAME_INDEX ? "assets" : "assets/search";
        const script = element("script", { src: `${this.root}${folder}/${name}.js` });
        script.addEventListener("load", then);
        script.addEventListener("error", () => {
            this.failed.add(name);
            this.answer();
        });
        document.head.append(script);
    }

    /** The first search of each sort is several times slower than the rest, so none is left to a keystroke. */
    takeIndex() {
        this.index = openIndex(Reflect.get(window, "gantrydocSearchIndex"));
        for (const query of ["int -> int", "a::entertain", "er e", "er", "e"])
            this.hits = search(this.index, query, new Set());
        this.draw(FIRST_SCREENFUL);
        this.list.getBoundingClientRect();
        this.answer();
    }

    /** Shows what can be found with the parts of the index that are here, and asks for the rest. */
    answer() {
        const query = this.input.value.trim();
        const chosen = this.selected > 0 ? this.hits[this.selected]?.entry : undefined;
        const missing = new Set(this.index ? [] : [NAME_INDEX]);
        this.hits = this.index && query ? search(this.index, query, missing) : [];
        for (const name of missing)
            this.fetch(name, () => (name === NAME_INDEX ? this.takeIndex() : this.answer()));
        this.isAnswered = [...missing].every((name) => this.failed.has(name));

        this.selected = Math.max(0, this.hits.findIndex(({ entry }) => entry === chosen));
        this.draw(Math.max(FIRST_SCREENFUL, this.selected + 1));
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.draw(this.hits.length), PAUSE_MS);
        this.input.setAttribute("aria-expanded", String(this.hits.length > 0));
        this.list.setAttribute("aria-busy", String(!this.isAnswered));
        this.status.textContent = this.statusText(query);
        if (this.isAnswered && this.opensWhenAnswered)
            this.openSelected();
    }

    /**
     * @param {string} query
     * @returns {string}
     */
    statusText(query) {
        if (this.failed.size > 0)
            return "The search index could not be loaded in full. Type, or open the search again, to retry.";
        if (this.hits.length > 0)
            return "↑ ↓ to choose, Enter to open, Esc to close";
        if (!this.isAnswered)
            return "Loading the index…";
        return query ? `Nothing matches “${query}”.` : SEARCH_HINT;
    }

    /**
     * @param {Result} result
     * @param {number} position
     * @returns {HTMLElement}
     */
    option({ name, scope, kind, url, types, note, passage }, position) {
        const title = element("code", {}, scope, element("b", {}, name), types);
        if (note)
            title.append(" ", element("i", {}, note));
        const runs = passage.map((run, i) => (i % 2 === 1 ? element("mark", {}, run) : run));
        return element("a", { id: `site.result.${position}`, role: "option", tabindex: "-1", href: this.root + url },
                       element("span", { class: "kind" }, kind), title,
                       element("span", { class: runs.length > 1 ? "brief passage" : "brief" }, ...runs));
    }

    /**
     * Draws the first hits. One that is already drawn stays, so that it isn't swapped under a finger or the mouse.
     * @param {number} count
     */
    draw(count) {
        const { index, list } = this, shown = this.hits.slice(0, count);
        if (!index)
            return;
        list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
        while (list.children.length > shown.length)
            list.lastElementChild?.remove();
        for (const [position, hit] of shown.entries()) {
            /** @type {Set<string>} */
            const missing = new Set();
            const option = this.option(describe(index, hit, missing), position);
            const drawn = list.children.item(position);
            if (!drawn)
                list.append(option);
            else if (!drawn.isEqualNode(option))
                drawn.replaceWith(option);
            missing.forEach((name) => this.fetch(name, () => this.draw(list.children.length)));
        }
        list.hidden = shown.length === 0;
        const selected = list.children.item(this.selected);
        selected?.setAttribute("aria-selected", "true");
        this.input.setAttribute("aria-activedescendant", selected?.id ?? "");
    }

    openSelected() {
        const option = this.list.children.item(this.selected);
        this.opensWhenAnswered = !this.isAnswered && this.selected === 0;
        if (!this.opensWhenAnswered && option instanceof HTMLElement)
            option.click();
    }

    /** @param {number} step The selection wraps round at either end. */
    move(step) {
        const { length } = this.hits;
        this.selected = length > 0 ? (this.selected + step + length) % length : 0;
        this.draw(length);
        this.list.children.item(this.selected)?.scrollIntoView({ block: "nearest" });
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        if (event.key === "ArrowDown")
            this.move(1);
        else if (event.key === "ArrowUp")
            this.move(-1);
        else if (event.key === "Enter" && !event.isComposing)
            this.openSelected();
        else
            return;
        event.preventDefault();
    }
}

document.addEventListener("DOMContentLoaded", () => {
    /** @type {SearchDialog | undefined} */
    let dialog;
    /** @type {(query?: string) => void} */
    const open = (query) => (dialog ??= new SearchDialog()).open(query);

    const button = element("button", { class: "open-search", "aria-keyshortcuts": "/" },
                           "Search", element("kbd", { "aria-hidden": "true" }, "/"));
    button.addEventListener("click", () => open());
    document.querySelector(".brand")?.after(button);

    document.addEventListener("keydown", (event) => {
        const withModifier = event.ctrlKey || event.metaKey;
        const isInField = event.target instanceof HTMLInputElement && event.target !== dialog?.input;
        const isTyping = isInField && !withModifier;
        if (event.key === (withModifier ? "k" : "/") && !isTyping && !dialog?.dialog.open) {
            event.preventDefault();
            open();
        }
    });

    const query = new URLSearchParams(location.search).get("search");
    if (query !== null)
        open(query);
});
