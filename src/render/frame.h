// What the passes share while one picture is drawn. The picture is drawn in tiles, which bounds
// memory; for each tile, the passes run in the order in which they are declared here.
#pragma once

#include "gl/program.h"
#include "gl/resources.h"
#include "render/air/sky.h"
#include "render/emitters.h"
#include "render/ground/ground.h"
#include "render/outlines.h"
#include "render/painter.h"
#include "render/render.h"
#include "render/shadow_plan.h"

// These make the C constants, and the same ones in GLSL.
// clang-format off
#define TEXTURE_UNITS(X) \
    X(UNIT_HITS) X(UNIT_DEPTHS) X(UNIT_WEIGHTS) X(UNIT_IMPOSTORS) X(UNIT_MATERIALS) \
    X(UNIT_PATTERNS) X(UNIT_SHADOW_ATLAS) X(UNIT_SHADOW_TABLE) X(UNIT_LIGHT) X(UNIT_UVS) \
    X(UNIT_PAINT) X(UNIT_PAINT_INDICES) X(UNIT_NOISE) X(UNIT_PEEL) X(UNIT_SKY) X(UNIT_CLOUDS) \
    X(UNIT_CLOUD_LUMPS) X(UNIT_SURVEY)
// clang-format on
#define ENUMERATOR(name) name,
enum { TEXTURE_UNITS(ENUMERATOR) };
#undef ENUMERATOR

// A material takes so many texels of its table. The first one's w is 0 for a plain colour, the
// place of a pattern, or one of these.
enum { MATERIAL_TEXELS = 5, MATERIAL_BLEND = -1, MATERIAL_PAINTED = -2, MATERIAL_RELIEF = -3 };

// What a scene needs of the shaders. Untaken branches cost in full on llvmpipe, so what a scene
// does not need is compiled out.
// clang-format off
#define FEATURES(X) \
    X(HAS_CHECKER) X(HAS_GRADIENT) X(HAS_SLOPE) X(HAS_WAVES) X(HAS_BLENDS) \
    X(HAS_PAINT) X(HAS_RICH_PAINT) X(HAS_UV) X(HAS_FILMS) X(HAS_LIGHT_GROUPS) \
    X(HAS_PHONG) X(HAS_SPECULAR) X(HAS_RARE_FINISH) \
    X(HAS_BEAMS) X(HAS_FADING) X(HAS_SHADOWS) X(HAS_CUBE_MAPS) X(HAS_SOFT_SHADOWS) \
    X(HAS_SKY) X(HAS_GROUND_FOG) X(HAS_TURBULENT_FOG) \
    X(HAS_DAYLIGHT) X(HAS_CLOUDS) X(HAS_STARS) X(HAS_WATER)
// clang-format on
#define ENUMERATOR(name) name,
typedef enum { FEATURES(ENUMERATOR) FEATURE_COUNT } Feature;
#undef ENUMERATOR

typedef struct {
    GLuint vertex_array, table;
} BatchBuffers;

// A tile is painted in bands, which bounds memory, and lets hits stay in the processor's cache.
enum { MAX_TILE = 2048, BAND_ROWS = 64 };

// Two tables, as shaders/coats.glsl reads them.
typedef struct {
    GLuint paint, indices;
    uint32_t columns;    // a bit for each square of the band that has any paint
    bool lacks_patterns; // the frame has some that the shader works out, and it is known to show
                         // none
} BandPaint;

// The object that a light is projected through.
typedef struct {
    Geometry geometry;
    const BatchBuffers *buffers;
} Projector;

// What a batch's program writes.
typedef enum { DRAW_HITS, DRAW_DEPTH, DRAW_PEELED_DEPTH, DRAW_MODES } DrawMode;

// A scene's geometry, or why it has none.
typedef struct {
    const Scene *scene;
    Geometry geometry;
    Failure failure;
} Forework;

// What outlasts a frame. None of it may change a frame's pixels.
typedef struct {
    Cache meshes, buffers, pages;
    Forework next;         // its scene is null if there is none
    Digest casters_digest; // of the frame before
    GlPool atlas_pool, target_pool;
    GlTarget atlas;
    Digest targets_digest;
    GlTarget hits, picture;
    PlainHits fetched; // room for the hits, if they have one sample a pixel
    KeptSky sky;
} Kept;

