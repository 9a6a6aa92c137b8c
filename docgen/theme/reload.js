// Loads the page again after a rebuild, and says why one failed. `gantrydoc serve` adds it to what it sends; no built
// site has it.

/** @param {string | undefined} edition That of the page. */
async function awaitRebuild(edition) {
    for (;;) {
        await new Promise((resume) => setTimeout(resume, 500));
        const answer = document.hidden ? null : await fetch("/.gantrydoc/edition").catch(() => null);
        if (answer?.ok && (await answer.text()) !== edition)
            return location.reload();
    }
}

/** @param {string | undefined} problem */
function showProblem(problem) {
    if (!problem)
        return;
    const notice = document.createElement("p");
    notice.className = "problem callout bad";
    notice.role = "alert";
    notice.textContent = `The build failed, so this is the site as it was.\n${problem}`;
    document.body.append(notice);
}

showProblem(document.currentScript?.dataset.problem);
awaitRebuild(document.currentScript?.dataset.edition);
