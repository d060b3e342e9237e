// Finds the scenes of `rmrender test`, with each one's options and goldens.
#include <errno.h>
#include <fts.h>

#include "base/path.h"
#include "cli/takes.h"

static bool is_scene(const char *name) {
    return strcasecmp(path_extension(name), ".rms") == 0 ||
           strcasecmp(path_extension(name), ".pov") == 0;
}

// Without options that say so, a scene is an animation if its goldens are numbered.
static void count_frames(Take *take, Arena *arena) {
    if (!animation_is_still(&take->animation) || file_stamp(take->golden.name))
        return;
    Take probe = *take;
    for (probe.animation.final_frame = 1;
         file_stamp(take_name(&probe, take->golden, probe.animation.final_frame, arena));)
        take->animation.final_frame = probe.animation.final_frame++;
}

// `relative` is the scene's path below the folder that was named.
static void add_test(Takes *takes, const Options *given, const char *scene, const char *relative) {
    Arena *arena = &takes->arena;
    Take take = {.options = given, .lang.path = arena_format(arena, "%s", scene)};
    const char *home =
        given->golden.folder ? path_join(arena, given->golden.folder, relative) : scene;
    take.golden = (Naming){NAMING_TEST, arena_format(arena, "%s.png", path_stem(arena, home))};

    Failure failure;
    bool settled = true;
    const char *ini = arena_format(arena, "%s.ini", path_stem(arena, scene));
    if (file_stamp(ini)) {
        Options *own = ARENA_NEW(arena, Options, 1);
        LIST_PUSH(takes->own_options, own);
        settled = options_read_over(own, ini, given, &failure);
        take.options = own;
    }
    take.animation = take.options->animation;
    count_frames(&take, arena);
    if (!settled || !take_settle(&take, arena, &failure)) {
        take.failure = ARENA_COPY(arena, failure);
        take.animation = animation_default();
        take.frames = (FrameRange){0, 1, 1};
    }
    LIST_PUSH(takes->list, take);
}

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

bool suite_plan(Takes *takes, const Options *options, const char *path, Failure *failure) {
    const size_t before = takes->list.count;
    char *const roots[] = {arena_format(&takes->arena, "%s", path), NULL};
    FTS *walk = fts_open(roots, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    bool planned =
        walk || fail(failure, STATUS_FILE, "cannot read '%s': %s", path, strerror(errno));
    for (FTSENT *entry; planned && (entry = fts_read(walk));) {
        const char *below =
            entry->fts_level == 0 ? path_name(path) : entry->fts_path + strlen(path);
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS ||
                 entry->fts_info == FTS_ERR)
            planned = fail(failure, STATUS_FILE, "cannot read '%s': %s", entry->fts_path,
                           strerror(entry->fts_errno));
        else if (entry->fts_info == FTS_F && is_scene(entry->fts_name))
            add_test(takes, options, entry->fts_path, below + (*below == '/'));
    }
    if (walk)
        fts_close(walk);
    return planned && (takes->list.count > before ||
                       fail(failure, STATUS_USAGE, "there is no .rms or .pov scene in '%s'", path));
}
