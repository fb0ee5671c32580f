# The simulator is one object in its archive, and shows only its entry points, so that none of its
# names can clash with a student's.
SIM_SOURCES := $(filter-out common/sim/bench/%,$(wildcard common/sim/*/*.c))
$(eval $(call library,sim,common/sim/whole))

define sim_object
$1/common/sim/whole.o: $(call objects,$1,$(SIM_SOURCES))
	$$(Q)$$(LD) -r $$^ -o $$@.part
	$$(Q)objcopy --wildcard --keep-global-symbol='sim_*' --keep-global-symbol='wb_device_*' \
	    --keep-global-symbol='__wrap_*' $$@.part
	$$(Q)mv -f $$@.part $$@
endef
$(eval $(call sim_object,$(BUILT)))
$(eval $(call sim_object,$(SANITIZED)))

# The runtime layer is built against the headers of the toolkit that builds the student's program.
$(BUILT)/common/sim/runtime/%.o $(SANITIZED)/common/sim/runtime/%.o: \
    PART_FLAGS = -isystem "$(CUDA_INCLUDE)"

# Results must not depend on whether the host CPU fuses a multiply and an add.
$(BUILT)/common/sim/execute/%.o $(SANITIZED)/common/sim/execute/%.o: \
    PART_FLAGS = -ffp-contract=off $(if $(filter scalar%,$(@F)),-frounding-math) $(SIM_SPEED)
$(BUILT)/common/sim/check/%.o $(BUILT)/common/sim/memory/%.o: PART_FLAGS = $(SIM_SPEED)
SIM_SPEED = $(if $(filter $(SANITIZED)/%,$@)$(filter debug,$(BUILD)),,-O3 -fno-trapping-math)
