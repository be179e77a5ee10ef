# Expands a .java.in file into the folder that the variable `folder` names. The lines between
# "// repeat for int long" and "// end" are printed once for each type, with $type replaced by it,
# $Type by the same with a capital, $Box by the class that has its static functions, $size by its
# bytes, $bits by the integer type of that size, $word by what the JVM's messages
# call its arrays, and $text by the further interfaces that a buffer of it has. Among them,
# "// include Moves.txt" stands for the lines of that file. The text goes to a file named like the
# template, until a line such as "// file $TypeBuffer.java" names another.

function capital(type) {
    return toupper(substr(type, 1, 1)) substr(type, 2)
}

function box(type) {
    if (type == "int") return "Integer"
    if (type == "char") return "Character"
    if (type == "Object") return "Objects"
    return capital(type)
}

function size(type) {
    return type ~ /^b/ ? 1 : type ~ /char|short/ ? 2 : type ~ /int|float/ ? 4 : 8
}

function emit(line,    words) {
    if (split(line, words) == 3 && words[1] == "//" && words[2] == "file") file = words[3]
    else print line >(folder "/" file)
}

FNR == 1 { file = FILENAME; sub(/.*\//, "", file); sub(/\.in$/, "", file) }

$1 == "//" && $2 == "repeat" { count = split($0, types); lines = 0; next }

$1 == "//" && $2 == "end" {
    for (i = 4; i <= count; i++) {
        type = types[i]
        for (k = 1; k <= lines; k++) {
            text = body[k]
            gsub(/\$type/, type, text)
            gsub(/\$Type/, capital(type), text)
            gsub(/\$Box/, box(type), text)
            gsub(/\$bits/, type == "float" ? "int" : type == "double" ? "long" : type, text)
            gsub(/\$size/, size(type), text)
            gsub(/\$text/, type == "char" ? ", CharSequence, Appendable, Readable" : "", text)
            gsub(/\$word/, type == "Object" ? "object array" : type, text)
            emit(text)
        }
    }
    count = 0
    next
}

count && $1 == "//" && $2 == "include" {
    path = FILENAME
    sub(/[^\/]*$/, $3, path)
    while ((getline text <path) > 0) body[++lines] = text
    close(path)
    next
}

count { body[++lines] = $0; next }

{ emit($0) }
