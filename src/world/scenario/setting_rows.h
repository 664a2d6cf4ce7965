/* Every setting of a .town file. section.h and settings.c include this list with their own meanings
 * of SETTING, to make the enum SettingId, the fields of Section and the table `settings`.
 *
 *     SETTING(id, key, sections that have it, type, field, default, help, other fields of Setting)
 *
 * Help is marked for translation where it may be shown: in an empty field, or in an error. */
// clang-format off
SETTING(SETTING_TITLE, "title", WORLD, TYPE_TEXT, title,
    .help = N_("the name that the window shows"),
    .caption = N_("Title"), .main = true)
SETTING(SETTING_ABOUT, "about", WORLD, TYPE_TEXT, about,
    .help = N_("what to watch and try"),
    .caption = N_("Description"), .main = true)
SETTING(SETTING_WRAP, "wrap", WORLD, TYPE_CHOICE, wrap, "none",
    "which edges are joined", .choice = wrap_word,
    .caption = N_("Joined edges"), .main = true)
SETTING(SETTING_DRIVE_ON, "drive_on", WORLD, TYPE_CHOICE, drive_on, NULL,
    "the side of the road, if not as the two-way streets show", .choice = side_word,
    .caption = N_("Side of the road"))
SETTING(SETTING_SEED, "seed", WORLD, TYPE_SEED, seed, "1",
    .help = "the same seed gives the same run",
    .caption = N_("Seed"), .main = true)
SETTING(SETTING_CELL_METERS, "cell_meters", WORLD, TYPE_DECIMAL, cell_meters, NULL,
    "a cell's side: 7.5 with roads; 0.4 without, or in a drill", .low = 0.001, .high = 1000,
    .caption = N_("Side of a cell"), .unit = UNIT_METERS, .usual = 10)
SETTING(SETTING_FRAME_SECONDS, "frame_seconds", WORLD, TYPE_DECIMAL, frame_seconds, NULL,
    "a frame's time: 1 with roads; 0.3 without, or in a drill", .low = 0.001, .high = 1000,
    .caption = N_("Time of a frame"), .unit = UNIT_SECONDS, .usual = 2)
SETTING(SETTING_START, "start", WORLD, TYPE_LABEL, start,
    .help = N_("the time of day at frame 0, like 7:30"),
    .caption = N_("Time of day at the start"))
SETTING(SETTING_BACKDROP, "backdrop", WORLD, TYPE_TEXT, backdrop,
    .help = N_("a picture beside the file, shown faintly"),
    .caption = N_("Backdrop"))

/* These say how a plan is read. The first three also place a backdrop: see settings.h. */
SETTING(SETTING_PIXELS_PER_CELL, "pixels_per_cell", WORLD, TYPE_DECIMAL, pixels_per_cell, "1",
    "picture: so many of its pixels make a cell", .low = 1, .high = 1000, .needs = NEEDS_PICTURE,
    .caption = N_("Pixels to a cell"))
SETTING(SETTING_TILT, "tilt", WORLD, TYPE_DECIMAL, tilt, "0",
    "picture: the degrees by which it leans clockwise", .low = -180, .high = 180,
    .needs = NEEDS_PICTURE,
    .caption = N_("Tilt"))
SETTING(SETTING_CROP, "crop", WORLD, TYPE_AREA, crop,
    .help = "picture: the pixels to keep, once it is straight", .needs = NEEDS_PICTURE,
    .caption = N_("Crop"))
SETTING(SETTING_WALL_DARKNESS, "wall_darkness", WORLD, TYPE_DECIMAL, wall_darkness, "0.5",
    "picture: wall is darker than this; 1 is black", .high = 1, .needs = NEEDS_PICTURE,
    .caption = N_("Least darkness"))
SETTING(SETTING_WALL_THICKNESS, "wall_thickness", WORLD, TYPE_DECIMAL, wall_thickness, "0",
    "picture: thinner lines drop out, in meters", .high = 2, .needs = NEEDS_PICTURE,
    .caption = N_("Least thickness"))
SETTING(SETTING_WALL_LENGTH, "wall_length", WORLD, TYPE_DECIMAL, wall_length, "0",
    "picture: shorter loose pieces drop out, in meters", .high = 20, .needs = NEEDS_PICTURE,
    .caption = N_("Least length"))
SETTING(SETTING_WALLS_AT, "walls_at", WORLD, TYPE_CELLS, walls_at,
    .help = "picture: close the gaps at these pixels", .needs = NEEDS_PICTURE,
    .caption = N_("Walls"))
