// The search dialog: it opens on "/", fetches the index on first use, and works by keyboard.
/* global element, openIndex, search */

const SEARCH_HINT = "Type a name, a part of one, its initials, or types: int -> char. Narrow with kind: or space:.";
/** The results that a keystroke draws. The others, which are out of view, wait for a pause in the typing. */
const FIRST_SCREENFUL = 12;
const PAUSE_MS = 200;

class SearchDialog {
    constructor() {
        this.root = document.documentElement.dataset.root ?? "";
        /** @type {Index | undefined} */
        this.index = undefined;
        this.selected = 0;
        /** @type {Result[]} */
        this.results = [];
        this.timer = 0;
        this.input = element("input", {
            role: "combobox", "aria-label": "Search", "aria-controls": "site.results", "aria-expanded": "false",
            "aria-autocomplete": "list", placeholder: "Search", autocomplete: "off", autocapitalize: "off",
            spellcheck: "false",
        });
        this.list = element("div", { id: "site.results", role: "listbox", "aria-label": "Results", hidden: "" });
        this.status = element("p", { role: "status" }, "Loading the index…");
        this.dialog = element("dialog", { class: "search", "aria-label": "Search" });
        this.dialog.append(this.input, this.list, this.status);

        this.input.addEventListener("input", () => this.answer());
        this.input.addEventListener("keydown", (event) => this.press(event));
        this.dialog.addEventListener("click", ({ target }) => {
            if (target !== this.input && target !== this.status)
                this.dialog.close();
        });
        document.body.append(this.dialog);
        this.fetchIndex();
    }

    /** The index is a script, since a page that is opened from a file may fetch nothing else. */
    fetchIndex() {
        const script = element("script", { src: `${this.root}assets/search-index.js` });
        script.addEventListener("load", () => {
            this.index = openIndex(Reflect.get(window, "gantrydocSearchIndex"));
            this.warmUp(this.index);
            this.answer();
        });
        script.addEventListener("error", () => this.status.replaceChildren("The search index could not be loaded."));
        document.head.append(script);
    }

    /**
     * The first search of each sort, and the first layout of a result, are several times slower than the rest.
     * @param {Index} index
     */
    warmUp(index) {
        for (const query of ["int -> int", "a::entertain", "er", "e"])
            this.results = search(index, query);
        this.drawUpTo(FIRST_SCREENFUL);
        this.list.hidden = false;
        this.list.getBoundingClientRect();
    }

    open() {
        this.dialog.showModal();
        this.input.select();
    }

    /**
     * @param {Result} result
     * @param {number} position
     * @returns {HTMLElement}
     */
    option({ name, scope, kind, url, brief, types }, position) {
        return element("a", { id: `site.result.${position}`, role: "option", tabindex: "-1", href: this.root + url },
                       element("span", { class: "kind" }, kind),
                       element("code", {}, scope, element("b", {}, name), types),
                       element("span", { class: "brief" }, brief));
    }

    /** @param {number} count */
    drawUpTo(count) {
        for (let i = this.list.children.length; i < Math.min(count, this.results.length); i++)
            this.list.append(this.option(this.results[i], i));
    }

    answer() {
        if (!this.index)
            return;
        const query = this.input.value.trim();
        const results = query ? search(this.index, query) : [];
        this.list.scrollTop = 0;
        this.list.replaceChildren();
        this.results = results;
        this.drawUpTo(FIRST_SCREENFUL);
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.drawUpTo(results.length), PAUSE_MS);
        this.list.hidden = results.length === 0;
        this.input.setAttribute("aria-expanded", String(results.length > 0));
        if (results.length > 0)
            this.status.textContent = "↑ ↓ to choose, Enter to open, Esc to close";
        else
            this.status.textContent = query ? `Nothing matches “${query}”.` : SEARCH_HINT;
        this.select(0);
    }

    /** @param {number} position Wraps round at either end. */
    select(position) {
        const options = this.list.children;
        options.item(this.selected)?.removeAttribute("aria-selected");
        this.selected = options.length > 0 ? (position + options.length) % options.length : 0;
        const option = options.item(this.selected);
        option?.setAttribute("aria-selected", "true");
        this.input.setAttribute("aria-activedescendant", option?.id ?? "");
    }

    /** @param {KeyboardEvent} event */
    press(event) {
        if (event.key.startsWith("Arrow"))
            this.drawUpTo(this.results.length);
        const option = this.list.children.item(this.selected);
        if (event.key === "ArrowDown")
            this.select(this.selected + 1);
        else if (event.key === "ArrowUp")
            this.select(this.selected - 1);
        else if (event.key === "Enter" && !event.isComposing && option instanceof HTMLElement)
            option.click();
        else
            return;
        this.list.children.item(this.selected)?.scrollIntoView({ block: "nearest" });
        event.preventDefault();
    }
}

document.addEventListener("DOMContentLoaded", () => {
    /** @type {SearchDialog | undefined} */
    let dialog;
    const open = () => (dialog ??= new SearchDialog()).open();

    const button = element("button", { class: "open-search", "aria-keyshortcuts": "/" },
                           "Search", element("kbd", { "aria-hidden": "true" }, "/"));
    button.addEventListener("click", open);
    document.querySelector(".brand")?.after(button);

    document.addEventListener("keydown", (event) => {
        const withModifier = event.ctrlKey || event.metaKey;
        if (event.key === (withModifier ? "k" : "/") && !dialog?.dialog.open) {
            event.preventDefault();
            open();
        }
    });
});
