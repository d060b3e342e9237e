#include "scene/texture.h"

Traits texture_traits(const Texture *texture) {
    if (texture->design)
        return design_traits(texture->design);
    Traits traits = pigment_traits(texture->pigment);
    traits.unbuilt = unbuilt_first(traits.unbuilt, texture->finish->reflection);
    if (texture->finish->grain > 0 || texture->finish->film.amount != 0)
        traits.needs |= NEEDS_PATCH | NEEDS_SAMPLING;
    if (texture->normal)
        traits = traits_join(traits, design_traits(texture->normal->design));
    if (!texture->below)
        return traits;
    const Traits below = texture_traits(texture->below);
    const bool is_clear = traits.transparency.feature && below.transparency.feature;
    traits = traits_join(traits, below);
    traits.transparency = is_clear ? below.transparency : (Unbuilt){0};
    traits.depth += traits.depth == below.depth;
    return traits;
}

Digest texture_digest(Digest digest, const Texture *texture) {
    if (texture->design)
        return design_digest(digest, texture->design);
    digest = pigment_digest(DIGEST_ADD(digest, *texture->finish), texture->pigment);
    digest = texture->normal ? normal_digest(digest, texture->normal) : digest;
    return texture->below ? texture_digest(digest, texture->below) : digest;
}
