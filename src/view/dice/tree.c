/* The tree diagram: it grows from left to right, with a row for each leaf. */
#include "base/text.h"
#include "view/dice/panels.h"

#include <inttypes.h>
#include <string.h>

#define NODE_STYLE TEXT_STYLE(TEXT_SMALL, COLOR_INK, .bold = true, .align = ALIGN_CENTER)
#define CHANCE_STYLE TEXT_STYLE(TEXT_SMALL, DICE_CHANCE_INK, .bold = true, .align = ALIGN_CENTER)
#define PRODUCT_STYLE TEXT_STYLE(TEXT_SMALL + 0.5F, COLOR_FAINT)

static const float HEADING_HEIGHT = 20;
static const float MIN_ROW = 27;
static const float MAX_ROW = 52;
static const float NODE_HEIGHT = 20;
static const float GAP = 8;

typedef struct TreeLayout {
    const DiceTree *tree;
    const DiceRules *rules;
    float zoom;
    Rect rect; /* below the headings; like all the rest, on the zoomed canvas */
    float row;
    float ends[DICE_TREE_DEPTH + 1];   /* for each depth: the right edge of its nodes */
    float widths[DICE_TREE_DEPTH + 1]; /* and their width */
    Rect products, results;
    bool has_factors; /* there is room for more than the product */
} TreeLayout;

static Wording chance_text(DiceChance chance) {
    Wording text;
    text_format(text.text, sizeof text.text,
                chance.denominator == 1 ? "%" PRId64 : "%" PRId64 "/%" PRId64, chance.numerator,
                chance.denominator);
    return text;
}

static Wording outcome_text(const DiceBranch *branch) {
    Wording text;
    text_format(text.text, sizeof text.text, "%s", *branch->label ? branch->label : tr("any"));
    if (branch->negated && *branch->label) {
        text_format(text.text, sizeof text.text, tr("not %s"), branch->label);
    }
    return text;
}

/* "5/6 · 1/6 = ", or nothing for a path of one branch. */
static Wording factors_text(const DiceTree *tree, const DiceBranch *leaf) {
    Wording text = {"= "};
    for (const DiceBranch *at = leaf; at->depth > 0; at = &tree->branches.items[at->parent]) {
        Wording later = text;
        text_format(text.text, sizeof text.text, at == leaf ? "%s %s" : "%s · %s",
                    chance_text(at->chance).text, later.text);
    }
    return leaf->depth > 1 ? text : (Wording){0};
}

/* The one player who gains, or else DICE_POT. */
static DiceParty winner_at(const DiceRules *rules, const DiceBranch *leaf) {
    int winners = 0;
    DiceParty winner = DICE_POT;
    FOR_EACH_PLAYER(player, rules) {
        winners += leaf->gains[player] > 0;
        winner = leaf->gains[player] > 0 ? player : winner;
    }
    return winners == 1 ? winner : DICE_POT;
}

static Wording result_text(const DiceRules *rules, const DiceBranch *leaf) {
    Wording text = {0};
    if (leaf->goes_on) {
        text_format(text.text, sizeof text.text, "%s", tr("goes on"));
        return text;
    }
    for (int i = 0; i < MIN(rules->shown_count, DICE_TREE_SHOWN); i++) {
        const Variable *variable = &rules->variables.items[rules->shown[i]];
        wording_add(&text, variable->is_formula ? "%s: %s" : "%s = %s",
                    dice_name_in_words(rules, variable->name.text),
                    dice_number(leaf->shown[i], variable->scale).text);
    }
    FOR_EACH_PLAYER(player, rules) {
        if (leaf->gains[player] > 0 && rules->win_pays_one) {
            wording_add(&text, tr("%s wins"), dice_party_name(player));
        } else if (leaf->gains[player] > 0) {
            wording_add(&text, "%s +%s", dice_party_name(player),
                        dice_number(leaf->gains[player], rules->scale).text);
        }
    }
    if (!*text.text) {
        wording_add(&text, "%s", tr("Nobody wins"));
    }
    return text;
}

/* The tree gets the room that the leaves' texts leave. In a narrow place they do without factors.
 */