SETTING(SETTING_EXIT_COLOR, "exit_color", WORLD, TYPE_CHOICE, exit_color, "green",
    "picture: the color that marks exits", .choice = exit_color_word, .needs = NEEDS_PICTURE,
    .caption = N_("The exits' color"))
SETTING(SETTING_EXITS_AT, "exits_at", WORLD, TYPE_CELLS, exits_at,
    .help = "picture: put exits at these pixels", .needs = NEEDS_PICTURE,
    .caption = N_("Exits"))
SETTING(SETTING_DOORS_AT, "doors_at", WORLD, TYPE_CELLS, doors_at,
    .help = "picture: open doors at these pixels", .needs = NEEDS_PICTURE,
    .caption = N_("Doors"))
SETTING(SETTING_ROOMS, "rooms", WORLD, TYPE_TEXT, rooms,
    .help = "picture: a pixel of each room and its people, like 40,25:30", .needs = NEEDS_PICTURE,
    .caption = N_("Rooms"))
SETTING(SETTING_BOX, "box", WORLD, TYPE_TEXT, box,
    .help = "street map: the part to keep, as SOUTH,WEST,NORTH,EAST",
    .caption = N_("Part of the street map"))
SETTING(SETTING_MAP, "map", WORLD, TYPE_TEXT, map,
    .help = "a .map, .png, .jpg or .osm beside the file, in place of [map]",
    .caption = N_("Floor plan file"))

SETTING(SETTING_KIND, "kind", GENERATE, TYPE_CHOICE, map_kind, "ring",
    "the map to make", .choice = map_kind_word,
    .caption = N_("Kind of map"), .main = true)
SETTING(SETTING_RING_LENGTH, "length", GENERATE, TYPE_INTEGER, ring_length, "100",
    "ring: its cells", .low = 2, .high = MAX_CELLS,
    .caption = N_("Length of the ring"), .unit = UNIT_CELLS, .usual = 1000, .main = true)
SETTING(SETTING_WIDTH, "width", GENERATE, TYPE_INTEGER, width, "48",
    "field: cells across", .low = 1, .high = MAX_CELLS,
    .caption = N_("Width"), .unit = UNIT_CELLS, .usual = 200, .main = true)
SETTING(SETTING_HEIGHT, "height", GENERATE, TYPE_INTEGER, height, "30",
    "field: cells down", .low = 1, .high = MAX_CELLS,
    .caption = N_("Height"), .unit = UNIT_CELLS, .usual = 200, .main = true)
SETTING(SETTING_COLUMNS, "columns", GENERATE, TYPE_INTEGER, columns, "4",
    "grid: crossings across", .low = 1, .high = 10000,
    .caption = N_("Junctions across"), .usual = 20, .main = true)
SETTING(SETTING_ROWS, "rows", GENERATE, TYPE_INTEGER, rows, "3",
    "grid: crossings down", .low = 1, .high = 10000,
    .caption = N_("Junctions down"), .usual = 20, .main = true)
SETTING(SETTING_BLOCK, "block", GENERATE, TYPE_INTEGER, block, "10",
    "grid: lane cells between two crossings", .low = 2, .high = 10000,
    .caption = N_("Length of a block"), .unit = UNIT_CELLS, .usual = 40, .main = true)

SETTING(SETTING_COUNT, "count", ACTORS, TYPE_INTEGER, count, "0",
    "how many there are at the start", .high = MAX_ACTORS,
    .caption = N_("Number"), .usual = 200, .main = true)
SETTING(SETTING_DENSITY, "density", ACTORS, TYPE_DECIMAL, density, NULL,
    "or what share of the lanes or the ground they cover", .high = 1,
    .caption = N_("Density"), .unit = UNIT_SHARE)
SETTING(SETTING_AT, "at", ACTORS | LIGHTS | DETECTOR | EXIT | LABEL | PLACE | MAYOR, TYPE_POINT, at,
    .help = "just the one on this cell",
    .caption = N_("Place"), .main = true)
SETTING(SETTING_ALSO_AT, "also_at", ACTORS, TYPE_CELLS, also_at,
    .help = "and one more on each of these cells",
    .caption = N_("Placed one by one"), .main = true)
SETTING(SETTING_AREA, "area", ACTORS | LIGHTS | EXIT | CHALLENGE | PLACE | ZONE, TYPE_AREA, area,
    .help = "only within this box",
    .caption = N_("Area"), .main = true)
SETTING(SETTING_STREET, "street", PLACE | ZONE, TYPE_TEXT, street,
    .help = N_("on a street map: all streets of this name"),
    .caption = N_("Street"))
