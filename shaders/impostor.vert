// A sphere, an ellipsoid or a cone is drawn as a rectangle that covers it, six vertices with no
// attributes. impostor.frag then meets each ray with the true surface.

layout(binding = UNIT_IMPOSTORS) uniform usamplerBuffer impostors;

uniform mat4 projection;
uniform vec4 eye;  // w is 0 for parallel rays, and xyz then points to the viewer
uniform mat3 rays; // from (x / w, y / w, 1) to a direction

#if SAMPLES > 1 && !DEPTH_ONLY
#define PER_SAMPLE sample
#else
#define PER_SAMPLE
#endif

// The ray, from a point close to the shape and relative to its base. Starting from the eye would
// lose a small, distant shape in rounding.
PER_SAMPLE out vec3 origin;
PER_SAMPLE out vec3 direction;
flat out vec4 base; // with its radius
#if CONE
flat out vec4 axis; // with its length
flat out vec2 taper_open;
#elif ELLIPSOID
flat out mat3 to_sphere;
#endif
#if !DEPTH_ONLY
flat out uint material;
#endif

void main() {
    int index = gl_VertexID / 6, vertex = gl_VertexID - 6 * index;
    vec2 corner = vec2(0x32 >> vertex & 1, 0x2C >> vertex & 1) * 2.0 - 1.0;
    base = uintBitsToFloat(texelFetch(impostors, 3 * index));
    vec4 second = uintBitsToFloat(texelFetch(impostors, 3 * index + 1));
    uvec4 third = texelFetch(impostors, 3 * index + 2);
#if !DEPTH_ONLY
    material = third.w;
#endif
#if CONE
    vec4 cap = second;
    vec3 half_axis = 0.5 * (cap.xyz - base.xyz);
    axis = vec4(normalize(half_axis), 2.0 * length(half_axis));
    taper_open = vec2((cap.w - base.w) / axis.w, uintBitsToFloat(third.x));
    float radius = max(base.w, cap.w);
#elif ELLIPSOID
    mat3 rows = mat3(second.x, 0.0, 0.0, second.yz, 0.0, second.w, uintBitsToFloat(third.xy));
    to_sphere = inverse(transpose(rows));
    vec3 half_axis = vec3(0.0);
#else
    vec3 half_axis = vec3(0.0);
    float radius = base.w;
#endif

    // The rectangle passes through the shape's middle, square to the line of sight.
    vec3 sight = (base.xyz + half_axis) * eye.w - eye.xyz;
    float nearness = eye.w / length(sight);
    vec3 ahead = normalize(sight);
    vec3 across = cross(ahead, half_axis);
    if (dot(across, across) <= 1e-8 * dot(half_axis, half_axis))
        across = cross(ahead, abs(ahead.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0));
    across = normalize(across);
    vec3 along = cross(across, ahead);

    // Around each end it holds a box, whose half sizes are along, ahead and across: for a cone,
    // that of a disc square to the axis. Perspective scales what is `depth` behind the rectangle by
    // 1 / (1 + depth * nearness).
    vec2 end = vec2(dot(half_axis, along), dot(half_axis, ahead));
#if ELLIPSOID
    vec3 box = vec3(length(rows * along), length(rows * ahead), length(rows * across));
#else
    vec3 box = radius * vec3(CONE == 1 ? abs(normalize(end).yx) : vec2(1.0), 1.0);
#endif
    vec2 ends = vec2(1.0, -1.0) * corner.x * end.x + box.x, depths = vec2(1.0, -1.0) * end.y;
    vec2 fronts = 1.0 + (depths - box.y) * nearness, backs = 1.0 + (depths + box.y) * nearness;
    vec2 reaches = max(ends / fronts, ends / backs);
    float front = min(fronts.x, fronts.y);
    // Vertices are snapped to the pixel grid, which may pull an edge in a little.
    vec2 extent = vec2(max(reaches.x, reaches.y), box.z / front) + 0.02 * box.z;
    origin = half_axis + corner.x * extent.x * along + corner.y * extent.y * across;
    direction = (base.xyz + origin) * eye.w - eye.xyz;
    gl_Position = projection * vec4(base.xyz + origin, 1.0);

    // Around the eye or beside it, a shape may be anywhere in the view.
    if (!(front > 0.05)) {
        origin = eye.xyz - base.xyz;
        direction = rays * vec3(corner, 1.0);
        gl_Position = vec4(corner, 0.0, 1.0);
    }
    gl_Position.z = 0.5 * gl_Position.w;
}
