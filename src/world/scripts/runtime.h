/* What the scripts of people, cars and lights share as they run: their chance, their tallies, the
 * limit on a frame's work, and what is said about a mistake.
 *
 *     Machine machine = script_machine(world, section);
 *     machine.context = ..., machine.sense = ...;
 *     for (each actor) {
 *         if (!script_run(world, section, &machine, state, id, &action, error)) ...
 *     }
 */
#ifndef WORLD_SCRIPTS_RUNTIME_H
#define WORLD_SCRIPTS_RUNTIME_H

#include "language/machine.h"
#include "world/world.h"

/* All scripts together may take so many steps in a frame, and so many more for each actor. A sense
 * that takes long adds to World.script_steps. */
enum { FRAME_MAX_STEPS = 10000000, STEPS_PER_ACTOR = 100 };

/* For this frame, and a section that has a program. The callbacks are left to the caller. */
Machine script_machine(World *world, const Section *section);

/* As machine_run, but an error names the actor and the frame too. */
bool script_run(World *world, const Section *section, const Machine *machine, int64_t *state,
                int id, ScriptAction *action, Error *error);

/* For an action that is refused: adds its line, the actor and the frame to the error. Returns
 * false. */
bool script_refuse(const World *world, const Section *section, const int64_t *state, int id,
                   Error *error);

/* Carries out an effect whose id is one of the slots in look.h. */
bool look_change(int32_t shown[SHOWN_SLOTS], const ScriptAction *effect, Error *error);

extern const Dialect car_dialect;
extern const Dialect light_dialect;

/* Before anyone has moved: each car with a script says how fast it wants to go. */
bool car_scripts_step(World *world, Error *error);

/* After the vehicles have moved, when the built-in policies decide too. A junction's script runs in
 * each frame of a green, and rests from one green to the next. */
bool light_scripts_step(World *world, Error *error);

#endif