SETTING(SETTING_WAY, "way", PLACE | ZONE, TYPE_SEED, way,
    .help = N_("on a street map: the street with this number"), .live = true,
    .caption = N_("Number of the way"))
SETTING(SETTING_INFLOW, "inflow", ACTORS, TYPE_SHARE, inflow, "0",
    N_("newcomers per frame; for vehicles, at each open lane"), .high = 100, .live = true,
    .caption = N_("Newcomers"), .unit = UNIT_PER_FRAME, .usual = 1, .main = true)
SETTING(SETTING_LIMIT, "limit", PEOPLE, TYPE_INTEGER, limit, "20000000",
    N_("no newcomers while there are this many"), .high = MAX_ACTORS, .live = true,
    .needs = NEEDS_INFLOW,
    .caption = N_("No newcomers beyond"), .usual = 1000)
SETTING(SETTING_SPACING, "spacing", VEHICLES, TYPE_CHOICE, spacing, "random",
    "how they start; even is at full speed", .choice = spacing_word, .needs = NEEDS_SCATTERING,
    .caption = N_("Spacing at the start"))

SETTING(SETTING_FROM, "from", TRIPS, TYPE_LABEL, from, "anywhere",
    N_("the place where they set out"), .live = true,
    .caption = N_("From"), .main = true)
SETTING(SETTING_TO, "to", TRIPS, TYPE_LABEL, to, "anywhere",
    N_("the place that they drive to"), .live = true,
    .caption = N_("To"), .main = true)
SETTING(SETTING_RATE, "rate", TRIPS, TYPE_SHARE, rate, "0.1",
    N_("cars that set out per frame"), .high = 1000, .live = true,
    .caption = N_("Cars setting out"), .unit = UNIT_HOURLY, .usual = 0.5, .main = true)
SETTING(SETTING_TRIP_COUNT, "count", TRIPS, TYPE_INTEGER, trip_count, NULL,
    N_("no more trips than this"), .high = MAX_ACTORS, .live = true,
    .caption = N_("Trips at most"), .usual = 500)
SETTING(SETTING_FIRST, "first", TRIPS, TYPE_INTEGER, first, "0",
    N_("the frame from which they set out"), .high = MAX_FRAME, .live = true,
    .caption = N_("First start"), .moment = true, .unit = UNIT_FRAMES, .usual = 3600)
SETTING(SETTING_LAST, "last", TRIPS, TYPE_INTEGER, last, NULL,
    N_("the last frame in which they set out"), .high = MAX_FRAME, .live = true,
    .caption = N_("Last start"), .moment = true, .unit = UNIT_FRAMES, .usual = 3600)
SETTING(SETTING_HEAD_START, "head_start", TRIPS, TYPE_INTEGER, head_start, "0",
    N_("the trips of so many frames set out at once at first"), .high = 3600,
    .caption = N_("Head start"), .unit = UNIT_FRAMES, .usual = 300)
SETTING(SETTING_HALT, "halt", TRIPS, TYPE_INTEGER, halt, "0",
    N_("frames that they stand in the lane at their goal"), .high = MAX_WAIT, .live = true,
    .caption = N_("Halt at the goal"), .unit = UNIT_FRAMES, .usual = 120, .main = true)
SETTING(SETTING_THEN, "then", TRIPS, TYPE_LABEL, then,
    .help = N_("a further place that they drive on to"), .live = true,
    .caption = N_("Then on to"), .main = true)
SETTING(SETTING_ROUTING, "routing", TRIPS, TYPE_CHOICE, routing, "quickest",
    N_("which way they take"), .choice = routing_word, .live = true,
    .caption = N_("Route"), .main = true)

SETTING(SETTING_MAX_SPEED, "max_speed", DRIVERS, TYPE_INTEGER, max_speed, "3",
    N_("cells per frame"), .high = MAX_SPEED, .live = true,
    .caption = N_("Top speed"), .unit = UNIT_DRIVING, .usual = 8, .main = true)
SETTING(SETTING_DAWDLE, "dawdle", DRIVERS, TYPE_SHARE, dawdle, "0.2",
    N_("chance of slowing down at random"), .high = 1, .live = true,
    .caption = N_("Dawdling"), .unit = UNIT_SHARE, .main = true)
SETTING(SETTING_START_DAWDLE, "start_dawdle", DRIVERS, TYPE_SHARE, start_dawdle, NULL,
    N_("the same from standing, if drivers are slow to start"), .high = 1, .live = true,
    .caption = N_("Dawdling from a stop"), .unit = UNIT_SHARE)
