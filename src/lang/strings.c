// The built-in functions that take or make strings.
#include <ctype.h>
#include <limits.h>
#include <string.h>
#include <time.h>

#include "base/text.h"
#include "lang/builtins.h"
#include "lang/report.h"

enum {
    MAX_STRING_SIZE = 100 * 1000 * 1000,
    MAX_DIGITS = 500,
    MAX_NUMBER_SIZE = MAX_DIGITS + 320, // a double has up to 309 digits before the point
};

static Value new_string(const Items *arguments, size_t size) {
    if (size > MAX_STRING_SIZE)
        report_error(arguments->in, arguments->block->where, "a string holds at most %d bytes",
                     MAX_STRING_SIZE);
    return value_string(NULL, size);
}

Value builtin_asc(Items *arguments) {
    return value_float(text_decode(items_string(arguments)->text));
}

Value builtin_chr(Items *arguments) {
    char bytes[3];
    const int code = items_integer(arguments, 0, 0xFFFF);
    return value_string(bytes, code ? text_encode((uint32_t)code, bytes) : 0);
}

Value builtin_concat(Items *arguments) {
    size_t size = 0;
    for (Items first_pass = *arguments; !items_done(&first_pass);)
        size += items_string(&first_pass)->size;
    const Value result = new_string(arguments, size);
    for (char *out = result.string->text; !items_done(arguments);) {
        const String *piece = items_string(arguments);
        out = mempcpy(out, piece->text, piece->size);
    }
    return result;
}

Value builtin_datetime(Items *arguments) {
    const double days = clamp(items_float(arguments), -1e8, 1e8);
    const time_t seconds = (time_t)floor(EPOCH_SECONDS + days * SECONDS_PER_DAY + 1e-3);
    const char *format =
        items_done(arguments) ? "%Y-%m-%d %H:%M:%SZ" : items_string(arguments)->text;
    struct tm parts;
    char text[1024];
    return value_string(text, strftime(text, sizeof text, format, gmtime_r(&seconds, &parts)));
}

// A negative width pads with zeros, and a negative precision is C's default.
static size_t format_number(char out[MAX_NUMBER_SIZE], double number, int width, int precision) {
    return (size_t)snprintf(out, MAX_NUMBER_SIZE, width < 0 ? "%0*.*f" : "%*.*f", abs(width),
                            precision, number);
}

Value builtin_str(Items *arguments) {
    const double number = items_float(arguments);
    const int width = items_integer(arguments, -MAX_DIGITS, MAX_DIGITS);
    const int precision = items_integer(arguments, INT_MIN, MAX_DIGITS);
    char text[MAX_NUMBER_SIZE];
    return value_string(text, format_number(text, number, width, precision));
}

// POV-Ray does not promote a float here, whatever its manual says.
Value builtin_vstr(Items *arguments) {
    const int count = (int)clamp(items_float(arguments), 2, MAX_TERMS);
    const Value *vector = items_take(arguments, "a vector");
    if (!value_is_numeric(vector))
        items_mismatch(arguments->in, vector, "a vector");
    if (vector->kind == VALUE_VECTOR && vector->size > count)
        items_mismatch(arguments->in, vector, "no more terms than vstr is asked for");
    const String *separator = items_string(arguments);
    const int width = items_integer(arguments, -MAX_DIGITS, MAX_DIGITS);
    const int precision = items_integer(arguments, INT_MIN, MAX_DIGITS);

    const Value result = new_string(arguments, (size_t)count * (MAX_NUMBER_SIZE + separator->size));
    char *out = result.string->text;
    for (int i = 0; i < count; i++) {
        out = mempcpy(out, separator->text, i ? separator->size : 0);
        out += format_number(out, i < vector->size ? vector->terms[i] : 0, width, precision);
    }
    result.string->size = (size_t)(out - result.string->text);
    return result;
}

Value builtin_strcmp(Items *arguments) {
    const char *a = items_string(arguments)->text, *b = items_string(arguments)->text;
    for (; *a && *a == *b; a++)
        b++;
    return value_float((unsigned char)*a - (unsigned char)*b);
}

Value builtin_strlen(Items *arguments) {
    const String *string = items_string(arguments);
    return value_float((double)text_length(string->text, string->size));
}

static Value change_case(Items *arguments, int (*change)(int)) {
    const String *string = items_string(arguments);
    const Value result = value_string(NULL, string->size);
    for (size_t i = 0; i < string->size; i++)
        result.string->text[i] = (char)change((unsigned char)string->text[i]);
    return result;
}

Value builtin_strlwr(Items *arguments) {
    return change_case(arguments, tolower);
}

Value builtin_strupr(Items *arguments) {
    return change_case(arguments, toupper);
}

Value builtin_substr(Items *arguments) {
    const String *string = items_string(arguments);
    const int length = (int)text_length(string->text, string->size);
    const int first = items_integer(arguments, 1, length + 1) - 1;
    const int count = items_integer(arguments, 0, length - first);
    const size_t from = text_offset(string->text, string->size, (size_t)first);
    return value_string(string->text + from,
                        text_offset(string->text + from, string->size - from, (size_t)count));
}

Value builtin_val(Items *arguments) {
    return value_float(strtod(items_string(arguments)->text, NULL));
}
