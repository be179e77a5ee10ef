/* One walk moves each variable's home outwards until it holds every mention. A scope is only
 * entered from its top, so a value that is first set inside one never has to outlast it. */
#include "codegen/emit/declare.h"

struct scope {
    struct scope *parent;
    struct c_statement *owner;   /* in the parent */
    struct c_statement *current; /* the statement being walked */
    struct c_statement *first;
    bool open;
    bool reentered; /* a goto in it leads backwards */
    bool is_header; /* of a `for`, where only the first clause can declare */
};

struct c_home {
    struct scope *scope;
    struct c_statement *first; /* in that scope, to mention the variable */
    bool assigned;             /* by that very statement, before any other mention */
};

struct walk {
    struct arena *arena;
    struct scope *scope;
    c_variables variables;
};

static void move_out(struct c_home *home)
{
    *home = (struct c_home){home->scope->parent, home->scope->owner, false};
}

static void mention(struct walk *walk, struct c_variable *variable, bool assigns)
{
    if (variable->name)
        return;
    if (!variable->home) {
        variable->home = ARENA_NEW(walk->arena, struct c_home);
        *variable->home = (struct c_home){walk->scope, walk->scope->current, assigns};
        VEC_PUSH(walk->arena, walk->variables, variable);
    }
    while (!variable->home->scope->open)
        move_out(variable->home);
}

static void walk_expression(struct walk *walk, const struct c_expression *expression)
{
    if (!expression)
        return;
    if (expression->variable)
        mention(walk, expression->variable, false);
    VEC_EACH (operand, expression->operands)
        walk_expression(walk, operand);
}

static struct scope *enter(struct walk *walk)
{
    struct scope *scope = ARENA_NEW(walk->arena, struct scope);
    *scope = (struct scope){.parent = walk->scope, .owner = walk->scope->current, .open = true};
    return walk->scope = scope;
}

static void leave(struct walk *walk)
{
    walk->scope->open = false;
    walk->scope = walk->scope->parent;
}

static void walk_statement(struct walk *walk, struct c_statement *statement);

static void walk_list(struct walk *walk, c_statements list)
{
    if (list.count == 0)
        return;
    enter(walk)->first = list.items[0];
    VEC_EACH (statement, list)
        walk_statement(walk, statement);
    leave(walk);
}

static void walk_loop(struct walk *walk, const struct c_statement *loop)
{
    enter(walk)->is_header = true;
    if (loop->start)
        walk_statement(walk, loop->start);
    walk_expression(walk, loop->value);
    walk_list(walk, loop->body);
    if (loop->step)
        walk_statement(walk, loop->step);
    leave(walk);
}

static void walk_statement(struct walk *walk, struct c_statement *statement)
{
    walk->scope->current = statement;
    walk->scope->reentered |= statement->kind == C_LABEL && statement->label->reentered;
    if (statement->kind == C_LOOP) {
        walk_loop(walk, statement);
        return;
    }
    walk_expression(walk, statement->value);
    if (statement->target && statement->target->variable)
        mention(walk, statement->target->variable, true);
    else
        walk_expression(walk, statement->target);
    if (statement->kind == C_SWITCH) {
        VEC_EACH (arm, statement->body)
            walk_list(walk, arm->body);
    } else {
        walk_list(walk, statement->body);
        walk_list(walk, statement->otherwise);
    }
}

static void declare(struct arena *arena, struct c_variable *variable)
{
    struct c_home *home = variable->home;
    if (home->scope->is_header && !(home->assigned && home->first == home->scope->owner->start))
        move_out(home);
    if (home->assigned) {
        home->first->declares = true;
        return;
    }
    /* Passing a declaration again would lose the value. */
    struct c_statement *place = home->scope->reentered ? home->scope->first : home->first;
    VEC_PUSH(arena, place->declared_before, variable);
}

static void name_assigned(struct names *names, const struct c_statement *statement)
{
    if (statement && statement->declares)
        statement->target->variable->name = names_take(names, statement->target->variable->hint);
}

static void name_list(struct names *names, struct names *labels, c_statements list)
{
    uint32_t outside = names->taken.count;
    VEC_EACH (statement, list) {
        VEC_EACH (variable, statement->declared_before)
            variable->name = names_take(names, variable->hint);
        name_assigned(names, statement);
        if (statement->kind == C_LABEL)
            statement->label->name = names_take(labels, statement->label->hint);
        uint32_t before_header = names->taken.count;
        name_assigned(names, statement->start);
        name_list(names, labels, statement->body);
        name_list(names, labels, statement->otherwise);
        names_release(names, before_header);
    }
    names_release(names, outside);
}

void declare_variables(struct names *names, c_statements body, bool all_at_top)
{
    struct scope function = {.open = true};
    struct walk walk = {.arena = names->arena, .scope = &function};
    walk_list(&walk, body);
    VEC_EACH (variable, walk.variables) {
        if (all_at_top)
            VEC_PUSH(names->arena, body.items[0]->declared_before, variable);
        else
            declare(names->arena, variable);
    }
    struct names labels = {.arena = names->arena};
    name_list(names, &labels, body);
}
