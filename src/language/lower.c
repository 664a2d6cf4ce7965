/* Lowering, as compilers call it: turns the statements as they are written into fewer and simpler
 * kinds. A `for` becomes a `while`, and each call becomes a copy of its def (inlining). So there is
 * no call stack: one index is a whole place in the program, even inside a def, and the dice solver
 * needs to know nothing of either. */
#include "language/parser.h"

enum { MAX_STATEMENTS = 2 * PROGRAM_MAX_LINES, MAX_EXPRESSIONS = 1 << 21, MAX_CALL_DEPTH = 16 };

/* Where the next statement goes. */
typedef struct InsertionPoint {
    int parent, last, loop;
} InsertionPoint;

/* After a failure it goes on with index 0 for each new node, so `failed` is checked only once. */
typedef struct Lowering {
    Program *program;
    Expression *parsed; /* the expressions of the written statements */
    Error *error;
    bool failed;
    int source; /* the written statement at hand */
    InsertionPoint position;
    int depth, block, result; /* of the innermost call: its STATEMENT_BLOCK and its variable */
} Lowering;

#define REFUSE(lowering, ...)                                                                      \
    ((lowering)->failed =                                                                          \
         (lowering)->failed || !PROGRAM_FAIL((lowering)->error, (lowering)->program,               \
                                             written(lowering)->place, __VA_ARGS__))

static void lower_block(Lowering *lowering, int first);
static int lower_expression(Lowering *lowering, int parsed);

static const Statement *written(const Lowering *lowering) {
    return &lowering->program->written.items[lowering->source];
}

/* These three are valid until the next of their kind is added. */
static Statement *statement(const Lowering *lowering, int index) {
    return &lowering->program->statements.items[index];
}

static Expression *node(const Lowering *lowering, int index) {
    return &lowering->program->expressions.items[index];
}

static Variable *variable(const Lowering *lowering, int64_t index) {
    return &lowering->program->variables.items[index];
}

static bool has_room(Lowering *lowering, size_t count, size_t limit) {
    if (count >= limit) {
        REFUSE(lowering,
               "this makes the program too large, since each call counts as a copy of its "
               "def; use fewer calls, or a loop");
    }
    return !lowering->failed;
}

static bool is_pushed(Lowering *lowering, bool pushed) {
    lowering->failed |= !pushed && !FAIL_NO_MEMORY(lowering->error);
    return pushed;
}

/* Gives the new item's index. */
#define ADD(lowering, array, limit, item)                                                          \
    (has_room(lowering, (array)->count, limit) && is_pushed(lowering, ARRAY_PUSH(array, item))     \
         ? (int)(array)->count - 1                                                                 \
         : 0)

static int copy_node(Lowering *lowering, Expression copy) {
    copy.operand = copy.sibling = NO_NODE;
    copy.relation = 0;
    return ADD(lowering, &lowering->program->expressions, MAX_EXPRESSIONS, copy);
}

static int leaf(Lowering *lowering, ExpressionKind kind, int64_t value) {
    return copy_node(lowering, (Expression){.kind = kind,
                                            .place = written(lowering)->place,
                                            .param = NO_NODE,
                                            .value = value});
}

static int number(Lowering *lowering, int64_t value) {
    return leaf(lowering, EXPRESSION_CONSTANT, value);
}

static int read_of(Lowering *lowering, int index) {
    return leaf(lowering, EXPRESSION_VARIABLE, index);
}

/* `right` may be NO_NODE. */
static int combine(Lowering *lowering, ExpressionKind kind, int left, int right) {
    int parent = leaf(lowering, kind, 0);
    node(lowering, parent)->operand = left;
    node(lowering, left)->sibling = right;
    return parent;
}

static int temporary(Lowering *lowering) {
    Variable unnamed = {.name.place = written(lowering)->place, .def = NO_NODE, .scale = 1};
    return ADD(lowering, &lowering->program->variables, PROGRAM_MAX_NAMES, unnamed);
}

