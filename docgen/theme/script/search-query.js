// Works out what was meant by a query, which may be words, a name, or a line pasted from code or from a tool.
/* exported pastedName, pastedPath */

/** Words that stand round a name in a declaration, and are never what is looked for. */
const DECLARATION_WORDS = /\b(?:const|volatile|static|inline|extern|typename|struct|class|enum|union|auto)\s+/g;

/**
 * The header that a query names, if it could be one:
 *
 *     #include <geo/grid.h>      /usr/include/geo/grid.h:41:7      geo\grid.h
 *
 * @param {string} query
 * @returns {string} In lower case, or "".
 */
function pastedPath(query) {
    const path = query.replace(/^#\s*include\s*/, "").replace(/^[<"]|[>"]$/g, "").replace(/(?::\d+)+:?$/, "");
    const isPath = /^[^()<>]*\w(?:[/\\]|\.\w+$)/.test(path) || query.startsWith("#");
    return isPath ? path.replaceAll("\\", "/").toLowerCase() : "";
}

/**
 * The name in a C++ linker's symbol, whose parts each follow their length: _ZNK3geo4Grid4areaEv is geo::Grid::area.
 * @param {string} symbol
 * @returns {string} Anything else, unchanged.
 */
function demangle(symbol) {
    const start = symbol.match(/^_?_Z(N?)[KVRO]*L?(?=\d)/);
    if (!start)
        return symbol;
    const parts = [], isNested = start[1] !== "";
    let rest = symbol.slice(start[0].length);
    do {
        const length = parseInt(rest, 10), digits = String(length).length;
        parts.push(rest.slice(digits, digits + length));
        rest = rest.slice(digits + length);
    } while (isNested && /^\d/.test(rest));
    return parts.join("::");
}

/**
 * Drops what is between angle brackets, closed or not: Grid<pair<int, int>>::at<0 gives Grid::at.
 * @param {string} code
 * @returns {string}
 */
function dropTemplateArguments(code) {
    let kept = "", depth = 0;
    for (const character of code) {
        if (character === "<" && (depth > 0 || /\w\s*$/.test(kept)))
            depth++;
        else if (character === ">" && depth > 0)
            depth--;
        else if (depth === 0)
            kept += character;
    }
    return kept;
}

/**
 * The name in a query, and what qualifies it:
 *
 *     auto area = grid->area(unit);        ->  grid, area
 *     int geo::Grid<int>::area() const     ->  geo, Grid, area
 *     Grid::operator ()                    ->  Grid, operator()
 *     rectangle area                       ->  rectangle, area, and it isn't code
 *
 * @param {string} query
 * @returns {{qualifiers: string[], name: string, isCode: boolean}}
 */
function pastedName(query) {
    const operator = query.match(/\boperator\s*(\(\)|[^\w\s(]+)/);
    let code = demangle(query.replace(/^[`'"‘]|[`'"’]$/g, "")).replace(/(?<=\w)@.*|\[abi:\w+\]/g, "");
    if (operator)
        code = `${query.slice(0, operator.index)}operator`;

    const isCall = /\w\s*[(<]/.test(code);
    code = dropTemplateArguments(code).replace(/(?<=\w)\s*[({[;].*/, "").replace(/^.*=\s*(?=\w)/, "");
    code = code.replace(DECLARATION_WORDS, "").replace(/[\s*&]+$/, "");
    if (isCall)
        code = code.replace(/^.*[\s*&](?=[\w:~])/, "");

    const qualifiers = code.split(/\s*(?:::|\.|->)\s*|\s+/);
    const name = (qualifiers.pop() ?? "") + (operator?.[1] ?? "");
    const isCode = isCall || operator !== null || /::|\w(?:\.|->)[a-z_]/i.test(code);
    return { qualifiers: qualifiers.filter(Boolean), name, isCode };
}
