// Text is UTF-8. The scene language counts it in characters.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// For text that a file or a file's name supplied: control characters would reach a terminal as
// commands, so all but tabs and newlines become question marks.
static inline void text_print_plain(FILE *out, const char *text, size_t size) {
    for (const char *c = text; c < text + size; c++)
        fputc(((unsigned char)*c < ' ' && *c != '\t' && *c != '\n') || *c == 0x7F ? '?' : *c, out);
}

// The bytes of the byte-order mark that a zero-terminated text begins with, or 0.
static inline size_t text_mark_size(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static inline bool text_is_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

static inline size_t text_length(const char *text, size_t size) {
    size_t length = 0;
    for (size_t i = 0; i < size; i++)
        length += !text_is_continuation(text[i]);
    return length;
}

// The offset of the character with that index, or `size`.
static inline size_t text_offset(const char *text, size_t size, size_t index) {
    size_t offset = 0;
    while (offset < size && (text_is_continuation(text[offset]) || index-- > 0))
        offset++;
    return offset;
}

// For codes up to 0xFFFF, which is all that the language has. Returns the bytes written.
static inline size_t text_encode(uint32_t code, char out[3]) {
    static const uint8_t LEADS[] = {0x00, 0xC0, 0xE0};
    const unsigned extra = (code >= 0x80) + (code >= 0x800);
    out[0] = (char)(LEADS[extra] | code >> (6 * extra));
    for (unsigned i = 1; i <= extra; i++)
        out[i] = (char)(0x80 | (code >> (6 * (extra - i)) & 0x3F));
    return extra + 1;
}

// The first character of a zero-terminated string.
static inline uint32_t text_decode(const char *text) {
    unsigned extra = 0;
    uint32_t tail = 0;
    while ((text[0] & 0xC0) == 0xC0 && extra < 3 && text_is_continuation(text[extra + 1]))
        tail = tail << 6 | (text[++extra] & 0x3F);
    return extra ? ((uint8_t)text[0] & 0x3FU >> extra) << (6 * extra) | tail : (uint8_t)text[0];
}
