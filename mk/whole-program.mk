# `clbook check -- PROGRAM`: its part of clbook, and the driver that the program loads.
JOURNAL_OBJECTS := $(call objects,checker/program/journal.c)

$(CLBOOK): $(JOURNAL_OBJECTS) \
           $(call objects,$(wildcard checker/program/report/*.c) checker/source/lines.c checker/source/origin.c)
$(CLBOOK): JUDGE_LIBS += $(DW_LIBS)
$(call objects,checker/source/lines.c): PART_CFLAGS += $(DW_CFLAGS)
