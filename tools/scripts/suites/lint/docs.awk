# Reads what docs.sh lists: the project's files and tests, then each page as cmark-gfm's XML.

function complain(place, message) {
    print place ": " message
    failed = 1
}

function attribute(name) {
    return match($0, " " name "=\"[^\"]*") ? substr($0, RSTART + length(name) + 3, RLENGTH - length(name) - 3) : ""
}

function content(    text) {
    text = $0
    sub(/^ *<[^>]*>/, "", text)
    sub(/<\/[a-z_]*>$/, "", text)
    return text
}

# As GitHub names a heading. A repeated one gets -1, -2 and so on.
function add_anchor(title,    repeats) {
    gsub(/&[a-z]+;|[!-,.\/:-@\[-^`{-~]/, "", title)
    gsub(/ /, "-", title)
    title = page "#" tolower(title)
    repeats = uses[title]++
    target[repeats ? title "-" repeats : title]
}

function resolved(link,    path) {
    if (link ~ /^#/)
        return page link
    path = "/" page
    sub(/[^\/]*$/, "", path)
    path = path link
    while (sub(/\/[^\/.][^\/]*\/\.\.\//, "/", path) || sub(/\/\.\//, "/", path))
        continue
    sub(/\/$/, "", path)
    return substr(path, 2)
}

# Whether a file, a folder or a test has a name that ends so. * and CAPITALS stand for any name.
function exists(name,    each) {
    sub(/\/$/, "", name)
    gsub(/\./, "[.]", name)
    gsub(/\*+|[A-Z][A-Z][A-Z]+/, ".*", name)
    for (each in target)
        if (each ~ "(^|/)" name "$")
            return 1
    return 0
}

# Ours are the words that start in a top folder or a suite of tests, and paths to source files.
function check_names(text,    words, i, first) {
    for (i = split(text, words, /[^A-Za-z0-9_.*\/~${}-]+/); i > 0; i--) {
        sub(/\.+$/, "", words[i])
        first = words[i]
        if (!sub(/\/.*/, "", first) || words[i] ~ /[${}]|^build\/|\/(dist|node_modules)(\/|$)/)
            continue
        if ((first in ours || words[i] ~ /^[a-z].*\.(c|h|inl|sh)$/) && !exists(words[i]))
            complain(page ":" line, "there is no " words[i])
    }
}

/^(file|test) / {
    name = substr($0, 6)
    do target[top = name]; while (sub(/\/[^\/]*$/, "", name))
    ours[top]
}
/^chosen / { chosen[$2] }
/^page / { page = $2 }
/^ *<[a-z_]* sourcepos=/ { line = attribute("sourcepos") + 0 }

/^ *<heading / { in_heading = 1; title = "" }
/^ *<(text|code) / && in_heading { title = title content() }
/^ *<\/heading>/ { in_heading = 0; add_anchor(title) }

!(page in chosen) { next }
/^ *<softbreak/ { complain(page ":" line, "keep each paragraph on one line") }
/^ *<(link|image) / && attribute("destination") !~ /^[a-z]+:/ {
    links[page ":" line ": " attribute("destination")] = resolved(attribute("destination"))
}

# The changelog names what is gone, too.
page ~ /changelog/ { next }
/^ *<code_block .*info="sh"/ { in_commands = 1 }
/^ *<code / || in_commands { check_names(content()) }
/<\/code_block>/ { in_commands = 0 }

END {
    for (link in links)
        if (!(links[link] in target))
            complain(link, "leads nowhere")
    exit failed
}