typedef struct {
    const Scene *scene;
    const RenderOptions *options;
    Kept *kept;
    Stats *stats;
    Geometry geometry;
    PixelSize pixel;
    Emitters emitters;
    bool features[FEATURE_COUNT];
    Table finishes; // these two are as an Easel has them
    const uint8_t *needs;
    // A coat with this material's finish mirrors the atmosphere's sky, by the share in its gloss.
    uint32_t water_finish;
    const InfinitePlane *walls; // the planes that may cast a shadow on what is seen
    size_t wall_count;
    int samples;
    bool is_outlined; // it has one, and is anti-aliased all the same
    vec2 sample_positions[MAX_SAMPLES];

    Arena arena;
    Programs *programs;
    const char *defines; // what every program begins with
    GlPool pool;
    // For each kind of batch, and then for meshes with no normals.
    GLuint batch_programs[BATCH_KINDS + 1][DRAW_MODES];
    GLuint no_attributes; // a vertex array
    const BatchBuffers *buffers;
    Projector *projectors; // one for each light, though most are empty
    Runs runs, triangle_runs;
    uint32_t burst_triangles; // drawn since the fence
    GLsync last_burst;

    Projection view; // of the present tile
    GlTarget receiver_target;

    Receivers receivers;
    size_t page_allowance; // how many more bytes of shadow pages this frame may leave for the next
    GlPool table_pool, paint_pool;
    BandPaint bands[MAX_TILE / BAND_ROWS];
    GlTarget light; // the sum so far, when there are several shading passes
} Frame;

// Runs a fragment shader once for each pixel of the present target.
static inline void frame_cover(const Frame *frame) {
    glBindVertexArray(frame->no_attributes);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

// Whether hits have texture coordinates or weights.
static inline bool frame_has_extras(const Frame *frame) {
    return frame->features[HAS_BLENDS] || frame->features[HAS_UV];
}

// Whether the shader works any out.
static inline bool frame_has_patterns(const Frame *frame) {
    return frame->features[HAS_CHECKER] || frame->features[HAS_GRADIENT] ||
           frame->features[HAS_SLOPE];
}

// The name of a member of one of an array of uniforms.
static inline const char *frame_member(Frame *frame, const char *array, size_t index,
                                       const char *member) {
    return arena_format(&frame->arena, "%s[%zu].%s", array, index, member);
}

// materials.c: uploads the materials and patterns, and notes the features that they use.
bool materials_upload(Frame *frame, Failure *failure);

// draw.c: draws the batches, for the camera and for the lights alike.

Cache draw_cache(void);
const BatchBuffers *draw_upload(Frame *frame, const Geometry *geometry);

typedef struct {
    const Projector *projector; // whose batches are drawn, or null for the scene's
    DrawMode mode;              // for hits those that are seen are drawn, and else those that cast
    Projection view;            // which fills the viewport
    Projection kept;            // the part of it that is wanted
    int width, height;          // of that, in pixels
    double least_depth;         // at which a light's view has anything to shadow
} Drawing;

void draw_batches(Frame *frame, const Drawing *drawing);

// projectors.c

bool projectors_build(Frame *frame, Failure *failure);
void projectors_free(Frame *frame);
// Null if the emitter's light has none.
const Projector *projectors_find(const Frame *frame, const Emitter *emitter);
// Plans the scene's map and then the projector's, and returns how many pages the first has.
size_t projectors_plan(const Frame *frame, const Emitter *emitter, ShadowPlan *plan);

// visibility.c: finds the surface at each sample.
void visibility_draw(Frame *frame);
// Sets what shaders/hits.glsl needs to read them back.
void visibility_bind(const Frame *frame, GLuint program);

Rays visibility_rays(const Frame *frame);
// Copies them to the kept `fetched`. There must be one sample a pixel.
void visibility_fetch(const Frame *frame);

// painting.c: works out the textures that the shaders do not.
typedef struct Painting Painting;
// It may go on while shadows are drawn.
Painting *painting_begin(Frame *frame);
// Takes null, for none.
void painting_end(Painting *painting);
// The squares of the bands that a program is for.
typedef struct {
    bool blank, painted;
    bool lacks_patterns; // as their band does
} BandSquares;
// Like frame_cover for those, with each band's paint in turn.
void painting_cover(const Frame *frame, GLuint program, BandSquares squares);

// receivers.c: fetches a sparse sample of those surfaces, for shadow maps to be fitted to.
void receivers_gather(Frame *frame);

// shadows.c: draws the pages of a plan.
Cache shadows_cache(void);
// Notes the features that the look-up needs.
void shadows_prepare(Frame *frame);
// If there is a projector, the pages from `scene_pages` on are of that.
void shadows_draw(Frame *frame, const ShadowPlan *plan, const Projector *projector,
                  size_t scene_pages);

// shading.c

// Notes the features that the lights use.
void shading_prepare(Frame *frame);
// How many of the emitters from `first` on one pass can shade.
size_t shading_pass_size(const Frame *frame, size_t first);
// Adds the light of so many emitters, whose maps the plan has. The first pass also adds all that
// does not come from a light, and the last leaves the finished tile in the kept `picture`.
void shading_draw(Frame *frame, size_t first_emitter, size_t count, const ShadowPlan *plan);

// atmosphere.c
size_t atmosphere_fog_count(const Frame *frame);
// 0 if there is only the background.
uint32_t atmosphere_sky_material(const Frame *frame);
// Its light, and in `transmit`, its transparency.
Color atmosphere_background(const Frame *frame);
// Notes the features that the fogs and the sky use.
void atmosphere_prepare(Frame *frame);
// Sets what shaders/atmosphere.glsl needs.
void atmosphere_bind(Frame *frame, GLuint program);
