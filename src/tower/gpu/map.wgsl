// A linear map, from the table that linear.h describes.

@group(0) @binding(4) var<storage, read> images: array<vec4u, 512>;

fn map_byte(position: u32, bits: u32) -> vec4u {
    let first = 32u * position;
    return images[first + (bits & 15u)] ^ images[first + 16u + ((bits >> 4u) & 15u)];
}

fn map_word(position: u32, word: u32) -> vec4u {
    if position >= WORDS {
        return vec4u();
    }
    return map_byte(4u * position, word) ^ map_byte(4u * position + 1u, word >> 8u) ^
           map_byte(4u * position + 2u, word >> 16u) ^ map_byte(4u * position + 3u, word >> 24u);
}

fn map(a: vec4u) -> vec4u {
    return map_word(0u, a.x) ^ map_word(1u, a.y) ^ map_word(2u, a.z) ^ map_word(3u, a.w);
}
