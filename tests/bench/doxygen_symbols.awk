# Reads Doxygen's XML, which has one element to a line, and prints the public symbols that have a description.

function attribute(name) {
    return match($0, " " name "=\"[^\"]*\"") ? substr($0, RSTART + length(name) + 3, RLENGTH - length(name) - 4) : ""
}

function content(    text) {
    text = $0
    gsub(/^ *<[^>]*>|<[^>]*> *$/, "", text)
    gsub(/&lt;/, "<", text)
    gsub(/&gt;/, ">", text)
    gsub(/&quot;/, "\"", text)
    gsub(/&amp;/, "\\&", text)
    return text
}

function open_symbol(is_public) {
    depth++
    public[depth] = is_public && (depth == 1 || public[depth - 1] || is_listing)
    described[depth] = 0
    name[depth] = qualified[depth] = place[depth] = ""
}

function close_symbol() {
    if (public[depth] && described[depth] && name[depth] !~ /(^|::)@|^$/)
        print (qualified[depth] ? qualified[depth] : name[depth]) "\t" place[depth]
    depth--
}

/<compounddef / {
    is_listing = attribute("kind") ~ /^(file|group|page|dir|example)$/
    open_symbol(!is_listing && attribute("prot") !~ /private|protected/)
}
/<memberdef / { open_symbol(attribute("prot") == "public" && attribute("kind") != "friend") }
/<enumvalue / { open_symbol(1) }
/^ *<(compoundname|name)>/ && depth && !name[depth] { name[depth] = content() }
/^ *<qualifiedname>/ { qualified[depth] = content() }
/<(brief|detailed)description>/ { in_description = 1 }
in_description && /<para>/ { described[depth] = 1 }
/<\/(brief|detailed)description>/ { in_description = 0 }
/^ *<location / { place[depth] = attribute("file") "\t" attribute("line") }
/<\/enumvalue>/ { enumerators[++enumerator_count] = described[depth] && public[depth] ? name[depth] : ""; depth-- }
/<\/memberdef>/ {
    # An enumerator has neither a scope nor a place of its own in the XML.
    scope = qualified[depth]
    if (!sub(/::[^:]*$/, "::", scope))
        scope = scope ? "" : is_listing ? "" : name[1] "::"
    for (; enumerator_count > 0; enumerator_count--)
        if (enumerators[enumerator_count])
            print scope enumerators[enumerator_count] "\t" place[depth]
    close_symbol()
}
/<\/compounddef>/ { close_symbol() }
