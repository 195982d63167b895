# `clbook check -- PROGRAM`: its part of clbook, and the driver that the program loads.
CHECK_LIBRARY := $(LIBEXEC)/clbook-check.so
CHECK_SOURCES := $(wildcard checker/program/library/*.c)
JOURNAL_OBJECTS := $(call objects,checker/program/journal.c)

$(CLBOOK): $(JOURNAL_OBJECTS) \
           $(call objects,$(wildcard checker/program/report/*.c) checker/source/lines.c checker/source/origin.c checker/source/kernel_files.c)
$(CLBOOK): JUDGE_LIBS += $(DW_LIBS)
$(call objects,checker/source/lines.c): PART_CFLAGS += $(DW_CFLAGS)

$(call objects,$(CHECK_SOURCES)) $(CHECK_SOURCES:%=tidy/%): $(OPENCL_FUNCTIONS)
$(call objects,$(CHECK_SOURCES)): PART_CFLAGS += $(OPENCL_CFLAGS) -I$(BUILD)

# It stays when a loader closes it, since its handlers and threads do.
$(CHECK_LIBRARY): checker/program/library/exports.map $(JOURNAL_OBJECTS) $(EVIDENCE_OBJECTS) \
                  $(filter $(BUILD)/obj/checker/api/%,$(RUNNER_OBJECTS)) \
                  $(call objects,$(CHECK_SOURCES) checker/source/stack.c checker/source/python.c \
                      $(addprefix checker/advice/,root_cause.c cl_errors.c) \
                      $(addprefix common/,finding.c text.c opencl/device_list.c))
	$(call link,-shared -Wl$(COMMA)-Bsymbolic$(COMMA)-z$(COMMA)nodelete$(COMMA)--version-script=$< \
	    $(GLIB_LIBS) $(JANSSON_LIBS) -pthread -ldl -lrt -lm)
tools: $(CHECK_LIBRARY)
