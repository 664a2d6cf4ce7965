# make validate-people  the crowd model against Weidmann, door flows and the RiMEA tests

TOOLS += $(BUILD)/tools/validate_people/validate
$(BUILD)/tools/validate_people/validate: \
	$(call objects,$(addprefix tools/validate_people/,trial.c flows.c rimea.c shapes.c stairs.c))

.PHONY: validate-people
validate-people: $(BUILD)/tools/validate_people/validate
	@$<
