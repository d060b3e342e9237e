// Digests of values, by content, so that they can be compared from one frame to the next.
#pragma once

#include "base/digest.h"
#include "lang/value.h"
#include "scene/texture.h"

// Clears *known for a kind of value that has no digest, such as an object or a file.
Digest value_digest(Digest digest, const Value *value, bool *known);
