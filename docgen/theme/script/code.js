// The buttons that copy and unfold code, and the links to lines of it.
/* global addressedId, element */

/**
 * Selects the text in a box after `place`. If the browser then copies it, the box goes; else it stays for the reader.
 * @param {string} text
 * @param {Element} place
 * @returns {boolean} Whether it was copied.
 */
function copyBySelection(text, place) {
    const box = element("textarea", { class: "to-copy", readonly: "", rows: "12", "aria-label": "Text to copy" }, text);
    place.querySelector(".to-copy")?.remove();
    place.append(box);
    box.focus({ preventScroll: true });
    box.select();
    const isCopied = document.execCommand("copy");
    if (isCopied)
        box.remove();
    return isCopied;
}

/**
 * @param {string} text
 * @param {Element} place The block or example that the button is for.
 * @returns {HTMLElement}
 */
function copyButton(text, place) {
    const button = element("button", { class: "copy", "aria-live": "polite" }, "Copy");
    button.addEventListener("click", async () => {
        // A page that came by plain http has no navigator.clipboard, and a browser may refuse it to any other.
        const isWritten = await navigator.clipboard?.writeText(text).then(() => true, () => false);
        const isCopied = isWritten || copyBySelection(text, place);
        if (isCopied)
            button.focus({ preventScroll: true });
        button.textContent = isCopied ? "Copied" : "Copy it from the box below";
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
        block.append(copyButton(block.textContent ?? "", block));
    for (const example of document.querySelectorAll(".example")) {
        const program = example.getAttribute("data-program") ?? example.querySelector("pre")?.textContent ?? "";
        const buttons = element("span", { class: "buttons" }, copyButton(program, example));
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

/** A link may lead to a line of an example that is folded away. */
function unfoldAddressedLine() {
    const line = document.getElementById(addressedId());
    const button = line?.closest(".example:not(.unfolded)")?.querySelector(".unfold");
    if (line?.matches(".folded") && button instanceof HTMLElement) {
        button.click();
        line.scrollIntoView();
    }
}

addEventListener("hashchange", unfoldAddressedLine);
document.addEventListener("DOMContentLoaded", () => {
    addCodeButtons();
    linkLineNumbers();
    unfoldAddressedLine();
});
