/* build, demolish and reward: the moves of the game in mayor/. */
#include "world/mayor/mayor.h"

static bool check_is_game(const Scenario *scenario, const Command *command, Error *error) {
    return scenario_find_section(scenario, SECTION_MAYOR, NULL) ||
           FAIL(error, "%s is a move in a game, and there is no [mayor] section",
                command->kind->verb);
}

static bool give_order(World *world, const Command *command, Error *error) {
    Order order = order_from_command(command, &world->mayor->plan);
    return mayor_build(world, &order, error);
}

static bool take_reward(World *world, const Command *command, Error *error) {
    Reward reward = 0;
    while (reward < REWARDS && !text_same(command->value, reward_words[reward])) {
        reward++;
    }
    return mayor_take_reward(world, reward, error);
}

// clang-format off
const CommandKind build_command = {
    "build", "fpm",
    N_("build takes road, priority, lights, roundabout or line, a cell, and steps of e, s, w and "
       "n, like build road 12,7 eess"),
    order_check_form, check_is_game, NULL, give_order, CHALLENGE_REFUSES, KEPT_NEVER};
const CommandKind demolish_command = {
    "demolish", "pm", N_("demolish takes a cell, and steps of e, s, w and n, like demolish 12,7 ee"),
    order_check_form, check_is_game, NULL, give_order, CHALLENGE_REFUSES, KEPT_NEVER};
const CommandKind reward_command = {
    "reward", "w", N_("reward takes one of the week's two, like reward money"),
    NULL, check_is_game, NULL, take_reward, CHALLENGE_REFUSES, KEPT_NEVER};
// clang-format on
