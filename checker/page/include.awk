# Replaces each line `/* include PATH */` of a page's template with that file.
/^\/\* include [^ ]+ \*\/$/ {
    while ((status = getline line < $3) > 0)
        print line
    if (status < 0) {
        print FILENAME ": cannot read " $3 > "/dev/stderr"
        exit 1
    }
    next
}
{ print }