SETTING(SETTING_OVERTAKE, "overtake", DRIVERS, TYPE_CHOICE, overtake, "on",
    N_("change to a parallel lane that is faster"), .choice = switch_word, .live = true,
    .needs = NEEDS_SECOND_LANE,
    .caption = N_("Overtaking"))
SETTING(SETTING_TURN, "turn", DRIVERS, TYPE_SHARE, turn, "0.3",
    N_("chance of turning where straight on is possible"), .high = 1, .live = true,
    .needs = NEEDS_JUNCTION,
    .caption = N_("Turning"), .unit = UNIT_SHARE, .main = true)
SETTING(SETTING_TURN_LEFT, "turn_left", DRIVERS, TYPE_SHARE, turn_left, NULL,
    N_("the share of turns that go across the oncoming traffic"), .high = 1, .live = true,
    .needs = NEEDS_JUNCTION,
    .caption = N_("Turns across traffic"), .unit = UNIT_SHARE)
SETTING(SETTING_DETOUR, "detour", DRIVERS, TYPE_CHOICE, detour, "on",
    N_("take another exit when the chosen one stays full"), .choice = switch_word, .live = true,
    .needs = NEEDS_JUNCTION,
    .caption = N_("Detours round jams"))
SETTING(SETTING_LENGTH, "length", BUSES, TYPE_INTEGER, length, "3",
    "cells", .low = 1, .high = MAX_LENGTH,
    .caption = N_("Length of a bus"), .unit = UNIT_CELLS)
SETTING(SETTING_STOPS, "stops", BUSES, TYPE_POINTS, stops,
    .help = "the B cells of their line, in order", .needs = NEEDS_LINE,
    .caption = N_("Stops of the line"), .main = true)
SETTING(SETTING_CAPACITY, "capacity", BUSES, TYPE_INTEGER, capacity, "40",
    N_("passengers in each"), .high = 1000, .live = true, .needs = NEEDS_LINE,
    .caption = N_("Room for passengers"), .usual = 150, .main = true)
SETTING(SETTING_DWELL, "dwell", BUSES, TYPE_INTEGER, dwell, "2",
    N_("frames at every stop"), .high = 1000, .live = true, .needs = NEEDS_LINE,
    .caption = N_("Time at each stop"), .unit = UNIT_FRAMES, .usual = 60)
SETTING(SETTING_BOARDING, "boarding", BUSES, TYPE_INTEGER, boarding, "2",
    N_("frames more for each who gets on or off"), .low = 1, .high = 1000, .live = true,
    .needs = NEEDS_LINE,
    .caption = N_("Time to get on or off"), .unit = UNIT_FRAMES, .usual = 10)
SETTING(SETTING_HOLD, "hold", BUSES, TYPE_INTEGER, hold, "0",
    N_("leave a stop no sooner than this after the bus before"), .high = MAX_WAIT, .live = true,
    .needs = NEEDS_LINE,
    .caption = N_("Gap kept between buses"), .unit = UNIT_FRAMES, .usual = 150, .main = true)

SETTING(SETTING_BEHAVIOR, "behavior", PEOPLE, TYPE_CHOICE, behavior, "wander",
    N_("what they do"), .choice = behavior_word, .live = true,
    .caption = N_("Behavior"), .main = true)
SETTING(SETTING_FOLLOWS, "follows", PEOPLE, TYPE_LABEL, follows,
    .help = "follow: the label of the leaders", .live = true,
    .caption = N_("Whom they follow"), .main = true)
SETTING(SETTING_DIRECTION, "direction", PEOPLE | LIGHTS, TYPE_CHOICE, direction, "east",
    N_("where walkers go, or the green wave"), .choice = direction_word, .live = true,
    .needs = NEEDS_WAVE,
    .caption = N_("Direction"), .main = true)
SETTING(SETTING_SPEED, "speed", PEOPLE, TYPE_SHARE, speed, "1",
    N_("cells per frame"), .high = 1, .live = true, .needs = NEEDS_MOTION,
    .caption = N_("Walking speed"), .unit = UNIT_WALKING, .main = true)
SETTING(SETTING_SPEED_SPREAD, "speed_spread", PEOPLE, TYPE_SHARE, speed_spread, "0",
    N_("each is up to this much slower or faster"), .high = 1, .live = true, .needs = NEEDS_MOTION,
    .caption = N_("Spread of speeds"), .unit = UNIT_WALKING)
SETTING(SETTING_DELAY, "delay", PEOPLE, TYPE_INTEGER, delay, "0",
    N_("frames before they set off"), .high = MAX_WAIT, .live = true, .needs = NEEDS_MOTION,
    .caption = N_("Time to react"), .unit = UNIT_FRAMES, .usual = 200, .main = true)
