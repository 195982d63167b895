# clbook, and the helper programs that it starts.
CLBOOK := $(BUILD)/bin/clbook
JUDGE_FOLDERS := common common/device checker checker/advice \
                 $(addprefix grader/,protocol course sandbox sandbox/shared doctor judge judge/* report tutor)
JUDGE_OBJECTS := $(call objects,$(filter-out grader/tutor/profile_%,$(wildcard $(JUDGE_FOLDERS:%=%/*.c))))
JUDGE_LIBS = $(GLIB_LIBS) $(JANSSON_LIBS) $(CHECK_LIBS) -ldl -lm

# Suites are loaded at run time and call back into the judge, hence -rdynamic.
$(CLBOOK): $(JUDGE_OBJECTS) $(call objects,$(wildcard grader/cli/*.c grader/command/*.c))
	$(call link,-rdynamic $(JUDGE_LIBS))

# `tools` is what grading any exercise needs. Other parts add their helper programs to it.
.PHONY: tools grader
tools: $(CLBOOK)
grader: tools suites
all: grader
