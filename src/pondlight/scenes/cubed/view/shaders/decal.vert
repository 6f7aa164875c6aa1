// A flat quad from its four corners, each with an opacity.
layout(location = 0) in vec4 aFirst;
layout(location = 1) in vec4 aSecond;
layout(location = 2) in vec4 aThird;
layout(location = 3) in vec4 aFourth;
layout(location = 4) in vec4 aColor;
uniform mat4 uCamera;
out vec4 vColor;

void main() {
    vec4 corner = gl_VertexID < 2 ? (gl_VertexID == 0 ? aFirst : aSecond)
                                  : (gl_VertexID == 2 ? aThird : aFourth);
    vColor = vec4(aColor.rgb, 1.0) * corner.w;
    gl_Position = uCamera * vec4(corner.xyz, 1.0);
}
