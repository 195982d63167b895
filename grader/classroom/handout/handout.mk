# A hand-out's Makefile starts with this. It refuses the rest of the course's goals before the set-up
# can install anything for them.
OFFERED_GOALS := all check clean debug doctor example examples help hint profile progress reset run setup submit watch
OTHER_GOAL := $(firstword $(filter-out $(OFFERED_GOALS) suites %/clbook %/probe,$(MAKECMDGOALS)))
$(if $(OTHER_GOAL),$(error `make $(OTHER_GOAL)` is not part of this hand-out. `make help` lists what is))
ifeq ($(wildcard mk/video.mk),)
override NEEDS.chapter :=
endif

