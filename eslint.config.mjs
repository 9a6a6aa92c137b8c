import js from "@eslint/js";
import globals from "globals";

export default [
    { ignores: ["build/", ".deps/", ".*/"] },
    js.configs.recommended,
    {
        rules: {
            eqeqeq: "error",
            "max-len": ["error", { code: 120 }],
            "no-eval": "error",
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
            quotes: ["error", "double", { avoidEscape: true, allowTemplateLiterals: true }],
            semi: "error",
        },
    },
    {
        // Plain scripts, joined into one, because a page that is opened from a file can't load modules.
        files: ["docgen/theme/**/*.js"],
        languageOptions: { sourceType: "script", globals: globals.browser },
        rules: {
            "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map(
                (property) => ({ property, message: "Use element(), which keeps text as text." }))],
        },
    },
    {
        // Tests run in Node, and hand some of their functions to the browser.
        files: ["tests/**/*.mjs"],
        languageOptions: { globals: { ...globals.node, ...globals.browser } },
    },
];