SETTING(SETTING_DELAY_SPREAD, "delay_spread", PEOPLE, TYPE_INTEGER, delay_spread, "0",
    N_("each waits up to this many frames more"), .high = MAX_WAIT, .live = true,
    .needs = NEEDS_MOTION,
    .caption = N_("Spread of that time"), .unit = UNIT_FRAMES, .usual = 200)
SETTING(SETTING_CROWDING, "crowding", PEOPLE, TYPE_CHOICE, crowding, NULL,
    N_("slow down in a crowd: on for exit, else off"), .choice = switch_word, .live = true,
    .needs = NEEDS_MOTION,
    .caption = N_("Slower in a crowd"))
SETTING(SETTING_EXIT, "exit", PEOPLE, TYPE_LABEL, exit_label,
    .help = "exit: the label of their own exit",
    .caption = N_("Their exit"), .main = true)
SETTING(SETTING_ROOM, "room", PEOPLE, TYPE_POINT, room,
    .help = "start only in the room that holds this cell", .needs = NEEDS_SCATTERING,
    .caption = N_("Room"))
SETTING(SETTING_CONNECTED, "connected", PEOPLE, TYPE_CHOICE, connected, "off",
    "start only where there is a way to an exit", .choice = switch_word, .needs = NEEDS_SCATTERING,
    .caption = N_("Only with a way out"))

SETTING(SETTING_CONTROL, "control", LIGHTS, TYPE_CHOICE, control, "fixed",
    N_("what ends a green"), .choice = light_policy_name, .live = true,
    .caption = N_("Control"), .main = true)
SETTING(SETTING_GREEN, "green", LIGHTS, TYPE_INTEGER, green, "15",
    N_("frames of green for each street"), .low = 1, .high = MAX_WAIT, .live = true,
    .needs = NEEDS_CLOCK,
    .caption = N_("Green time"), .unit = UNIT_FRAMES, .usual = 60, .main = true)
SETTING(SETTING_GREEN_NS, "green_ns", LIGHTS, TYPE_INTEGER, green_ns, NULL,
    N_("frames of green for north and south"), .low = 1, .high = MAX_WAIT, .live = true,
    .needs = NEEDS_CLOCK,
    .caption = N_("Green north and south"), .unit = UNIT_FRAMES, .usual = 60)
SETTING(SETTING_GREEN_EW, "green_ew", LIGHTS, TYPE_INTEGER, green_ew, NULL,
    N_("frames of green for east and west"), .low = 1, .high = MAX_WAIT, .live = true,
    .needs = NEEDS_CLOCK,
    .caption = N_("Green east and west"), .unit = UNIT_FRAMES, .usual = 60)
SETTING(SETTING_GREEN_LEFT, "green_left", LIGHTS, TYPE_INTEGER, green_left, "0",
    N_("frames of green only for turning across the oncoming traffic"), .high = MAX_WAIT,
    .live = true,
    .caption = N_("Green for turning across"), .unit = UNIT_FRAMES, .usual = 30)
SETTING(SETTING_AMBER, "amber", LIGHTS, TYPE_INTEGER, amber, "2",
    N_("frames of amber"), .high = MAX_WAIT, .live = true,
    .caption = N_("Amber time"), .unit = UNIT_FRAMES, .usual = 10)
SETTING(SETTING_ALL_RED, "all_red", LIGHTS, TYPE_INTEGER, all_red, "1",
    N_("frames of red for everyone"), .high = MAX_WAIT, .live = true,
    .caption = N_("Red for everyone"), .unit = UNIT_FRAMES, .usual = 10)
SETTING(SETTING_RED_AMBER, "red_amber", LIGHTS, TYPE_INTEGER, red_amber, "0",
    N_("frames of red with amber before a green"), .high = MAX_WAIT, .live = true,
    .caption = N_("Red with amber"), .unit = UNIT_FRAMES, .usual = 10)
SETTING(SETTING_OFFSET, "offset", LIGHTS, TYPE_INTEGER, offset, "0",
    N_("frames by which the cycle is late"), .low = -MAX_WAIT, .high = MAX_WAIT, .live = true,
    .needs = NEEDS_CLOCK,
    .caption = N_("Offset"), .unit = UNIT_FRAMES, .usual = 120, .main = true)
SETTING(SETTING_WAVE_SPEED, "wave_speed", LIGHTS, TYPE_SHARE, wave_speed, NULL,
    N_("wave: cells per frame, if not the cars' own pace"), .low = 0.1, .high = MAX_SPEED, .live = true,
    .needs = NEEDS_WAVE,
    .caption = N_("Speed of the wave"), .unit = UNIT_DRIVING, .usual = 8, .main = true)
