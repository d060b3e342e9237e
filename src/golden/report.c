#include "golden/report.h"

#include <locale.h>
#include <wchar.h>

#include "base/path.h"

// The build makes these from the files of the same names beside this one.
extern const char REPORT_CSS[], REPORT_JS[];

// As text or as a quoted attribute, in HTML and XML alike. A file's name may hold any bytes, and
// XML allows neither control characters nor broken UTF-8, so those become U+FFFD.
static void put_text(FILE *out, const char *text) {
    mbstate_t state = {0};
    for (size_t left = text ? strlen(text) : 0; left > 0;) {
        wchar_t code = 0;
        size_t size = mbrtowc(&code, text, left, &state);
        if (size > left) {
            state = (mbstate_t){0};
            size = 1;
        }
        if ((code < ' ' && code != '\n' && code != '\t') || (code >= 0xFFFE && code <= 0xFFFF) ||
            code > 0x10FFFF)
            fputs("&#xFFFD;", out);
        else if (code < 0x80 && strchr("<>&\"'", (char)code))
            fprintf(out, "&#%d;", (int)code);
        else
            fwrite(text, 1, size, out);
        text += size;
        left -= size;
    }
}

// Base64, of RFC 4648.
static void put_data(FILE *out, Bytes bytes) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    _Static_assert(FILE_PADDING >= 2, "the last group reads past the end");
    const uint8_t *data = (const uint8_t *)bytes.data;
    for (size_t i = 0; i < bytes.size; i += 3) {
        const uint32_t group = (uint32_t)data[i] << 16 | (uint32_t)data[i + 1] << 8 | data[i + 2];
        for (size_t k = 0; k < 4; k++)
            putc_unlocked(k <= bytes.size - i ? DIGITS[group >> (18 - 6 * k) & 63] : '=', out);
    }
}

static void put_figure(FILE *out, const char *label, const char *path) {
    Bytes bytes;
    Failure failure;
    if (!path || !file_read(path, SIZE_MAX / 4, &bytes, &failure))
        return;
    fprintf(out, "<figure><img class=\"%s\" alt=\"%s\" src=\"data:image/png;base64,", label, label);
    put_data(out, bytes);
    fprintf(out, "\"><figcaption>%s</figcaption></figure>\n", label);
    free(bytes.data);
}

static size_t count_outcomes(const Check *checks, size_t count, CheckOutcome least,
                             CheckOutcome most) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += checks[i].outcome >= least && checks[i].outcome <= most;
    return found;
}

static void put_failure(FILE *out, const Check *check) {
    fputs("<section><h2>", out);
    put_text(out, check->name);
    fputs("</h2>\n<pre>", out);
    put_text(out, check->message);
    fputs("</pre>\n<div class=\"pictures\">\n", out);
    put_figure(out, "golden", check->outcome == CHECK_DIFFERS ? check->golden : NULL);
    put_figure(out, "new", check->outcome == CHECK_ERROR ? NULL : check->picture);
    put_figure(out, "difference", check->heat_map);
    fputs("</div></section>\n", out);
}

static void put_html(FILE *out, const Check *checks, size_t count) {
    const size_t failed = count_outcomes(checks, count, CHECK_DIFFERS, CHECK_ERROR);
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width\">\n"
            "<title>%zu failed: rmrender</title>\n<style>\n%s</style>\n<h1>%zu passed, %zu "
            "failed</h1>\n",
            failed, REPORT_CSS, count - failed, failed);
    for (size_t i = 0; i < count; i++)
        if (check_failed(&checks[i]))
            put_failure(out, &checks[i]);
    fputs("<ul>\n", out);
    for (size_t i = 0; i < count; i++) {
        if (check_failed(&checks[i]))
            continue;
        fprintf(out, "<li><b>%s</b> ", checks[i].outcome == CHECK_PASSED ? "ok" : "updated");
        put_text(out, checks[i].name);
        fputs("</li>\n", out);
    }
    fprintf(out, "</ul>\n<script>\n%s</script>\n</html>\n", REPORT_JS);
}

static void put_junit(FILE *out, const Check *checks, size_t count) {
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "<testsuite name=\"rmrender\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
            count, count_outcomes(checks, count, CHECK_DIFFERS, CHECK_MISSING),
            count_outcomes(checks, count, CHECK_ERROR, CHECK_ERROR));
    for (const Check *check = checks; check < checks + count; check++) {
        fputs("<testcase classname=\"rmrender\" name=\"", out);
        put_text(out, check->name);
        fprintf(out, "\" time=\"%.3f\">", check->seconds);
        if (check_failed(check)) {
            const char *element = check->outcome == CHECK_ERROR ? "error" : "failure";
            fprintf(out, "<%s message=\"%s\">", element,
                    check->outcome == CHECK_DIFFERS   ? "the picture differs"
                    : check->outcome == CHECK_MISSING ? "no golden"
                                                      : "not compared");
            put_text(out, check->message);
            fprintf(out, "</%s>", element);
        }
        fputs("</testcase>\n", out);
    }
    fputs("</testsuite>\n</testsuites>\n", out);
}

bool report_write(const char *folder, const Check *checks, size_t count, Failure *failure) {
    static const struct {
        const char *name;
        void (*put)(FILE *out, const Check *checks, size_t count);
    } FILES[] = {{"index.html", put_html}, {"junit.xml", put_junit}};
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), before = uselocale(utf8);
    Arena arena = {0};
    bool written = true;
    for (size_t i = 0; i < COUNT_OF(FILES) && written; i++) {
        Bytes bytes;
        FILE *out = bytes_open(&bytes);
        FILES[i].put(out, checks, count);
        bytes_close(out);
        written = file_write(path_join(&arena, folder, FILES[i].name), bytes, failure);
        free(bytes.data);
    }
    arena_free(&arena);
    uselocale(before);
    if (utf8)
        freelocale(utf8);
    return written;
}