static int emit(Lowering *lowering, StatementKind kind, int target, int value) {
    InsertionPoint *position = &lowering->position;
    Statement made = program_blank_statement(kind, written(lowering)->place, position->loop);
    made.text = written(lowering)->text;
    made.source = lowering->source;
    made.variable = target;
    made.value = value;
    made.is_derived = true;
    int index = ADD(lowering, &lowering->program->statements, MAX_STATEMENTS, made);
    if (position->last != NO_NODE) {
        statement(lowering, position->last)->sibling = index;
    } else if (position->parent != NO_NODE) {
        statement(lowering, position->parent)->body = index;
    }
    return position->last = index;
}

/* Emits the statement that stands for the written one itself. */
static int emit_written(Lowering *lowering, StatementKind kind, int value) {
    int index = emit(lowering, kind, written(lowering)->variable, value);
    statement(lowering, index)->is_derived = lowering->depth > 0;
    return index;
}

static void emit_break(Lowering *lowering, int out_of) {
    statement(lowering, emit(lowering, STATEMENT_BREAK, NO_NODE, NO_NODE))->index = out_of;
}

/* Goes into the body of `head`, and returns the position to come back to. */
static InsertionPoint enter(Lowering *lowering, int head) {
    InsertionPoint outside = lowering->position;
    bool is_loop = statement(lowering, head)->kind == STATEMENT_WHILE;
    lowering->position = (InsertionPoint){head, NO_NODE, is_loop ? head : outside.loop};
    return outside;
}

/* A list is copied whole, and makes its target a list. */
static int assign(Lowering *lowering, int target, int value) {
    if (lowering->failed) {
        return 0;
    }
    const Expression *source = node(lowering, value);
    bool copies = source->kind == EXPRESSION_VARIABLE && variable(lowering, source->value)->is_list;
    bool is_list = copies || source->kind == EXPRESSION_LIST || source->kind >= EXPRESSION_COPY;
    variable(lowering, target)->is_list |= is_list;
    value = copies ? combine(lowering, EXPRESSION_COPY, value, NO_NODE) : value;
    return emit(lowering, is_list ? STATEMENT_SET_LIST : STATEMENT_ASSIGN, target, value);
}

/* Works a value out here, before a call can change what it reads. */
static int save(Lowering *lowering, int value) {
    if (node(lowering, value)->kind == EXPRESSION_CONSTANT) {
        return value;
    }
    int saved = temporary(lowering);
    assign(lowering, saved, value);
    return read_of(lowering, saved);
}

static bool has_call(const Lowering *lowering, int parsed) {
    return parsed != NO_NODE && lowering->parsed[parsed].has_call;
}

/* Lowers an operand, and saves it if a later one has a call. */
static int lower_operand(Lowering *lowering, int parsed) {
    int value = lower_expression(lowering, parsed);
    return lowering->parsed[parsed].before_call ? save(lowering, value) : value;
}

/* Emits a copy of the def. Its result goes into the variable `result`, which may be NO_NODE. */
static void lower_call(Lowering *lowering, const Expression *call, int result) {
    const Statement *def = &lowering->program->written.items[call->value];
    int arguments[PROGRAM_MAX_PARAMETERS];
    int count = 0;
    for (int at = call->operand; at != NO_NODE; at = lowering->parsed[at].sibling, count++) {
        const Expression *given = &lowering->parsed[at];
        /* A def that asks about the dice of a roll gets them as a list. */
        bool as_list = given->kind == EXPRESSION_VARIABLE &&
                       variable(lowering, def->index + count)->is_inspected;
        int value = lower_expression(lowering, at);
        value = as_list ? combine(lowering, EXPRESSION_COPY, value, NO_NODE) : value;
        arguments[count] = given->before_call ? save(lowering, value) : value;
    }
    for (int i = 0; i < count; i++) {
        assign(lowering, def->index + i, arguments[i]);
    }
    if (lowering->depth == MAX_CALL_DEPTH) {
        REFUSE(lowering, "calls nest at most %d deep", MAX_CALL_DEPTH);
    }
    int block = emit(lowering, STATEMENT_BLOCK, NO_NODE, NO_NODE);
    Lowering caller = *lowering;
    enter(lowering, block);
    lowering->depth++;
    lowering->block = block;
    lowering->result = result;
    lower_block(lowering, def->body);
    /* This never runs, since the def has returned by now. But the liveness analysis cannot know,
     * and would keep the old result alive. */
    if (result != NO_NODE) {
        bool is_list = !lowering->failed && variable(lowering, result)->is_list;
        assign(lowering, result,
               leaf(lowering, is_list ? EXPRESSION_LIST : EXPRESSION_CONSTANT, 0));
    }
    caller.failed = lowering->failed;
    *lowering = caller;
}

