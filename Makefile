# The front door. Each part of the project has its own file in mk/.
MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:

FIRST := $(wildcard mk/handout.mk) mk/base.mk
include $(FIRST)
include $(filter-out $(FIRST) mk/setup.mk,$(sort $(wildcard mk/*.mk)))
