CLBOOK := clbook
OPENCL_LIBS := -lOpenCL
# Where this machine keeps clbook, its compiler and OpenCL.
-include config.mk

# -g lets clbook and gdb name your lines.
CFLAGS := -std=c11 -O1 -g -Wall -Wextra
CPPFLAGS := -D_POSIX_C_SOURCE=200809L -DCL_TARGET_OPENCL_VERSION=120 $(OPENCL_CFLAGS)
LDLIBS := $(OPENCL_LIBS) -lm

program: $(wildcard *.c *.h)
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.c,$^) $(LDLIBS)

.PHONY: check view debug profile clean
check debug profile: program
	$(CLBOOK) $@ -- ./program $(ARGS)

view: program
	$(CLBOOK) check --view -- ./program $(ARGS)

clean:
	rm -f program clbook-profile.html clbook-profile.json clbook-view.html