/* `a and f()` becomes: t = not not a; if t: t = not not f(). */
static int lower_connective(Lowering *lowering, const Expression *self) {
    int result = temporary(lowering);
    int left =
        combine(lowering, EXPRESSION_NOT, lower_expression(lowering, self->operand), NO_NODE);
    assign(lowering, result, combine(lowering, EXPRESSION_NOT, left, NO_NODE));
    int open = read_of(lowering, result);
    open = self->kind == EXPRESSION_OR ? combine(lowering, EXPRESSION_NOT, open, NO_NODE) : open;
    InsertionPoint outside = enter(lowering, emit(lowering, STATEMENT_IF, NO_NODE, open));
    int right = lower_expression(lowering, lowering->parsed[self->operand].sibling);
    right = combine(lowering, EXPRESSION_NOT, right, NO_NODE);
    assign(lowering, result, combine(lowering, EXPRESSION_NOT, right, NO_NODE));
    lowering->position = outside;
    return read_of(lowering, result);
}

/* Emits the calls in an expression, and returns a copy that reads their results. */
static int lower_expression(Lowering *lowering, int parsed) {
    if (parsed == NO_NODE) {
        return NO_NODE;
    }
    const Expression *self = &lowering->parsed[parsed];
    if (self->kind == EXPRESSION_CALL) {
        int result = temporary(lowering);
        lower_call(lowering, self, result);
        return read_of(lowering, result);
    }
    if ((self->kind == EXPRESSION_AND || self->kind == EXPRESSION_OR) &&
        has_call(lowering, lowering->parsed[self->operand].sibling)) {
        return lower_connective(lowering, self);
    }
    int copy = copy_node(lowering, *self);
    int last = NO_NODE;
    for (int at = self->operand; at != NO_NODE; at = lowering->parsed[at].sibling) {
        bool names_roll = last == NO_NODE && self->kind >= EXPRESSION_SUM;
        int operand = names_roll ? lower_expression(lowering, at) : lower_operand(lowering, at);
        node(lowering, operand)->relation = lowering->parsed[at].relation;
        *(last == NO_NODE ? &node(lowering, copy)->operand : &node(lowering, last)->sibling) =
            operand;
        last = operand;
    }
    return copy;
}

/* A condition with a call becomes: while 1: the call; if not condition: break. */
static void lower_while(Lowering *lowering, const Statement *self) {
    bool calls = has_call(lowering, self->value);
    int loop =
        calls ? emit(lowering, STATEMENT_WHILE, NO_NODE, number(lowering, 1))
              : emit_written(lowering, STATEMENT_WHILE, lower_expression(lowering, self->value));
    InsertionPoint outside = enter(lowering, loop);
    if (calls) {
        int fails =
            combine(lowering, EXPRESSION_NOT, lower_expression(lowering, self->value), NO_NODE);
        InsertionPoint inside = enter(lowering, emit(lowering, STATEMENT_IF, NO_NODE, fails));
        emit_break(lowering, loop);
        lowering->position = inside;
    }
    lower_block(lowering, self->body);
    lowering->position = outside;
}

/* counter = first; while counter <= last: the body; counter = counter + 1. A loop over a list
 * counts through its places. */