SETTING(SETTING_MIN_GREEN, "min_green", LIGHTS, TYPE_INTEGER, min_green, "1",
    N_("adaptive, pressure: the shortest green"), .low = 1, .high = MAX_WAIT, .live = true,
    .needs = NEEDS_SENSORS,
    .caption = N_("Shortest green"), .unit = UNIT_FRAMES, .usual = 60, .main = true)
SETTING(SETTING_MAX_GREEN, "max_green", LIGHTS, TYPE_INTEGER, max_green, "60",
    N_("adaptive, pressure: the longest green"), .low = 1, .high = MAX_WAIT, .live = true,
    .needs = NEEDS_SENSORS,
    .caption = N_("Longest green"), .unit = UNIT_FRAMES, .usual = 120, .main = true)

SETTING(SETTING_SPEED_LIMIT, "speed_limit", ZONE, TYPE_DECIMAL, speed_limit, NULL,
    N_("in km/h; 0 for none"), .high = 1000, .live = true,
    .caption = N_("Speed limit"), .unit = UNIT_KMH, .usual = 130, .main = true)
SETTING(SETTING_PRIORITY, "priority", ZONE, TYPE_CHOICE, priority, "off",
    N_("its lanes have the right of way"), .choice = switch_word, .live = true,
    .caption = N_("Priority road"), .main = true)
SETTING(SETTING_CLOSED, "closed", ZONE, TYPE_CHOICE, closed, "off",
    N_("no vehicle may drive in"), .choice = switch_word, .live = true,
    .caption = N_("Closed"), .main = true)
SETTING(SETTING_BUSES_ONLY, "buses_only", ZONE, TYPE_CHOICE, buses_only, "off",
    N_("no car may drive in"), .choice = switch_word, .live = true,
    .caption = N_("Buses only"), .main = true)

SETTING(SETTING_SCRIPT, "script", PEOPLE | CARS | TRIPS | LIGHTS, TYPE_LABEL, script,
    .help = N_("the [script] or .script file that decides for them"),
    .caption = N_("Script"))

SETTING(SETTING_TASK, "task", CHALLENGE, TYPE_TEXT, task,
    .help = N_("what the player is to do, in words"),
    .caption = N_("Task"), .main = true)
SETTING(SETTING_FIGURE, "figure", CHALLENGE, TYPE_LABEL, figure,
    .help = N_("the figure of the summary that counts"),
    .caption = N_("Figure that counts"), .main = true)
SETTING(SETTING_CAPTION, "caption", CHALLENGE, TYPE_TEXT, caption,
    .help = N_("what the window calls that figure"),
    .caption = N_("Name of that figure"))
SETTING(SETTING_FRAMES, "frames", CHALLENGE, TYPE_INTEGER, frames, NULL,
    N_("the frame at which the run ends"), .low = 1, .high = 100000,
    .caption = N_("Length of the run"), .moment = true, .unit = UNIT_FRAMES, .usual = 3000, .main = true)
SETTING(SETTING_WARMUP, "warmup", CHALLENGE, TYPE_INTEGER, warmup, "0",
    "the first frames, which do not count", .high = 100000,
    .caption = N_("Warm-up"), .moment = true, .unit = UNIT_FRAMES, .usual = 1000)
SETTING(SETTING_STARS, "stars", CHALLENGE, TYPE_TEXT, stars,
    .help = N_("the scores for one, two and three stars"),
    .caption = N_("Scores for the stars"), .main = true)
SETTING(SETTING_REQUIRE, "require", CHALLENGE, TYPE_TEXT, require,
    .help = N_("no stars without this, like trips >= 100"),
    .caption = N_("Condition for stars"))
SETTING(SETTING_SET, "set", CHALLENGE, TYPE_TEXT, set,
    .help = N_("keys that may be set, like buses.hold=0:60:5"),
    .caption = N_("Settings on offer"), .main = true)
SETTING(SETTING_PAINT, "paint", CHALLENGE, TYPE_TEXT, paint,
    .help = N_("map letters that may be painted"),
    .caption = N_("Letters on offer"), .main = true)
SETTING(SETTING_OVER, "over", CHALLENGE, TYPE_TEXT, over,
    .help = N_("only over these letters"),
    .caption = N_("Only over these letters"))
SETTING(SETTING_CELLS, "cells", CHALLENGE, TYPE_INTEGER, cells, NULL,
    "how many cells may be painted", .low = 1, .high = MAX_PAINTED,
    .caption = N_("Cells to be painted"), .usual = 50, .main = true)
