#include "shapes/container.h"

bool container_read(ShapeReader *reader, Container *container) {
    if (!reader_enter(reader, "contained_by"))
        return false;
    container->is_round = reader_enter(reader, "sphere");
    if (!container->is_round && !reader_enter(reader, "box"))
        reader_fail(reader, "contained_by takes only a box or a sphere");
    const Vec3 first = reader_vector(reader);
    container->box = container->is_round
                         ? bounds_around(first, vec3_all(fabs(reader_number(reader))))
                         : bounds_with((Bounds){first, first}, reader_vector(reader));
    reader_leave(reader);
    reader_leave(reader);
    return true;
}

double container_field(const Container *container, Vec3 point) {
    const Vec3 offset = vec3_sub(point, bounds_center(container->box)),
               reach = vec3_scale(bounds_size(container->box), 0.5);
    return container->is_round
               ? vec3_length(offset) - reach.x
               : greater(fabs(offset.x) - reach.x,
                         greater(fabs(offset.y) - reach.y, fabs(offset.z) - reach.z));
}
