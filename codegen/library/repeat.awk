# Expands a .java.in file. The lines between "// repeat for int long" and "// end" are printed once
# for each type, with $type replaced by it, $Box by the class that has its static functions, and
# $word by what the JVM's messages call its arrays.

function box(type) {
    if (type == "int") return "Integer"
    if (type == "char") return "Character"
    if (type == "Object") return "Objects"
    return toupper(substr(type, 1, 1)) substr(type, 2)
}

$1 == "//" && $2 == "repeat" { count = split($0, types); body = ""; next }

$1 == "//" && $2 == "end" {
    for (i = 4; i <= count; i++) {
        text = body
        gsub(/\$type/, types[i], text)
        gsub(/\$Box/, box(types[i]), text)
        gsub(/\$word/, types[i] == "Object" ? "object array" : types[i], text)
        printf "%s", text
    }
    count = 0
    next
}

count { body = body $0 "\n"; next }

{ print }
