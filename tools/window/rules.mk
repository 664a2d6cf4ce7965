# make bench-window  how long the window's pictures and its rewind take; MAP=FILE for a street map

TOOLS += $(BUILD)/tools/window/bench

.PHONY: bench-window
bench-window: $(BUILD)/tools/window/bench
	@$< $(MAP)
