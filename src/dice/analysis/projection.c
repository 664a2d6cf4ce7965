/* What the rules ask about each roll. Rolls that give the same answers count as one, so a pool of
 * 30 dice is thrown straight into the distribution of a few numbers (see exact/outcomes.h). */
#include "dice/analysis/analysis.h"

/* Beyond these, values are simply told apart. */
enum { MAX_WEIGHT = 1 << 20, MAX_CUTS = 64 };

typedef struct Projector {
    DiceLiveness *liveness;
    const DiceRules *rules;
    const DiceRange *ranges; /* of the expressions */
    bool keep_overflows;
    int newest_total[PROGRAM_MAX_NAMES];  /* the `root` of each variable's last one */
    bool read_exactly[PROGRAM_MAX_NAMES]; /* and not only compared with fixed numbers */
    bool no_memory;
} Projector;

/* An expression is added `weight` times to the sum that starts at the node `root`. */
typedef struct Share {
    int root;
    int64_t weight;
} Share;

/* Whether the expression holds a node of this kind. */
static bool holds(const DiceRules *rules, int expression, ExpressionKind kind) {
    bool found = program_node(rules, expression)->kind == kind;
    for (int at = program_node(rules, expression)->operand; at != NO_NODE && !found;
         at = program_node(rules, at)->sibling) {
        found = holds(rules, at, kind);
    }
    return found;
}

static void project_count(Projector *projector, const Expression *call, Share share) {
    const DiceRules *rules = projector->rules;
    const Expression *roll = program_node(rules, call->operand);
    const Expression *asked = program_node(rules, roll->sibling);
    DiceProjection *projection = &projector->liveness->projections[roll->value];
    if (!projection->totals || projector->newest_total[roll->value] != share.root) {
        projector->newest_total[roll->value] = share.root;
        projection->totals++;
    }
    DiceTerm term = {
        (int)roll->value, projection->totals - 1, share.weight, NO_NODE, ORDER_EQUAL, 0};
    DiceRange limits = RANGE_ALL;
    if (call->kind == EXPRESSION_COUNT) {
        limits = projector->ranges[roll->sibling];
    } else if (!holds(rules, roll->sibling, EXPRESSION_VARIABLE) &&
               !holds(rules, roll->sibling, EXPRESSION_POT)) {
        term.condition = roll->sibling;
        limits = RANGE_EMPTY;
    } else if (asked->kind == EXPRESSION_COMPARE && program_count_operands(rules, asked) == 2 &&
               program_node(rules, asked->operand)->kind == EXPRESSION_FACE) {
        int limit = program_node(rules, asked->operand)->sibling;
        if (program_node(rules, limit)->kind != EXPRESSION_LIST &&
            !holds(rules, limit, EXPRESSION_FACE)) {
            term.relation = program_node(rules, limit)->relation;
            limits = projector->ranges[limit];
        }
    }
    term.limit = limits.low;
    range_extend(&projection->exact, limits.low < limits.high ? limits : RANGE_EMPTY);
    projector->no_memory |= !ARRAY_PUSH(&projector->liveness->terms, term);
}

/* An operand's share, given that of its parent. Where the sum ends, a new one starts. */
static Share share_of(const Projector *projector, const Expression *parent, int operand,
                      Share share) {
    bool is_first = operand == parent->operand;
    int64_t factor = parent->kind == EXPRESSION_ADD        ? 1
                     : parent->kind == EXPRESSION_NEGATE   ? -1
                     : parent->kind == EXPRESSION_SUBTRACT ? (is_first ? 1 : -1)
                                                           : 0;
    if (parent->kind == EXPRESSION_MULTIPLY) {
        const Expression *other = program_node(projector->rules, parent->operand);
        other = is_first ? program_node(projector->rules, other->sibling) : other;
        factor = other->kind == EXPRESSION_CONSTANT ? other->value : 0;
    }
    bool goes_on = factor != 0 && fabs((double)factor * (double)share.weight) < MAX_WEIGHT;
    return goes_on && !projector->keep_overflows ? (Share){share.root, share.weight * factor}
                                                 : (Share){operand, 1};
}

static bool picks_a_die(const Expression *self) {
    return self->kind == EXPRESSION_HIGH || self->kind == EXPRESSION_LOW ||
           self->kind == EXPRESSION_ITEM;
}

static void add_cut(Projector *projector, int variable, double face) {
    DiceLiveness *liveness = projector->liveness;
    for (size_t i = 0; i < liveness->cuts.count; i++) {
        if (liveness->cuts.items[i].variable == variable && liveness->cuts.items[i].face == face) {
            return;
        }
    }
    projector->no_memory |= !ARRAY_PUSH(&liveness->cuts, (DiceCut){variable, face});
}