SETTING(SETTING_DRAW, "draw", CHALLENGE, TYPE_TEXT, draw,
    .help = N_("brushes and their budgets, like road:40 lights:2"),
    .caption = N_("Brushes on offer"), .main = true)
SETTING(SETTING_EDIT, "edit", CHALLENGE, TYPE_LABEL, edit,
    .help = N_("the script that the player may rewrite"),
    .caption = N_("Script on offer"))
SETTING(SETTING_HINTS, "hints", CHALLENGE, TYPE_TEXT, hints,
    .help = N_("shown on request, one at a time; put | between them"),
    .caption = N_("Hints"))
SETTING(SETTING_GUIDE, "guide", CHALLENGE, TYPE_TEXT, guide,
    .help = N_("what to do first | after a change | while it runs"),
    .caption = N_("Guide for newcomers"))

SETTING(SETTING_TEXT, "text", LABEL, TYPE_TEXT, text,
    .help = N_("what is written on the map"),
    .caption = N_("Text"), .main = true)

/* The prices and the rewards are in the order of Item and Reward in world/mayor/. */
SETTING(SETTING_WEEK, "week", MAYOR, TYPE_INTEGER, week, "600",
    N_("frames from one income and reward to the next"), .low = 10, .high = MAX_WAIT,
    .caption = N_("Length of a week"), .unit = UNIT_FRAMES, .usual = 1000, .main = true)
SETTING(SETTING_BUDGET, "budget", MAYOR, TYPE_INTEGER, budget, "40",
    N_("money at the start"), .high = 1000000,
    .caption = N_("Money at the start"), .usual = 200, .main = true)
SETTING(SETTING_INCOME, "income", MAYOR, TYPE_INTEGER, income, "15",
    N_("money that each week brings"), .high = 1000000,
    .caption = N_("Weekly income"), .usual = 100, .main = true)
SETTING(SETTING_ROAD_PRICE, "road_price", MAYOR, TYPE_INTEGER, road_price, "1",
    N_("for a road from one tile to the next"), .high = 10000,
    .caption = N_("Price of a road"), .usual = 10)
SETTING(SETTING_BRIDGE_PRICE, "bridge_price", MAYOR, TYPE_INTEGER, bridge_price, "6",
    N_("the same over water"), .high = 10000,
    .caption = N_("Price of a bridge"), .usual = 20)
SETTING(SETTING_LIGHTS_PRICE, "lights_price", MAYOR, TYPE_INTEGER, lights_price, "4",
    N_("for the lights of a junction"), .high = 10000,
    .caption = N_("Price of lights"), .usual = 20)
SETTING(SETTING_ROUNDABOUT_PRICE, "roundabout_price", MAYOR, TYPE_INTEGER, roundabout_price, "8",
    N_("for one roundabout"), .high = 10000,
    .caption = N_("Price of a roundabout"), .usual = 20)
SETTING(SETTING_PRIORITY_PRICE, "priority_price", MAYOR, TYPE_INTEGER, priority_price, "2",
    N_("more for a priority road, from one tile to the next"), .high = 10000,
    .caption = N_("Price of priority"), .usual = 10)
SETTING(SETTING_LINE_PRICE, "line_price", MAYOR, TYPE_INTEGER, line_price, "20",
    N_("for a bus line with its stops and buses"), .high = 10000,
    .caption = N_("Price of a bus line"), .usual = 100)
SETTING(SETTING_REWARD_MONEY, "reward_money", MAYOR, TYPE_INTEGER, reward_money, "12",
    N_("as a reward; 0 if it is never offered"), .high = 10000,
    .caption = N_("Reward: money"), .usual = 100)
SETTING(SETTING_REWARD_BRIDGES, "reward_bridges", MAYOR, TYPE_INTEGER, reward_bridges, "2",
    N_("as a reward; 0 if it is never offered"), .high = 100,
    .caption = N_("Reward: bridges"), .usual = 10)
SETTING(SETTING_REWARD_LIGHTS, "reward_lights", MAYOR, TYPE_INTEGER, reward_lights, "4",
    N_("as a reward; 0 if it is never offered"), .high = 100,
    .caption = N_("Reward: lights"), .usual = 10)
SETTING(SETTING_REWARD_ROUNDABOUTS, "reward_roundabouts", MAYOR, TYPE_INTEGER, reward_roundabouts, "2",
    N_("as a reward; 0 if it is never offered"), .high = 100,
    .caption = N_("Reward: roundabouts"), .usual = 10)