static void lower_for(Lowering *lowering, const Statement *self) {
    int counter = self->variable;
    int list = NO_NODE;
    int first;
    int last;
    if (self->kind == STATEMENT_FOR) {
        int from = lowering->parsed[self->value].operand;
        first = lower_operand(lowering, from);
        last = save(lowering, lower_expression(lowering, lowering->parsed[from].sibling));
    } else {
        int items = lower_expression(lowering, self->value);
        items = node(lowering, items)->kind == EXPRESSION_LIST ? save(lowering, items) : items;
        list = (int)node(lowering, items)->value;
        counter = temporary(lowering);
        first = number(lowering, 1);
        last = combine(lowering, EXPRESSION_LENGTH, items, NO_NODE);
    }
    emit(lowering, STATEMENT_ASSIGN, counter, first);
    node(lowering, last)->relation = ORDER_LESS | ORDER_EQUAL;
    int goes_on = combine(lowering, EXPRESSION_COMPARE, read_of(lowering, counter), last);
    InsertionPoint outside = enter(lowering, emit(lowering, STATEMENT_WHILE, NO_NODE, goes_on));
    if (list != NO_NODE) {
        int items = read_of(lowering, list);
        emit(lowering, STATEMENT_ASSIGN, self->variable,
             combine(lowering, EXPRESSION_ITEM, items, read_of(lowering, counter)));
    }
    lower_block(lowering, self->body);
    int before = read_of(lowering, counter);
    emit(lowering, STATEMENT_ASSIGN, counter,
         combine(lowering, EXPRESSION_ADD, before, number(lowering, 1)));
    lowering->position = outside;
}

/* An `elif` with a call becomes an `else` that holds the call and an `if`. */
static void lower_if(Lowering *lowering) {
    int branch =
        emit_written(lowering, STATEMENT_IF, lower_expression(lowering, written(lowering)->value));
    InsertionPoint outside = lowering->position;
    while (!lowering->failed) {
        enter(lowering, branch);
        lower_block(lowering, written(lowering)->body);
        if (written(lowering)->alternative == NO_NODE) {
            break;
        }
        lowering->source = written(lowering)->alternative;
        lowering->position = (InsertionPoint){NO_NODE, NO_NODE, outside.loop};
        const Statement *self = written(lowering);
        bool calls = has_call(lowering, self->value);
        int next =
            calls ? emit(lowering, STATEMENT_ELSE, NO_NODE, NO_NODE)
                  : emit_written(lowering, self->kind, lower_expression(lowering, self->value));
        statement(lowering, branch)->alternative = next;
        branch = next;
        if (calls) {
            enter(lowering, next);
            branch = emit(lowering, STATEMENT_IF, NO_NODE, lower_expression(lowering, self->value));
        }
    }
    lowering->position = outside;
}

static void lower_return(Lowering *lowering, const Statement *self) {
    int value = lower_expression(lowering, self->value);
    if (value != NO_NODE && lowering->result != NO_NODE) {
        assign(lowering, lowering->result, value);
    } else if (value != NO_NODE) {
        save(lowering, value); /* nothing reads it, but it may be a mistake */
    }
    emit_break(lowering, lowering->block);
}

/* What is shown is the value at the end of a game, so each end gets a copy of the formulas. */
static void lower_formulas(Lowering *lowering) {
    const Program *program = lowering->program;
    for (int i = 0; i < program->shown_count; i++) {
        if (variable(lowering, program->shown[i])->is_formula) {
            assign(lowering, program->shown[i], lower_expression(lowering, program->formulas[i]));
        }
    }
}

/* A roll, a payment, an action, and whatever else only has to have its expressions lowered. */
static void lower_plain(Lowering *lowering, const Statement *self) {
    int value = lower_expression(lowering, self->value);
    if (value != NO_NODE && (has_call(lowering, self->payer) || has_call(lowering, self->payee))) {
        value = save(lowering, value);
    }
    int payer = lower_expression(lowering, self->payer);
    if (payer != NO_NODE && has_call(lowering, self->payee) &&
        !dice_is_pot(lowering->program, payer)) {
        payer = save(lowering, payer);
    }
    int payee = lower_expression(lowering, self->payee);
    if (dice_ends_game(self)) {
        lower_formulas(lowering);
    }
    Statement *made = statement(lowering, emit_written(lowering, self->kind, value));
    made->payer = payer;
    made->payee = payee;
    made->die = self->die;
    made->calculated_count = self->calculated_count;
}

