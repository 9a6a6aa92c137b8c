# Compares api.json with $theirs, the lines that doxygen_symbols.awk printed, and writes the report for $library.

# A name with no template arguments or spaces, which the two programs spell differently.
def plain:
    (index("operator") // length) as $at
    | (.[:$at] | until(test("<[^<>]*>") | not; gsub("<[^<>]*>"; ""))) + .[$at:]
    | gsub(" "; "");

# A caller names an enumerator of a scoped enum with the enum, and a friend without its class. Doxygen does neither.
def names($by_id):
    .qualified_name,
    ($by_id[.parent // ""] // empty | .qualified_name) as $parent
    | (if .kind == "enumerator" then ($parent | sub("[^:]*$"; "")) else $parent + "::" end) + .name;

def tally: reduce .[] as $name ({}; .[$name] += 1);

(.symbols | map(select(.signature))) as $symbols
| ($symbols | map({key: .id, value: .}) | from_entries) as $by_id
| ($symbols | map([.qualified_name, names($by_id)] | unique[] | plain) | tally) as $ours
| [$theirs | split("\n")[] | split("\t") | select(length == 3) | {name: (.[0] | plain), place: "\(.[1]):\(.[2])"}
   | select("\(.name) \(.place)" | test("(^|::|/| )(detail|internal)(::|/| )") | not)] as $wanted
| ($symbols | map("\(.name | plain) \(.file | sub(".*/"; "")):\(.line)") | tally) as $places
| [$wanted | group_by(.name)[] | .[($ours[.[0].name] // 0):][]
   | select($places["\(.name | sub(".*::"; "")) \(.place | sub(".*/"; ""))"] | not)] as $missing
| ($wanted | length) as $total
| ($total - ($missing | length)) as $found
| "\($library): \($found) of \($total) (\(1000 * $found / $total | floor / 10)%)\(if 100 * $found < 99 * $total then ", under 99%" else "" end)",
  ($missing[] | "    \(.name)  \(.place)")
