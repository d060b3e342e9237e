// Where rays meet a terrain, found from its heights alone.
#pragma once

#include "rays/ray.h"

// The first hit strictly within the span, from above or below. The normal points up.
bool march_hit(const Shape *terrain, Ray ray, Range span, RayHit *hit);
