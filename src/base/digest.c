#include "base/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

// The digest so far is hashed as data. As XXH3's seed it would only be added to short inputs, and
// could cancel against them.
Digest digest_add(Digest digest, const void *data, size_t size) {
    const uint64_t pair[] = {digest, XXH3_64bits(data, size)};
    return XXH3_64bits(pair, sizeof pair);
}
