// Motion blur for a swinging camera, strongest over the cube. The player stays sharp.
uniform sampler2D uSource;
uniform vec2 uWay;  // the blur's length, across and up, in screen heights
uniform vec2 uPlayer;  // on the stage
out vec4 oColor;

const int TAPS = 12;

void main() {
    vec2 size = vec2(textureSize(uSource, 0)), at = gl_FragCoord.xy / size;
    float far = length((at - 0.5) * size) / min(size.x, size.y);
    vec2 way = uWay * min(size.x, size.y) / size * (1.0 - smoothstep(0.36, 0.6, far));
    float apart = length((at - vec2(uPlayer.x, 1.0 - uPlayer.y)) * size) / min(size.x, size.y);
    way *= smoothstep(0.04, 0.14, apart);
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < TAPS; tap++)
        sum += texture(uSource, at + way * ((float(tap) + dither) / float(TAPS) - 0.5)).rgb;
    // What streaks are left are faded towards the cube's average colour.
    float haze = 0.5 * (1.0 - smoothstep(0.24, 0.46, far)) * smoothstep(0.0, 0.2, length(way * size) / min(size.x, size.y));
    oColor = vec4(mix(sum / float(TAPS), vec3(0.75, 0.69, 0.78), haze), 1.0);
}
