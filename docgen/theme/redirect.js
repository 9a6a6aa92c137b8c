// Leaves a page that stands at an earlier site's address, by the link that has the address's anchor as its id.
{
    const anchor = location.hash.slice(1);
    const link = document.getElementById(anchor) ?? document.querySelector("a");
    // Doxygen calls a source's line 41 l00041.
    const line = document.body.classList.contains("lines") && anchor.match(/^l0*(\d+)$/);
    if (link instanceof HTMLAnchorElement)
        location.replace(line ? `${link.href}#L${line[1]}` : link.href);
}