SETTING(SETTING_REWARD_LINES, "reward_lines", MAYOR, TYPE_INTEGER, reward_lines, "1",
    N_("as a reward; 0 if it is never offered"), .high = 100,
    .caption = N_("Reward: bus lines"), .usual = 10)
SETTING(SETTING_REWARD_PATIENCE, "reward_patience", MAYOR, TYPE_INTEGER, reward_patience, "30",
    N_("as a reward; 0 if it is never offered"), .high = MAX_WAIT,
    .caption = N_("Reward: patience"), .unit = UNIT_FRAMES, .usual = 100)
SETTING(SETTING_REACH, "reach", MAYOR, TYPE_INTEGER, town_reach, "5",
    N_("tiles from the middle to where buildings appear; one more each week"), .low = 3, .high = 1000,
    .caption = N_("Size of the town at first"), .usual = 20)
SETTING(SETTING_WORKPLACES, "workplaces", MAYOR, TYPE_INTEGER, workplaces, "8",
    N_("no more workplaces than this"), .low = 1, .high = 8,
    .caption = N_("Workplaces at most"))
SETTING(SETTING_WORKPLACE_EVERY, "workplace_every", MAYOR, TYPE_INTEGER, workplace_every, "630",
    N_("frames from one new workplace to the next"), .low = 1, .high = MAX_WAIT,
    .caption = N_("A new workplace every"), .unit = UNIT_FRAMES, .usual = 1000)
SETTING(SETTING_HOUSE_EVERY, "house_every", MAYOR, TYPE_INTEGER, house_every, "150",
    N_("frames from one new house to the next"), .low = 1, .high = MAX_WAIT,
    .caption = N_("A new house every"), .unit = UNIT_FRAMES, .usual = 300, .main = true)
SETTING(SETTING_COMMUTE, "commute", MAYOR, TYPE_INTEGER, commute, "6",
    N_("the fewest tiles between a house and its workplace"), .low = 3, .high = 1000,
    .caption = N_("Shortest way to work"), .usual = 20)
SETTING(SETTING_HOUSE_RATE, "rate", MAYOR, TYPE_SHARE, house_rate, "0.01",
    N_("the chance that someone leaves a house in a frame, at first"), .high = 1, .live = true,
    .caption = N_("Trips from each house"), .unit = UNIT_HOURLY, .usual = 0.1, .main = true)
SETTING(SETTING_LEAST_RATE, "least_rate", MAYOR, TYPE_SHARE, least_rate, "0.12",
    N_("that chance for all houses together, while the town is small"), .high = 1,
    .caption = N_("Trips of a small town"), .unit = UNIT_HOURLY, .usual = 0.2)
SETTING(SETTING_GROWTH, "growth", MAYOR, TYPE_SHARE, growth, "0.06",
    N_("the share by which that rate grows each week"), .high = 10,
    .caption = N_("Weekly growth"), .unit = UNIT_SHARE, .usual = 1, .main = true)
SETTING(SETTING_STAY, "stay", MAYOR, TYPE_INTEGER, stay, "70",
    N_("frames at work, before the trip home"), .high = MAX_WAIT,
    .caption = N_("Time at work"), .unit = UNIT_FRAMES, .usual = 300)
SETTING(SETTING_PATIENCE, "patience", MAYOR, TYPE_INTEGER, patience, "210",
    N_("frames that a trip may take before the ring fills"), .high = MAX_WAIT,
    .caption = N_("Patience"), .unit = UNIT_FRAMES, .usual = 600, .main = true)
SETTING(SETTING_RING, "ring", MAYOR, TYPE_INTEGER, ring, "300",
    N_("frames in which a ring fills"), .low = 1, .high = MAX_WAIT,
    .caption = N_("Time until a ring is full"), .unit = UNIT_FRAMES, .usual = 600)
SETTING(SETTING_WALK, "walk", MAYOR, TYPE_INTEGER, walk, "2",
    N_("tiles that people walk to a bus stop and from it"), .high = 100,
    .caption = N_("Walk to the bus"), .usual = 5)
SETTING(SETTING_LINE_BUSES, "line_buses", MAYOR, TYPE_INTEGER, line_buses, "2",
    N_("how many buses a line has"), .low = 1, .high = 4,
    .caption = N_("Buses of a line"))
SETTING(SETTING_CAUTION, "caution", MAYOR, TYPE_INTEGER, caution, "8",
    N_("km/h across a junction without lights or priority; 0 for no limit"), .high = 1000,
    .caption = N_("Speed across a plain junction"), .unit = UNIT_KMH, .usual = 50)
