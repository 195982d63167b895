#!/bin/sh
# typing.sh 'LINE; LINE...' COMMAND...: types lines into the gdb that a command opens, and shows the
# session as a terminal would, less gdb's remarks on threads.
lines=$1
shift
{
    echo 'set prompt'
    echo "$lines" | tr ';' '\n' | sed 's/^ *//; s/.*/echo (gdb) &\\n\n&/'
} | "$@" 2>&1 | sed 's/^(gdb) (gdb)/(gdb)/; /libthread_db/d; /^Reading symbols/d'
