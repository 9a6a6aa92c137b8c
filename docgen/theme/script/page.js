// Adds to a page what needs a script: the theme switch, copy buttons, folding, formulas and the place in the contents.
/* global element, katex */

const THEME_KEY = "gantrydoc-theme";

/**
 * Browsers that are told to keep nothing throw on any use of storage; the theme then lasts for one page.
 * @param {(storage: Storage) => void} use
 */
function withStorage(use) {
    try {
        use(localStorage);
    } catch {
        // Nothing is remembered.
    }
}

function addThemeSwitch() {
    const label = "Switch between light and dark";
    const button = element("button", { class: "switch-theme", "aria-label": label, title: label });
    button.addEventListener("click", () => {
        const { dataset } = document.documentElement;
        const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
        const theme = isDark ? "light" : "dark";
        dataset.theme = theme;
        withStorage((storage) => storage.setItem(THEME_KEY, theme));
    });
    document.querySelector(".bar")?.append(button);
}

/**
 * @param {string} text
 * @returns {HTMLElement}
 */
function copyButton(text) {
    const button = element("button", { class: "copy", "aria-live": "polite" }, "Copy");
    button.addEventListener("click", async () => {
        try {
            await navigator.clipboard.writeText(text);
            button.textContent = "Copied";
        } catch {
            button.textContent = "The browser forbids copying";
        }
        setTimeout(() => button.replaceChildren("Copy"), 2000);
    });
    return button;
}

/**
 * @param {Element} example
 * @returns {HTMLElement}
 */
function unfoldButton(example) {
    const button = element("button", { class: "unfold", "aria-pressed": "false" }, "Hidden lines");
    button.addEventListener("click", () => {
        button.setAttribute("aria-pressed", String(example.classList.toggle("unfolded")));
    });
    return button;
}

function addCodeButtons() {
    for (const block of document.querySelectorAll(".block"))
        block.append(copyButton(block.textContent ?? ""));
    for (const example of document.querySelectorAll(".example")) {
        const program = example.getAttribute("data-program") ?? example.querySelector("pre")?.textContent ?? "";
        const buttons = element("span", { class: "buttons" }, copyButton(program));
        if (example.querySelector(".folded"))
            buttons.prepend(unfoldButton(example));
        example.querySelector("figcaption")?.append(buttons);
    }
}

/** A click on a line's number, which the stylesheet draws, puts the line in the address. */
function linkLineNumbers() {
    document.querySelector(".source")?.addEventListener("click", (event) => {
        const line = event.target;
        if (event instanceof MouseEvent && line instanceof HTMLElement && line.id &&
            event.offsetX < parseFloat(getComputedStyle(line, "::before").width))
            location.hash = line.id;
    });
}

function typesetFormulas() {
    if (typeof katex === "undefined")
        return;
    for (const formula of document.querySelectorAll(".math")) {
        const displayMode = formula.classList.contains("display");
        const typeset = element("span", {});
        try {
            katex.render(formula.textContent ?? "", typeset, { displayMode, strict: false });
            formula.replaceChildren(typeset);
        } catch {
            // TeX that KaTeX doesn't know stays as it was written.
        }
    }
}

/**
 * Scrolls a sidebar, and not the page, until a link in it is in view.
 * @param {Element | null} link
 */
function reveal(link) {
    const panel = link?.closest("nav");
    if (!panel || !(link instanceof HTMLElement))
        return;
    if (link.offsetTop < panel.scrollTop || link.offsetTop + link.offsetHeight > panel.scrollTop + panel.clientHeight)
        panel.scrollTop = link.offsetTop - panel.clientHeight / 2;
}

/** Marks the entry of the contents whose section is at the top of the window. */
function followReading() {
    /** @type {Map<Element, Element>} */
    const links = new Map();
    const observer = new IntersectionObserver((changes) => {
        const reached = changes.find((change) => change.isIntersecting);
        const link = reached && links.get(reached.target);
        if (!link)
            return;
        document.querySelector(".contents [aria-current]")?.removeAttribute("aria-current");
        link.setAttribute("aria-current", "location");
        reveal(link);
    }, { rootMargin: "-70px 0px -80% 0px" });

    for (const link of document.querySelectorAll(".contents a")) {
        const section = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
        if (section) {
            links.set(section, link);
            observer.observe(section);
        }
    }
}

// This much runs before the first paint, so that the page doesn't flash in the other theme.
document.documentElement.classList.add("scripted");
withStorage((storage) => {
    const theme = storage.getItem(THEME_KEY);
    if (theme)
        document.documentElement.dataset.theme = theme;
});

document.addEventListener("DOMContentLoaded", () => {
    addThemeSwitch();
    addCodeButtons();
    linkLineNumbers();
    typesetFormulas();
    reveal(document.querySelector(".side [aria-current]"));
    followReading();
});
