#include "rays/target.h"

#include <string.h>

#include "rays/embree.h"
#include "shapes/bounds.h"

// What Embree's floats may be out by, as a share of the mesh's size.
static const double FUZZ = 1e-6;

// With one thread it builds the same tree every time, and leaves no others spinning.
RTCDevice target_device_open(void) {
    RTCDevice device = rtcNewDevice("threads=1");
    if (!device)
        memory_exhausted();
    return device;
}

void target_device_close(RTCDevice device) {
    rtcReleaseDevice(device);
}

static void add_buffer(RTCGeometry geometry, enum RTCBufferType type, enum RTCFormat format,
                       const void *items, size_t count) {
    const size_t size = 3 * sizeof(float);
    void *buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, size, count);
    if (!buffer)
        memory_exhausted();
    memcpy(buffer, items, count * size);
}

Target target_build(RTCDevice device, const Mesh *mesh) {
    if (mesh->triangle_count == 0)
        return (Target){mesh, bounds_empty(), NULL};
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    add_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh->positions,
               mesh->vertex_count);
    add_buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh->triangles,
               mesh->triangle_count);
    rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_LOW);
    rtcCommitGeometry(geometry);
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    if (rtcGetDeviceError(device) == RTC_ERROR_OUT_OF_MEMORY)
        memory_exhausted();
    const Bounds bounds = mesh_bounds(mesh);
    return (Target){mesh, bounds_padded(bounds, 4 * FUZZ * bounds_diagonal(bounds)), scene};
}

void target_free(Target *target) {
    if (target->scene)
        rtcReleaseScene(target->scene);
    *target = (Target){0};
}

static Vec3 smooth_normal(const Mesh *mesh, const struct RTCHit *hit) {
    const double weights[] = {1.0 - hit->u - hit->v, hit->u, hit->v};
    Vec3 normal = vec3_all(0);
    for (int i = 0; i < 3 && mesh->normals; i++)
        normal = vec3_add_scaled(
            normal, vec3_from_floats(mesh->normals[mesh->triangles[hit->primID][i]]), weights[i]);
    return normal;
}

// Embree's ray starts where the span does, and has a unit direction, to spare its floats.
bool target_hit(const Target *target, Ray ray, Range span, TargetHit *hit) {
    const Mesh *mesh = target->mesh;
    span = ray_within(ray, &target->bounds, span);
    const double speed = vec3_length(ray.direction), size = bounds_diagonal(target->bounds);
    const Vec3 start = vec3_sub(ray_point(ray, span.low), mesh->origin),
               unit = vec3_unit(ray.direction);
    if (!(span.low <= span.high && speed > 0 && vec3_length(start) + size < 1e18))
        return false;
    struct RTCRayHit query = {.ray = {.org_x = (float)start.x,
                                      .org_y = (float)start.y,
                                      .org_z = (float)start.z,
                                      .dir_x = (float)unit.x,
                                      .dir_y = (float)unit.y,
                                      .dir_z = (float)unit.z,
                                      .tfar = (float)((span.high - span.low) * speed),
                                      .mask = UINT32_MAX},
                              .hit.geomID = RTC_INVALID_GEOMETRY_ID};
    embree_intersect(target->scene, &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID)
        return false;

    const uint32_t *corners = mesh->triangles[query.hit.primID];
    const Vec3 a = mesh_position(mesh, corners[0]);
    const Vec3 face = vec3_cross(vec3_sub(mesh_position(mesh, corners[1]), a),
                                 vec3_sub(mesh_position(mesh, corners[2]), a));
    const double rough = span.low + query.ray.tfar / speed,
                 fine = vec3_dot(vec3_sub(a, ray.origin), face) / vec3_dot(ray.direction, face);
    const double fuzz = FUZZ * (vec3_length(start) + query.ray.tfar) / speed;
    // A ray that all but lies in the triangle's plane may meet that far off.
    *hit = (TargetHit){fabs(fine - rough) < 64 * fuzz ? fine : rough, face,
                       smooth_normal(mesh, &query.hit), nextafter(rough + fuzz, INFINITY)};
    return true;
}
