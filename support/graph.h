/* Strongly connected components of a directed graph whose vertices are numbers. */
#ifndef SUPPORT_GRAPH_H
#define SUPPORT_GRAPH_H

#include "support/vec.h"

typedef VEC(uint32_t) vertices;

struct component {
    vertices members;
    bool cyclic; /* it has several members, or one with an edge to itself */
};
typedef VEC(struct component) components;

/* The components that can be reached from the root, each after all that it leads to.
 * successors[v] lists the edges that leave v. */
components graph_components(struct arena *arena, const vertices *successors, uint32_t vertex_count,
                            uint32_t root);

#endif
