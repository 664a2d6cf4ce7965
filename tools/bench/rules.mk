# make bench-world, make bench-dice  the parts of `make bench`

TOOLS += $(BUILD)/tools/bench/world $(BUILD)/tools/bench/dice
$(BUILD)/tools/bench/world: $(call objects,tools/bench/plain.c)

.PHONY: bench-world bench-dice
bench-world: $(BUILD)/tools/bench/world
	@$< "$$(tools/bench/sumo.sh)" "$$(tools/bench/sumo.sh trips)"

bench-dice: $(BUILD)/tools/bench/dice
	@$<
