#include "base/failure.h"

#include <stdarg.h>
#include <stdio.h>

bool fail(Failure *failure, Status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    failure->status = status;
    failure->located = false;
    return false;
}
