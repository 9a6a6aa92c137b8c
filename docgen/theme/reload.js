// Loads the page again after a rebuild. `gantrydoc serve` adds it to what it sends; no built site has it.

/** @param {string | undefined} edition That of the page. */
async function awaitRebuild(edition) {
    for (;;) {
        await new Promise((resume) => setTimeout(resume, 500));
        const answer = document.hidden ? null : await fetch("/.gantrydoc/edition").catch(() => null);
        if (answer?.ok && (await answer.text()) !== edition)
            return location.reload();
    }
}

awaitRebuild(document.currentScript?.dataset.edition);
