#include "base/memory.h"
#include "pattern/internals/families.h"

static const double FIELD_LIMIT = 10;

const Internal *internal_numbered(int number) {
    static const Internal *const FAMILIES[] = {ALGEBRAIC_INTERNALS, SOLID_INTERNALS,
                                               WOUND_INTERNALS, FRACTAL_INTERNALS};
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++)
        for (const Internal *internal = FAMILIES[i]; internal->formula; internal++)
            if (internal->number == number)
                return internal;
    return NULL;
}

double internal_value(const Internal *internal, const double *arguments, int scene_generator) {
    double x = arguments[0], y = arguments[1], z = arguments[2];
    const double *p = arguments + 3;
    if (internal->form == FORM_PLAIN)
        return internal->formula(x, y, z, p);
    if (internal->form == FORM_SCENE_NOISE)
        return internal->formula(x, y, z, &(const double){scene_generator});
    if (internal->form != FORM_FIELD) {
        const double *sweep = p + internal->parameters - 3; // a switch, an offset and an angle
        if (sweep[0] > 0) {
            x = length2(x, z) - sweep[1];
            turn(&x, &y, radians(sweep[2]));
        }
        z = 0;
    }
    const double limit = internal->form == FORM_LIMITED_CURVE ? p[1] : FIELD_LIMIT;
    return clamp(p[0] * internal->formula(x, y, z, p + 1), -limit, limit);
}