static TreeLayout lay_out(Ui *ui, Rect rect, const DiceTree *tree, const DiceRules *rules) {
    TreeLayout layout = {.tree = tree, .rules = rules};
    float branch_width = 0;
    float factors = 0;
    float product = 0;
    float result = 0;
    for (size_t i = 1; i < tree->branches.count; i++) {
        const DiceBranch *branch = &tree->branches.items[i];
        float width = label_width(ui, NODE_STYLE, outcome_text(branch).text) + 12;
        layout.widths[branch->depth] = MAX(layout.widths[branch->depth], MAX(width, NODE_HEIGHT));
        branch_width =
            MAX(branch_width, label_width(ui, CHANCE_STYLE, chance_text(branch->chance).text) + 18);
        if (branch->is_leaf) {
            factors = MAX(factors, label_width(ui, PRODUCT_STYLE, factors_text(tree, branch).text));
            product = MAX(product, label_width(ui, NODE_STYLE, chance_text(branch->path).text) + 4);
            result = MAX(result, label_width(ui, NODE_STYLE, result_text(rules, branch).text) + 16);
        }
    }
    float nodes = 0;
    for (int depth = 1; depth <= tree->depth; depth++) {
        nodes += layout.widths[depth];
    }
    float depth = (float)tree->depth;
    product = MAX(product, label_width(ui, NODE_STYLE, tr("Chance")));
    result = MIN(result, rect.w / 3);
    float spare = rect.w - nodes - depth * branch_width - product - result - 3 * GAP;
    layout.has_factors = spare >= factors;
    product += layout.has_factors ? factors : 0;
    spare -= layout.has_factors ? factors : 0;
    /* What is still too wide is drawn smaller. */
    layout.zoom = rect.w / (rect.w - MIN(spare, 0));
    layout.rect =
        (Rect){0, HEADING_HEIGHT, rect.w / layout.zoom, rect.h / layout.zoom - HEADING_HEIGHT};
    branch_width += CLAMP(spare / depth, 0, 110);
    layout.ends[0] = GAP / 2 + MAX(spare - 110 * depth, 0) / 2;
    for (int i = 1; i <= tree->depth; i++) {
        layout.ends[i] = layout.ends[i - 1] + branch_width + layout.widths[i];
    }
    layout.results = (Rect){layout.ends[tree->depth] + GAP, 0, result, NODE_HEIGHT};
    layout.products = (Rect){layout.results.x + result + GAP, 0, product, NODE_HEIGHT};
    layout.row = layout.rect.h / (float)tree->branches.items[0].leaves;
    return layout;
}

static Rect node_rect(const TreeLayout *layout, const DiceBranch *branch) {
    float middle = (float)branch->first_leaf + (float)branch->leaves / 2;
    float width = layout->widths[branch->depth];
    return (Rect){layout->ends[branch->depth] - width,
                  layout->rect.y + middle * layout->row - NODE_HEIGHT / 2, width, NODE_HEIGHT};
}

/* A share of the way along the branch. */
static Vec branch_point(const TreeLayout *layout, const DiceBranch *branch, float share) {
    Rect from = node_rect(layout, &layout->tree->branches.items[branch->parent]);
    Rect to = node_rect(layout, branch);
    return vec_between((Vec){from.x + from.w, rect_center(from).y}, (Vec){to.x, rect_center(to).y},
                       share);
}

/* A column is named after the variable that is thrown there, if that is one on all paths. */
static void draw_headings(Ui *ui, const TreeLayout *layout, Rect row) {
    TextStyle style = TEXT_STYLE(TEXT_SMALL, COLOR_FAINT, .align = ALIGN_CENTER);
    for (int depth = 1; depth <= layout->tree->depth; depth++) {
        const char *name = NULL;
        for (size_t i = 1; i < layout->tree->branches.count; i++) {
            const DiceBranch *branch = &layout->tree->branches.items[i];
            const char *own = layout->rules->variables.items[branch->variable].name.text;
            name = branch->depth != depth ? name : !name || strcmp(name, own) == 0 ? own : "";
        }
        Vec middle = {layout->ends[depth] - layout->widths[depth] / 2, rect_center(row).y};
        label(ui, rect_around(middle, layout->ends[depth] - layout->ends[depth - 1], row.h), style,
              dice_name_in_words(layout->rules, name ? name : ""));
    }
    style.align = ALIGN_RIGHT;
    label(ui, (Rect){layout->products.x, row.y, layout->products.w, row.h}, style, tr("Chance"));
}

