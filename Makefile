# Every user command. Each part keeps its rules in a .mk file of its own, and a rule's `##`
# comment is its line in `make help`.
.DEFAULT_GOAL := help

# In a handout, the starters reach mp/ before any rule looks there.
$(if $(wildcard mp/.starters/.place),$(shell bash mp/.starters/.place >&2))

# A part may use what an earlier one defines. Left alone, the order would follow the user's language.
in_order = $(foreach pattern,$1,$(sort $(wildcard $(pattern))))

include common/setup/setup.mk
include common/build.mk
include $(call in_order,common/wb/*.mk common/sim/*.mk common/ladder/*.mk common/*/bench/*.mk)
include $(call in_order,datasets/*.mk mp/*.mk grader/*.mk handin/*.mk)
include $(call in_order,common/inspect.mk grader/*/*.mk handin/*/*.mk)
include $(call in_order,common/tests/*.mk)

# Otherwise an exercise that has not been released yet would get only "No rule to make target".
ABSENT := $(filter-out $(MP_NAMES),$(filter $(patsubst %,mp%,1 2 3 4 5 6 7 8 9 10 11 12),$(MAKECMDGOALS)))
$(if $(ABSENT),$(error There is no mp/$(firstword $(ABSENT)).cu or .c here; mp/ has $(sort $(MP_NAMES))))

.PHONY: help clean

help: ## List these commands
	@echo '  make NAME          Build ./NAME from its source in mp/:' $(shell printf '%s\n' $(MP_NAMES) | sort -V)
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1 \2/p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
	    while read -r goal words; do printf '  make %-13s %s\n' "$$goal" "$$words"; done

clean: ## Remove what was built; data/ and hand-in archives stay
	rm -rf build
	rm -f $(PROGRAMS) gmon.out
