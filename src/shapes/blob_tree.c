#include "shapes/blob.h"

typedef struct {
    BoxSearch search;
    const Component *components;
    ComponentVisitor *visit;
    void *context;
} Visit;

static Bounds component_box(const void *components, uint32_t index) {
    return ((const Component *)components)[index].bounds;
}

void blob_index(Blob *blob, const Component *components, size_t count, Arena *arena) {
    blob->components = components;
    blob->count = count;
    blob->tree = box_tree_reserve(arena, count);
    box_tree_fill(&blob->tree, component_box, components);
}

static bool visit_component(BoxSearch *search, uint32_t index) {
    const Visit *visit = (const Visit *)search;
    visit->visit(visit->context, &visit->components[index]);
    return false;
}

void blob_visit(const Blob *blob, Bounds box, ComponentVisitor *visit, void *context) {
    Visit each = {{.visit = visit_component, .box = box}, blob->components, visit, context};
    box_tree_search(&blob->tree, &each.search);
}
