// The menu and "On this page": where the reader is in each, and how they open on a small screen.
/* global addressedId, element */

/** A section is being read once its top is this many pixels from where a link would put it. */
const READING_LINE = 24;

/**
 * Scrolls a sidebar, and not the page, until a link in it is in view.
 * @param {Element | null | undefined} link
 */
function reveal(link) {
    const panel = link?.closest("nav");
    if (!panel || !(link instanceof HTMLElement))
        return;
    if (link.offsetTop < panel.scrollTop || link.offsetTop + link.offsetHeight > panel.scrollTop + panel.clientHeight)
        panel.scrollTop = link.offsetTop - panel.clientHeight / 2;
}

/**
 * Makes the control open and close a sidebar over the page, which stays where it is.
 * @param {Element} control
 * @param {Element} sidebar
 */
function makeToggle(control, sidebar) {
    /** @param {boolean} isOpen */
    function show(isOpen) {
        sidebar.classList.toggle("open", isOpen);
        control.setAttribute("aria-expanded", String(isOpen));
    }
    show(false);
    control.addEventListener("click", (event) => {
        event.preventDefault();
        show(!sidebar.matches(".open"));
        const current = sidebar.querySelector("[aria-current]") ?? sidebar.querySelector("a");
        if (sidebar.matches(".open") && current instanceof HTMLElement) {
            reveal(current);
            current.focus({ preventScroll: true });
        }
    });
    document.addEventListener("click", ({ target }) => {
        const isInside = target instanceof Element && sidebar.contains(target) && !target.closest("a");
        if (!isInside && target instanceof Node && !control.contains(target))
            show(false);
    });
    document.addEventListener("keydown", ({ key }) => {
        if (key === "Escape" && sidebar.matches(".open") && control instanceof HTMLElement) {
            show(false);
            control.focus({ preventScroll: true });
        }
    });
    addEventListener("pagehide", () => show(false));
}

/** Marks the entry of "On this page" whose section is being read. */
class ReadingPlace {
    /**
     * @param {Element} contents
     * @param {Element} caption Shows the section's name while the list is closed.
     */
    constructor(contents, caption) {
        this.caption = caption;
        this.entries = [...contents.querySelectorAll("a")].flatMap((link) => {
            const section = document.getElementById(decodeURIComponent(link.hash.slice(1)));
            return section ? [{ link, section }] : [];
        });
        /** @type {Element | undefined} */
        this.marked = undefined;
    }

    /** @param {(section: Element) => boolean} isReached True up to some entry, and false from there on. */
    markLast(isReached) {
        let low = 0, high = this.entries.length;
        while (low < high) {
            const middle = (low + high) >> 1;
            if (isReached(this.entries[middle].section))
                low = middle + 1;
            else
                high = middle;
        }
        const link = this.entries[low - 1]?.link;
        if (link === this.marked)
            return;
        this.marked?.removeAttribute("aria-current");
        link?.setAttribute("aria-current", "location");
        this.marked = link;
        this.caption.textContent = link?.textContent ?? "";
        reveal(link);
    }

    /**
     * The last sections of a page can't be scrolled to the top of the window. At the foot of the page, the one that the
     * address names counts if it is in view, and otherwise the last.
     */
    update() {
        const main = document.querySelector("main");
        const top = (main ? parseFloat(getComputedStyle(main).scrollMarginTop) : 0) + READING_LINE;
        const isAtFoot = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
        const addressed = document.getElementById(addressedId())?.getBoundingClientRect().top ?? 0;
        let line = top;
        if (isAtFoot && addressed > 0 && addressed < innerHeight)
            line = addressed + 1;
        else if (isAtFoot && scrollY > 0)
            line = innerHeight;
        this.markLast((section) => section.getBoundingClientRect().top <= line);
    }
}

/** @param {Element} contents */
function followReading(contents) {
    const caption = element("span", { class: "muted" });
    const button = element("button", {}, "On this page", caption);
    contents.prepend(button);
    makeToggle(button, contents);

    const place = new ReadingPlace(contents, caption);
    for (const event of ["scroll", "resize", "hashchange", "load"])
        addEventListener(event, () => place.update(), { passive: true });
}

document.addEventListener("DOMContentLoaded", () => {
    const [menuLink, menu, contents] = [".bar .menu", ".side", ".contents"].map((name) => document.querySelector(name));
    if (menuLink && menu)
        makeToggle(menuLink, menu);
    if (contents)
        followReading(contents);
    reveal(document.querySelector(".side [aria-current]"));
});
