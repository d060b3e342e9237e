// GLSL programs, built from embedded files and kept by what they were built from.
#pragma once

#include <glad/gl.h>

#include "base/failure.h"
#include "base/table.h"
#include "base/vector.h"

typedef struct {
    const char *name, *text;
} ShaderFile;

typedef struct {
    const ShaderFile *files; // ends with a zeroed one
    Arena arena;
    Table built;
    Failure *failure; // set by the first program that does not build
} Programs;

void programs_init(Programs *programs, const ShaderFile *files, Failure *failure);
void programs_free(Programs *programs);

// Makes a program current, building it if it is new. `defines` goes before both stages, and a line
// `#include "name"` brings in another of the files, once. Returns 0 if it does not build: drawing
// then does nothing, so callers need only look at the Failure when they have finished.
GLuint programs_use(Programs *programs, const char *vertex, const char *fragment,
                    const char *defines);

// These set a uniform of the program. One that the compiler has removed is passed over.
void uniform_uint(GLuint program, const char *name, GLuint value);
void uniform_float(GLuint program, const char *name, double value);
void uniform_vec4(GLuint program, const char *name, Vec3 xyz, double w);
void uniform_mat3(GLuint program, const char *name, Vec3 x, Vec3 y, Vec3 z);
void uniform_mat4(GLuint program, const char *name, const float *columns);
