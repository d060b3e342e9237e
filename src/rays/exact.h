// Where rays meet the shapes that have exact forms.
#pragma once

#include "rays/ray.h"

// The first hit that lies strictly within the span. A cone that is `open` has no caps.
bool exact_hit(const ExactShape *shape, bool open, Ray ray, Range span, RayHit *hit);
