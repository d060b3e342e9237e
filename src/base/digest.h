// 64-bit hashes that stand for content: two things with one digest are taken to be equal.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint64_t Digest;

// Start from 0. Structs must have no padding.
Digest digest_add(Digest digest, const void *data, size_t size);

#define DIGEST_ADD(digest, value) digest_add(digest, &(value), sizeof(value))

static inline Digest digest_number(Digest digest, double number) {
    return DIGEST_ADD(digest, number);
}

static inline Digest digest_join(Digest digest, uint64_t bits) {
    return DIGEST_ADD(digest, bits);
}

static inline Digest digest_text(Digest digest, const char *text) {
    return digest_add(digest, text, strlen(text));
}
