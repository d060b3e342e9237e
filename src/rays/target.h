// A mesh that Embree has made ready for rays.
#pragma once

#include "rays/ray.h"

typedef struct {
    const Mesh *mesh;
    Bounds bounds;
    struct RTCSceneTy *scene;
} Target;

// Starting Embree takes some milliseconds, so do it only when there is a ray. Never null.
struct RTCDeviceTy *target_device_open(void);
void target_device_close(struct RTCDeviceTy *device);

// The mesh is needed only until this returns, and then only by target_hit.
Target target_build(struct RTCDeviceTy *device, const Mesh *mesh);
void target_free(Target *target);

typedef struct {
    double at;
    Vec3 face;   // by the right-hand rule
    Vec3 smooth; // zero if the triangle is flat
    double past; // where a search for the next hit should begin
} TargetHit;

// The first hit in the span, to the precision of a double.
bool target_hit(const Target *target, Ray ray, Range span, TargetHit *hit);
