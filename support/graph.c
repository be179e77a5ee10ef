/* Tarjan's algorithm, with the recursion unrolled onto a stack of its own. */
#include "support/graph.h"

#define FINISHED UINT32_MAX

struct vertex {
    uint32_t number; /* in order of discovery, from 1 */
    uint32_t lowest; /* the least number that it reaches among the unfinished vertices */
    uint32_t next_edge;
    bool loops;
};

static struct component pop_component(struct arena *arena, struct vertex *states, vertices *open,
                                      uint32_t head)
{
    struct component component = {0};
    do {
        VEC_PUSH(arena, component.members, VEC_POP(*open));
        states[VEC_LAST(component.members)].lowest = FINISHED;
    } while (VEC_LAST(component.members) != head);
    component.cyclic = component.members.count > 1 || states[head].loops;
    return component;
}

components graph_components(struct arena *arena, const vertices *successors, uint32_t vertex_count,
                            uint32_t root)
{
    struct vertex *states = ARENA_ARRAY(arena, struct vertex, vertex_count);
    components found = {0};
    vertices path = {0};
    vertices open = {0};
    uint32_t discovered = 0;
    VEC_PUSH(arena, path, root);
    while (path.count > 0) {
        uint32_t at = VEC_LAST(path);
        struct vertex *state = &states[at];
        if (!state->number) {
            state->number = state->lowest = ++discovered;
            VEC_PUSH(arena, open, at);
        }
        if (state->next_edge == successors[at].count) {
            path.count--;
            if (state->lowest == state->number)
                VEC_PUSH(arena, found, pop_component(arena, states, &open, at));
            continue;
        }
        uint32_t next = successors[at].items[state->next_edge];
        if (!states[next].number) {
            VEC_PUSH(arena, path, next); /* the edge is looked at again on the way back */
            continue;
        }
        state->loops |= next == at;
        if (states[next].lowest < state->lowest)
            state->lowest = states[next].lowest;
        state->next_edge++;
    }
    return found;
}
