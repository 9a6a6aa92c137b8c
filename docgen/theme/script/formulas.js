// Typesets the formulas of a page that has loaded KaTeX.
/* global element, katex */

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

document.addEventListener("DOMContentLoaded", typesetFormulas);
