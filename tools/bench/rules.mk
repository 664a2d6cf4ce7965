# make bench-world, make bench-dice  the parts of `make bench`
# make bench-world ONLY=traffic      some of its rows, without SUMO: memory, painting, drills, traffic,
#                                    city or people
# make bench-maps MAPS=FOLDER        another part; it also opens the .osm files in that folder
# make bench-growth                  another: jobs at their usual size, and at ten times that

TOOLS += $(BUILD)/tools/bench/world $(BUILD)/tools/bench/dice $(BUILD)/tools/bench/maps
TOOLS += $(BUILD)/tools/bench/map_trips
$(addprefix $(BUILD)/tools/bench/,world maps map_trips): $(call objects,tools/bench/plain.c)
TOOLS += $(BUILD)/tools/bench/growth
$(BUILD)/tools/bench/growth: $(call objects,tools/bench/plain.c)

.PHONY: bench-growth bench-world bench-dice bench-maps
bench-world: $(BUILD)/tools/bench/world
	@$< $(if $(ONLY),"" "" $(ONLY),"$$(tools/bench/sumo.sh)" "$$(tools/bench/sumo.sh trips)")

bench-growth: $(BUILD)/gridtown $(BUILD)/tools/bench/growth
	@tools/bench/growth.sh $<
	@$(BUILD)/tools/bench/growth

bench-dice: $(BUILD)/tools/bench/dice
	@$<

bench-maps: $(BUILD)/tools/bench/maps $(BUILD)/tools/bench/map_trips
	@$< $(<D) $(if $(MAPS),$(wildcard $(MAPS)/*.osm))
	@tools/bench/sumo_map.sh $(<D)/map_trips $(<D)/800-crossings.osm \
		$(if $(MAPS),$(wildcard $(MAPS)/*.osm))

# make bench-rpsls   the bots' speed
# make bench-window  how long the window's pictures and its rewind take; MAP=FILE for a street map
TOOLS += $(BUILD)/tools/bench/rpsls $(BUILD)/tools/bench/window

.PHONY: bench-rpsls bench-window
bench-rpsls: $(BUILD)/tools/bench/rpsls
	@$<

bench-window: $(BUILD)/tools/bench/window
	@$< $(MAP)

# make bench-release  traffic and followers beside 1.0.0, which it builds from the git history
RELEASE ?= 78f0e47
OLD_PROGRAM = $(BUILD)/release-$(RELEASE)/build/gridtown

.PHONY: bench-release
bench-release: $(BUILD)/gridtown $(OLD_PROGRAM)
	@tools/bench/release.sh $(OLD_PROGRAM) $<
	@echo "the old program:"
	@ROUNDS=1 tools/bench/growth.sh $(OLD_PROGRAM) follow

$(OLD_PROGRAM):
	@mkdir -p $(BUILD)
	@git archive --prefix=release-$(RELEASE)/ -o $(BUILD)/release.tar $(RELEASE)
	@tar -x -C $(BUILD) -f $(BUILD)/release.tar
	@$(MAKE) -C $(BUILD)/release-$(RELEASE) BUILD=build >/dev/null
