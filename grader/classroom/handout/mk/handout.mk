# A hand-out's Makefile reads this first. It refuses the rest of the course's goals before the set-up
# can install anything for them.
OTHER_GOAL := $(firstword $(filter-out $(file <mk/goals.txt) suites %/clbook %/probe,$(MAKECMDGOALS)))
$(if $(OTHER_GOAL),$(error `make $(OTHER_GOAL)` is not part of this hand-out. `make help` lists what is))
