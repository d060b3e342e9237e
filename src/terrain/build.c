// Makes a land in stages. Each is kept under a digest of only what it is made from, so that a frame
// redoes no more than it must.
#include "terrain/parts.h"

static const void *recall(const LandStore *store, Digest key) {
    return store->recall ? store->recall(store->context, key) : NULL;
}

static const void *keep(const LandStore *store, Digest key, const void *data) {
    if (store->keep)
        store->keep(store->context, key, data);
    return data;
}

static Tile tile_of(const LandRecipe *recipe) {
    const double unit = greater(recipe->size.x, recipe->size.z);
    Tile tile = {recipe->size.x / unit, recipe->size.z / unit, 2, recipe_repeats(recipe)};
    while (tile.cells < recipe->resolution - 1)
        tile.cells *= 2;
    return tile;
}

static Digest tile_digest(const char *stage, Tile tile) {
    const double facts[] = {tile.width, tile.depth, tile.cells, tile.wraps};
    return DIGEST_ADD(digest_text(0, stage), facts);
}

static Digest landform_digest(const LandRecipe *recipe, Tile tile) {
    Digest digest = tile_digest(recipe_is_direct(recipe) ? "landform" : "landform's grid", tile);
    for (size_t i = 0; i < recipe->layer_count; i++) {
        const Layer *layer = &recipe->layers[i];
        digest = DIGEST_ADD(DIGEST_ADD(digest, layer->generator), layer->shaping);
        digest =
            digest_join(digest_number(digest, layer->weight), layer->map ? layer->map->digest : 0);
        if (layer->pattern)
            digest = pattern_digest(digest_number(digest, greater(recipe->size.x, recipe->size.z)),
                                    layer->pattern);
    }
    return DIGEST_ADD(digest, recipe->shaping);
}

static const Grid *subdivided(const Generator *generator, Tile tile, const LandStore *store) {
    const Digest key = DIGEST_ADD(tile_digest("subdivision", tile), *generator);
    const Grid *kept = recall(store, key);
    return kept ? kept : keep(store, key, landform_subdivide(generator, tile, store->arena));
}

static const Grid *landform_grid(const LandRecipe *recipe, Tile tile, const LandStore *store) {
    const Shaping *shaping = &recipe->shaping;
    if (recipe->layer_count == 1 && generator_subdivides(recipe->layers->generator.kind) &&
        shaping->warp == 0 && shaping->island == 0 && shaping->terraces == 0)
        return subdivided(&recipe->layers->generator, tile, store);
    const Digest key = landform_digest(recipe, tile);
    const Grid *grid = recall(store, key);
    if (grid)
        return grid;
    const Grid *grids[LAND_MAX_LAYERS] = {0};
    for (size_t i = 0; i < recipe->layer_count; i++)
        if (generator_subdivides(recipe->layers[i].generator.kind))
            grids[i] = subdivided(&recipe->layers[i].generator, tile, store);
    Arena scratch = {0};
    grid = landform_to_grid(landform_new(recipe, tile, grids, &scratch), store->arena);
    arena_free(&scratch);
    return keep(store, key, grid);
}

// Erosion takes the plot to be square.
static double relief_of(const LandRecipe *recipe) {
    return recipe->size.y / sqrt(recipe->size.x * recipe->size.z);
}

static Digest atlas_digest(const LandRecipe *recipe, Tile tile) {
    const Digest digest = digest_number(landform_digest(recipe, tile), relief_of(recipe));
    return recipe_erodes(recipe) ? DIGEST_ADD(digest, recipe->erosion) : digest;
}

static Atlas *atlas_of(const LandRecipe *recipe, Tile tile, const LandStore *store) {
    const Digest key = atlas_digest(recipe, tile);
    const void *kept = recall(store, key);
    if (!kept)
        kept = keep(store, key,
                    atlas_new(landform_grid(recipe, tile, store), relief_of(recipe),
                              recipe_erodes(recipe) ? &recipe->erosion : NULL, store->arena));
    return (Atlas *)kept; // it guards what it changes
}

const Land *land_build(const LandRecipe *recipe, const LandStore *store) {
    const Tile tile = tile_of(recipe);
    LandParts *parts = ARENA_NEW(store->arena, LandParts, 1);
    rocks_plan(&parts->rocks, recipe, tile);
    if (recipe_is_direct(recipe)) {
        const Digest key = landform_digest(recipe, tile);
        const Grid *const no_grids[LAND_MAX_LAYERS] = {0};
        parts->landform = recall(store, key);
        if (!parts->landform)
            parts->landform = keep(store, key, landform_new(recipe, tile, no_grids, store->arena));
    } else {
        parts->atlas = atlas_of(recipe, tile, store);
    }
    const double facts[] = {recipe->size.x,     recipe->size.y,     recipe->size.z,
                            recipe->resolution, recipe->is_endless, recipe->wraps};
    const Land land = {.size = recipe->size,
                       .is_endless = recipe->is_endless,
                       .span = parts_span(parts, recipe->size.y),
                       .resolution = recipe->resolution,
                       .digest = DIGEST_ADD(atlas_digest(recipe, tile), facts),
                       .parts = parts};
    return ARENA_COPY(store->arena, land);
}
