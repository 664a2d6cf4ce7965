# make validate-maps MAPS=FOLDER  routes and traffic on the .osm files in that folder

TOOLS += $(BUILD)/tools/validate_maps/validate
$(BUILD)/tools/validate_maps/validate: \
	$(call objects,tools/validate_maps/atlas.c tests/support/laws.c tests/support/street_laws.c)

.PHONY: validate-maps
validate-maps: $(BUILD)/tools/validate_maps/validate
	@$< village $(if $(MAPS),$(wildcard $(MAPS)/*.osm))