/* If a variable or one of its dice is compared with a fixed number, notes where the answer changes,
 * and returns true. */
static bool cut(Projector *projector, const Expression *comparison) {
    const Expression *left = program_node(projector->rules, comparison->operand);
    const Expression *right = program_node(projector->rules, left->sibling);
    DiceRange limit = projector->ranges[left->sibling];
    if ((left->kind != EXPRESSION_VARIABLE && !picks_a_die(left)) || right->sibling != NO_NODE ||
        right->kind != EXPRESSION_CONSTANT || limit.low != limit.high ||
        projector->liveness->cuts.count >= MAX_CUTS) {
        return false;
    }
    int variable =
        (int)(picks_a_die(left) ? program_node(projector->rules, left->operand) : left)->value;
    bool at_limit = right->relation & ORDER_EQUAL;
    if (at_limit != (bool)(right->relation & ORDER_LESS)) {
        add_cut(projector, variable, limit.low);
    }
    if (at_limit != (bool)(right->relation & ORDER_GREATER)) {
        add_cut(projector, variable, limit.low + 1);
    }
    return true;
}

/* `is_cut` says that only cuts tell the expression's values apart. */
static void project(Projector *projector, int expression, Share share, bool is_cut) {
    const Expression *self = program_node(projector->rules, expression);
    int first = self->operand;
    if (self->kind == EXPRESSION_VARIABLE) {
        projector->liveness->projections[self->value].sum = true;
        projector->read_exactly[self->value] |= !is_cut;
    } else if (self->kind > EXPRESSION_SUM) {
        const Expression *roll = program_node(projector->rules, first);
        DiceProjection *projection = &projector->liveness->projections[roll->value];
        first = roll->sibling;
        projector->read_exactly[roll->value] = true;
        if (self->kind == EXPRESSION_COUNT || self->kind == EXPRESSION_COUNT_IF) {
            project_count(projector, self, share);
        } else if (self->kind == EXPRESSION_MOST) {
            projection->groups = true;
        } else {
            bool ranks = self->kind == EXPRESSION_HIGH || self->kind == EXPRESSION_LOW;
            int *dice = self->kind == EXPRESSION_LOW ? &projection->lowest : &projection->highest;
            *dice = (int)CLAMP(ranks ? projector->ranges[first].high : DICE_MAX_DICE, *dice,
                               DICE_MAX_DICE);
            projection->ranks_exactly |= !is_cut && self->kind != EXPRESSION_LENGTH;
        }
    }
    bool cuts_first = self->kind == EXPRESSION_COMPARE && cut(projector, self);
    FOR_EACH_SIBLING(at, projector->rules, first) {
        project(projector, at, share_of(projector, self, at, share), cuts_first && at == first);
    }
}

static bool keeps_a_die(const DiceRules *rules, const Statement *statement) {
    return statement->kind == STATEMENT_ASSIGN &&
           picks_a_die(program_node(rules, statement->value));
}

/* In `for x in r`, the dice are told apart as far as x is. */
static void pass_cuts_on(Projector *projector, const Statement *statement) {
    DiceLiveness *liveness = projector->liveness;
    const Expression *call = program_node(projector->rules, statement->value);
    int pool = (int)program_node(projector->rules, call->operand)->value;
    liveness->projections[pool].ranks_exactly |= projector->read_exactly[statement->variable];
    for (size_t i = 0; i < liveness->cuts.count; i++) {
        if (liveness->cuts.items[i].variable == statement->variable) {
            add_cut(projector, pool, liveness->cuts.items[i].face);
        }
    }
}

bool dice_projections_find(DiceLiveness *liveness, const DiceRules *rules, const DiceRange *ranges,
                           bool keep_overflows) {
    Projector projector = {liveness, rules, ranges, .keep_overflows = keep_overflows};
    for (size_t i = 0; i < PROGRAM_MAX_NAMES; i++) {
        liveness->projections[i].exact = RANGE_EMPTY;
    }
    for (int i = 0; i < rules->shown_count; i++) {
        liveness->projections[rules->shown[i]].sum = projector.read_exactly[rules->shown[i]] = true;
    }
    const Statement *end = rules->statements.items + rules->statements.count;
    for (const Statement *self = rules->statements.items; self < end; self++) {
        const int parts[] = {self->value, self->payer, self->payee};
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            if (parts[i] != NO_NODE &&
                !liveness->statements[self - rules->statements.items].faint) {
                project(&projector, parts[i], (Share){parts[i], 1}, keeps_a_die(rules, self));
            }
        }
    }
    for (const Statement *self = rules->statements.items; self < end; self++) {
        if (keeps_a_die(rules, self)) {
            pass_cuts_on(&projector, self);
        }
    }
    return !projector.no_memory;
}
