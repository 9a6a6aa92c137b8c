// The switch between light and dark.
/* global element */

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

function restoreTheme() {
    withStorage((storage) => {
        const theme = storage.getItem(THEME_KEY);
        if (theme)
            document.documentElement.dataset.theme = theme;
    });
}

// This much runs before the first paint, so that the page doesn't flash in the other theme.
document.documentElement.classList.add("scripted");
restoreTheme();

// Back may bring a page out of the browser's cache just as it was left, and another tab may switch.
addEventListener("pageshow", restoreTheme);
addEventListener("storage", restoreTheme);
document.addEventListener("DOMContentLoaded", addThemeSwitch);
