#include "gl/program.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

void programs_init(Programs *programs, const ShaderFile *files, Failure *failure) {
    *programs = (Programs){.files = files, .built.arena = &programs->arena, .failure = failure};
}

// The programs themselves go with their context.
void programs_free(Programs *programs) {
    table_free(&programs->built);
    arena_free(&programs->arena);
}

// In the compiler's messages, a file's number is its place in the table.
static void append_file(FILE *out, const ShaderFile *files, const char *name, size_t size,
                        uint64_t *included) {
    int number = 0;
    while (files[number].name &&
           !(strlen(files[number].name) == size && memcmp(files[number].name, name, size) == 0))
        number++;
    if (!files[number].name) {
        fprintf(out, "#error no file %.*s\n", (int)size, name);
        return;
    }
    if (*included >> number & 1)
        return;
    *included |= (uint64_t)1 << number;
    fprintf(out, "#line 1 %d\n", number);
    static const char INCLUDE[] = "#include \"";
    int line = 1;
    for (const char *text = files[number].text; *text; line++) {
        const size_t length = strcspn(text, "\n");
        if (strncmp(text, INCLUDE, sizeof INCLUDE - 1) == 0) {
            append_file(out, files, text + sizeof INCLUDE - 1, length - sizeof INCLUDE, included);
            fprintf(out, "#line %d %d\n", line + 1, number);
        } else {
            fprintf(out, "%.*s\n", (int)length, text);
        }
        text += length + (text[length] != 0);
    }
}

static GLuint attach(GLuint program, GLenum stage, const ShaderFile *files, const char *name,
                     const char *defines) {
    Bytes text;
    FILE *out = bytes_open(&text);
    fprintf(out, "#version 450 core\n%s", defines);
    append_file(out, files, name, strlen(name), &(uint64_t){0});
    bytes_close(out);
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, (const GLchar *const *)&text.data, NULL);
    free(text.data);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); // it lasts as long as it is attached
    return shader;
}

static GLuint build(const Programs *programs, const char *vertex, const char *fragment,
                    const char *defines) {
    const GLuint program = glCreateProgram();
    const GLuint shaders[] = {
        attach(program, GL_VERTEX_SHADER, programs->files, vertex, defines),
        attach(program, GL_FRAGMENT_SHADER, programs->files, fragment, defines)};
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;
    char logs[3][2000];
    glGetShaderInfoLog(shaders[0], sizeof logs[0], NULL, logs[0]);
    glGetShaderInfoLog(shaders[1], sizeof logs[1], NULL, logs[1]);
    glGetProgramInfoLog(program, sizeof logs[2], NULL, logs[2]);
    glDeleteProgram(program);
    if (programs->failure->status == STATUS_OK)
        fail(programs->failure, STATUS_OPENGL, "%s cannot build the shaders %s and %s:\n%s%s%s",
             glGetString(GL_RENDERER), vertex, fragment, logs[0], logs[1], logs[2]);
    return 0;
}

GLuint programs_use(Programs *programs, const char *vertex, const char *fragment,
                    const char *defines) {
    char key[4096];
    snprintf(key, sizeof key, "%s %s %s", vertex, fragment, defines);
    GLuint *program = table_record(&programs->built, key, strlen(key), sizeof(uint64_t));
    if (!*program && programs->failure->status == STATUS_OK)
        *program = build(programs, vertex, fragment, defines);
    glUseProgram(*program);
    return *program;
}

void uniform_uint(GLuint program, const char *name, GLuint value) {
    glUniform1ui(glGetUniformLocation(program, name), value);
}

void uniform_float(GLuint program, const char *name, double value) {
    glUniform1f(glGetUniformLocation(program, name), (float)value);
}

void uniform_vec4(GLuint program, const char *name, Vec3 xyz, double w) {
    glUniform4f(glGetUniformLocation(program, name), (float)xyz.x, (float)xyz.y, (float)xyz.z,
                (float)w);
}

void uniform_mat3(GLuint program, const char *name, Vec3 x, Vec3 y, Vec3 z) {
    float columns[9];
    vec3_to_floats(x, columns);
    vec3_to_floats(y, columns + 3);
    vec3_to_floats(z, columns + 6);
    glUniformMatrix3fv(glGetUniformLocation(program, name), 1, GL_FALSE, columns);
}

void uniform_mat4(GLuint program, const char *name, const float *columns) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, columns);
}
