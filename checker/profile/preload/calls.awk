# Turns OpenCL's own preprocessed headers into the list of calls that wrappers.c defines. The trace
# takes its prototypes from the same headers, so no list is kept by hand.
#
#   CALL(type, name, (parameters), (arguments), bytes copied from the host)
#   ENQUEUE(type, name, (parameters), (arguments), the members of an Order)
BEGIN { RS = ";" }

{
    gsub(/[ \t\n]+/, " ")
    gsub(/__attribute__ ?\(\([a-z_]*\)\)/, "")
}

/^ ?extern / && match($0, /cl[A-Z][A-Za-z0-9]* ?\(/) {
    type = substr($0, 1, RSTART - 1)
    sub(/extern/, "", type)
    name = substr($0, RSTART, RLENGTH - 1)
    sub(/ /, "", name)
    parameters = substr($0, RSTART + RLENGTH)
    sub(/\) *$/, "", parameters)

    # A callback's own parameters are no arguments of the call.
    flat = parameters
    gsub(/\) ?\([^)]*\)|\[\]/, "", flat)
    count = split(flat, pieces, ",")
    arguments = order = ""
    for (i = 1; i <= count; i++) {
        match(pieces[i], /[A-Za-z_0-9]+ *$/)
        word = substr(pieces[i], RSTART)
        gsub(/ /, "", word)
        if (word != "void")
            arguments = arguments (i > 1 ? ", " : "") word
        if (word ~ /^(command_queue|kernel|size|region|image|src_image|dst_image)$/)
            order = order ", ." word " = " word
    }

    head = type ", " name ", (" parameters "), (" arguments ")"
    if (arguments ~ /^command_queue, .*event_wait_list, event/)
        print "ENQUEUE(" head order ")"
    else if (arguments ~ /flags, size, host_ptr/)
        print "CALL(" head ", (flags & CL_MEM_COPY_HOST_PTR) ? size : 0)"
    else
        print "CALL(" head ", 0)"
}
