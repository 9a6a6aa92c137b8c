// Reads the page's address, and the data files beside it.
/* global element */
/* exported addressedId, loadData */

/** @returns {string} The id that the address names after its #, or "". */
function addressedId() {
    try {
        return decodeURIComponent(location.hash.slice(1));
    } catch {
        return location.hash.slice(1);
    }
}

/**
 * Data comes as a script that sets a variable, since a page that is opened from a file may fetch nothing else.
 * @param {string} url
 * @param {string} variable
 * @returns {Promise<any>} Its value, or undefined if there is no such file.
 */
function loadData(url, variable) {
    return new Promise((resolve) => {
        const script = element("script", { src: url });
        script.addEventListener("load", () => resolve(Reflect.get(window, variable)));
        script.addEventListener("error", () => resolve(undefined));
        document.head.append(script);
    });
}