static void lower_statement(Lowering *lowering) {
    const Statement *self = written(lowering);
    if (self->kind == STATEMENT_ASSIGN) {
        int made = assign(lowering, self->variable, lower_expression(lowering, self->value));
        statement(lowering, made)->is_derived = lowering->depth > 0;
    } else if (self->kind == STATEMENT_IF) {
        lower_if(lowering);
    } else if (self->kind == STATEMENT_WHILE) {
        lower_while(lowering, self);
    } else if (self->kind == STATEMENT_FOR || self->kind == STATEMENT_FOR_EACH) {
        lower_for(lowering, self);
    } else if (self->kind == STATEMENT_BREAK) {
        emit_break(lowering, lowering->position.loop);
    } else if (self->kind == STATEMENT_RETURN) {
        lower_return(lowering, self);
    } else if (self->kind == STATEMENT_CALL) {
        lower_call(lowering, &lowering->parsed[self->value], NO_NODE);
    } else if (self->kind != STATEMENT_SHOW) {
        lower_plain(lowering, self);
    }
}

static void lower_block(Lowering *lowering, int first) {
    int source = lowering->source;
    for (int at = first; at != NO_NODE && !lowering->failed;
         at = lowering->program->written.items[at].sibling) {
        lowering->source = at;
        lower_statement(lowering);
    }
    lowering->source = source;
}

/* Sets `has_call` and `before_call` in an expression and its later siblings. True if any calls. */
static bool mark_calls(Expression *all, int first) {
    int last_call = NO_NODE;
    for (int at = first; at != NO_NODE; at = all[at].sibling) {
        all[at].has_call = mark_calls(all, all[at].operand) || all[at].kind == EXPRESSION_CALL;
        last_call = all[at].has_call ? at : last_call;
    }
    for (int at = first; last_call != NO_NODE && at != last_call; at = all[at].sibling) {
        all[at].before_call = true;
    }
    return last_call != NO_NODE;
}

static int or_else(int index, int fallback) {
    return index == NO_NODE ? fallback : index;
}

/* Builds the control-flow graph of a block, after which the program goes on at `after`. Returns
 * whether there is an action in it. */
static bool link_block(Statement *statements, int first, int after) {
    bool has_action = false;
    for (int at = first; at != NO_NODE; at = statements[at].sibling) {
        int following = statements[at].kind == STATEMENT_BREAK
                            ? statements[statements[at].index].next
                            : or_else(statements[at].sibling, after);
        int after_body = statements[at].kind == STATEMENT_WHILE ? at : following;
        for (int branch = at; branch != NO_NODE; branch = statements[branch].alternative) {
            Statement *self = &statements[branch];
            self->when_true = or_else(self->body, after_body);
            self->next = or_else(self->alternative, following);
            self->has_action =
                link_block(statements, self->body, after_body) || self->kind == STATEMENT_ACTION;
            self->next = self->kind == STATEMENT_BLOCK ? self->when_true : self->next;
            has_action |= self->has_action;
        }
    }
    return has_action;
}

bool program_lower(Program *program, Error *error) {
    Lowering lowering = {program, program->expressions.items, error,
                         .position = {NO_NODE, NO_NODE, NO_NODE}};
    program->expressions = (ExpressionArray){0};
    for (size_t i = 0; i < program->written.count; i++) {
        const Statement *self = &program->written.items[i];
        mark_calls(lowering.parsed, self->value);
        mark_calls(lowering.parsed, self->payer);
        mark_calls(lowering.parsed, self->payee);
    }
    /* Index 0 has to be there, for what comes after a failure. */
    program->expressions.items = calloc(1, sizeof(Expression));
    program->statements.items = calloc(1, sizeof(Statement));
    program->expressions.capacity = program->statements.capacity = 1;
    bool ok = (program->expressions.items && program->statements.items &&
               ARRAY_RESERVE(&program->variables, 1)) ||
              FAIL_NO_MEMORY(error);
    if (ok) {
        lower_block(&lowering, program->first_written);
        lowering.source = (int)program->written.count - 1;
        lower_formulas(&lowering);
        lowering.position.last = NO_NODE;
        int stop = emit_written(&lowering, STATEMENT_STOP, NO_NODE);
        ok = !lowering.failed;
        if (ok) {
            link_block(program->statements.items, 0, stop);
        }
    }
    free(lowering.parsed);
    return ok;
}
