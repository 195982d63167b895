# Turns OpenCL's own preprocessed headers into OPENCL_FUNCTIONS(F, x), so that no list is kept by
# hand. For each function in the dispatch table, that macro gives one of:
#
#   F(x, type, name, (parameters), (arguments), gives, CALL, bytes copied from the host)
#   F(x, type, name, (parameters), (arguments), gives, ENQUEUE, .kernel = kernel, .size = size...)
#
# `gives` says where its error code goes: GIVES_STATUS, GIVES_ERRCODE_RET or GIVES_NO_CODE.
BEGIN { RS = ";"; print "#define OPENCL_FUNCTIONS(F, x) \\" }
END { print "" }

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
    arguments = members = ""
    for (i = 1; i <= count; i++) {
        match(pieces[i], /[A-Za-z_0-9]+ *$/)
        word = substr(pieces[i], RSTART)
        gsub(/ /, "", word)
        if (word != "void")
            arguments = arguments (i > 1 ? ", " : "") word
        if (word ~ /^(command_queue|kernel|size|region|image|src_image|dst_image)$/)
            members = members ", ." word " = " word
    }

    if (arguments ~ /^command_queue, .*event_wait_list, event/)
        kind = "ENQUEUE" members
    else if (arguments ~ /flags, size, host_ptr/)
        kind = "CALL, (flags & CL_MEM_COPY_HOST_PTR) ? size : 0"
    else
        kind = "CALL, 0"
    gives = type ~ /cl_int/ ? "STATUS" : arguments ~ /errcode_ret$/ ? "ERRCODE_RET" : "NO_CODE"
    described[name] = type ", " name ", (" parameters "), (" arguments "), GIVES_" gives ", " kind
    next
}

# A member of the table.
{ sub(/.*[ *]/, "") }
$0 in described { print "F(x," described[$0] ") \\" }
