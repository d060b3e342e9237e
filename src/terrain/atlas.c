#include "base/parallel.h"
#include "terrain/parts.h"

// Openness and guesses change slowly, so finer grids of them would only cost time. Gullies need
// more.
enum { SURVEYED_CELLS = 512, SURVEYED_CELLS_IF_ERODED = 1024 };

static Plot plot_of(const Grid *grid, int level, double relief) {
    return (Plot){(int)grid_side(grid, level), grid->tile.wraps, relief, grid->levels[level]};
}

static void erode(Atlas *atlas, const Erosion *erosion, Arena *arena) {
    const Tile tile = atlas->heights->tile;
    Grid *heights = grid_new(arena, tile);
    const size_t side = grid_side(heights, 0);
    memcpy(heights->levels[0], atlas->heights->levels[0], side * side * sizeof(float));
    atlas->flow = grid_new(arena, tile);
    atlas->sediment = grid_new(arena, tile);
    erosion_run(erosion, plot_of(heights, 0, atlas->relief), atlas->flow->levels[0],
                atlas->sediment->levels[0]);
    grid_finish(heights);
    grid_finish(atlas->flow);
    grid_finish(atlas->sediment);
    atlas->heights = heights;
}

Atlas *atlas_new(const Grid *heights, double relief, const Erosion *erosion, Arena *arena) {
    Atlas *atlas = ARENA_NEW(arena, Atlas, 1);
    *atlas = (Atlas){.heights = heights,
                     .relief = relief,
                     .is_eroded = erosion != NULL,
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    Tile surveyed = heights->tile;
    const int most = erosion ? SURVEYED_CELLS_IF_ERODED : SURVEYED_CELLS;
    surveyed.cells = surveyed.cells < most ? surveyed.cells : most;
    atlas->openness = grid_new(arena, surveyed);
    if (erosion) {
        erode(atlas, erosion, arena);
    } else {
        atlas->flow = grid_new(arena, surveyed);
        atlas->sediment = grid_new(arena, surveyed);
    }
    return atlas;
}

// Each coarser level of the heights that lies above a place adds to its hollowness.
VECTORIZED static void guess_row(void *context, size_t z) {
    const Atlas *atlas = context;
    const Tile tile = atlas->flow->tile;
    const size_t side = grid_side(atlas->flow, 0);
    const float relief = (float)atlas->relief, spacing = 1 / (float)tile.cells;
    for (size_t first = 0; first < side; first += GROUND_RUN) {
        const size_t count = side - first < GROUND_RUN ? side - first : GROUND_RUN;
        Places places = {.count = run_padded(count)};
        for (size_t i = 0; i < places.count; i++) {
            places.x[i] = (lesser((double)(first + i) * spacing, 1) - 0.5) * tile.width;
            places.z[i] = ((double)z * spacing - 0.5) * tile.depth;
            places.footprint[i] = spacing / GRID_CELL_PER_FOOTPRINT;
        }
        SlopedRun here, around;
        float hollow[GROUND_RUN] = {0};
        grid_sample(atlas->heights, &places, &here);
        for (int reach = 4; reach <= 16; reach *= 4) {
#pragma omp simd
            for (size_t i = 0; i < places.count; i++)
                places.footprint[i] *= 4;
            grid_sample(atlas->heights, &places, &around);
#pragma omp simd
            for (size_t i = 0; i < places.count; i++)
                hollow[i] +=
                    (around.value[i] - here.value[i]) * (2 * relief / spacing / (float)reach);
        }
        for (size_t i = 0; i < count; i++) {
            const float dx = here.dx[i] * relief, dz = here.dz[i] * relief;
            atlas->flow->levels[0][z * side + first + i] = guess_flow(hollow[i]);
            atlas->sediment->levels[0][z * side + first + i] =
                guess_sediment(hollow[i], dx * dx + dz * dz);
        }
    }
}

static void fill_in(Atlas *atlas) {
    const int level = atlas->heights->level_count - atlas->openness->level_count;
    plot_openness(plot_of(atlas->heights, level, atlas->relief), atlas->openness->levels[0]);
    grid_finish(atlas->openness);
    if (atlas->is_eroded)
        return;
    parallel_for(grid_side(atlas->flow, 0), guess_row, atlas);
    grid_finish(atlas->flow);
    grid_finish(atlas->sediment);
}

void atlas_complete(Atlas *atlas) {
    if (atlas->is_complete)
        return;
    pthread_mutex_lock(&atlas->lock);
    if (!atlas->is_complete)
        fill_in(atlas);
    atlas->is_complete = true;
    pthread_mutex_unlock(&atlas->lock);
}