static void draw_leaf(Ui *ui, const TreeLayout *layout, const DiceBranch *leaf) {
    Rect node = node_rect(layout, leaf);
    Rect result = rect_moved(layout->results, 0, node.y);
    for (int dot = 1; node.x + node.w + 6 * (float)dot < result.x - 4; dot++) {
        draw_circle(&ui->canvas, (Vec){node.x + node.w + 6 * (float)dot, rect_center(node).y}, 0.9F,
                    COLOR_RULE);
    }
    DiceParty winner = winner_at(layout->rules, leaf);
    TextStyle style = NODE_STYLE;
    style.color = leaf->goes_on ? COLOR_FAINT : winner == DICE_POT ? COLOR_INK : COLOR_WHITE;
    draw_rounded(&ui->canvas, result, NODE_HEIGHT / 2,
                 winner == DICE_POT ? COLOR_WELL : dice_party_color(winner));
    dice_label_fitted(ui, rect_inset(result, 6, 0), style, result_text(layout->rules, leaf).text);

    Rect product = rect_moved(layout->products, 0, node.y);
    style = NODE_STYLE;
    style.align = ALIGN_RIGHT;
    cut_right(&product, label(ui, product, style, chance_text(leaf->path).text));
    if (layout->has_factors) {
        style = PRODUCT_STYLE;
        style.align = ALIGN_RIGHT;
        label(ui, product, style, factors_text(layout->tree, leaf).text);
    }
}

float dice_tree_height(const DiceTree *tree, float room) {
    float leaves = (float)tree->branches.items[0].leaves;
    return HEADING_HEIGHT + CLAMP(room - HEADING_HEIGHT, leaves * MIN_ROW, leaves * MAX_ROW);
}

void dice_tree_draw(Ui *ui, Rect rect, const DiceTree *tree, const DiceRules *rules) {
    TreeLayout layout = lay_out(ui, rect, tree, rules);
    const DiceBranch *root = tree->branches.items;
    const DiceBranch *end = root + tree->branches.count;
    Canvas whole = ui->canvas;
    ui->canvas = canvas_zoomed(&whole, (Vec){rect.x, rect.y}, layout.zoom);
    draw_headings(ui, &layout, (Rect){.h = HEADING_HEIGHT});
    for (const DiceBranch *branch = root + 1; branch < end; branch++) {
        draw_line(&ui->canvas, branch_point(&layout, branch, 0), branch_point(&layout, branch, 1),
                  1.3F, color_mix(COLOR_RULE, COLOR_FAINT, 0.55F));
    }
    draw_circle(&ui->canvas, rect_center(node_rect(&layout, root)), 3.5F, COLOR_INK);
    for (const DiceBranch *branch = root + 1; branch < end; branch++) {
        Wording chance = chance_text(branch->chance);
        float width = label_width(ui, CHANCE_STYLE, chance.text) + 4;
        Vec way = vec_sub(branch_point(&layout, branch, 1), branch_point(&layout, branch, 0));
        bool is_steep = fabsf(way.y) > MAX(way.x, 70); /* and so close to its neighbors at first */
        Rect tag = rect_around(branch_point(&layout, branch, is_steep ? 0.76F : 0.58F), width, 13);
        draw_rounded(&ui->canvas, tag, 4, COLOR_WHITE);
        label(ui, tag, CHANCE_STYLE, chance.text);

        Rect node = node_rect(&layout, branch);
        draw_rounded(&ui->canvas, node, 6, COLOR_PAPER);
        draw_outline(&ui->canvas, node, 6, 1.2F, COLOR_FAINT);
        dice_label_fitted(ui, rect_inset(node, 2, 0), NODE_STYLE, outcome_text(branch).text);
        if (branch->is_leaf) {
            draw_leaf(ui, &layout, branch);
        }
    }
    ui->canvas = whole;
}

Wording dice_tree_path(const DiceTree *tree, const DiceRules *rules, const DiceBranch *leaf) {
    Wording text;
    text_format(text.text, sizeof text.text, ": %s (%s)", result_text(rules, leaf).text,
                chance_text(leaf->path).text);
    for (const DiceBranch *at = leaf; at->depth > 0; at = &tree->branches.items[at->parent]) {
        Wording later = text;
        text_format(text.text, sizeof text.text, at == leaf ? "%s%s" : "%s → %s",
                    outcome_text(at).text, later.text);
    }
    return text;
}
