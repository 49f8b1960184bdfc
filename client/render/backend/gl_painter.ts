import { SHAPE } from "../theme/shape_ids.ts";
import { DRAWINGS } from "../theme/shapes.ts";
import type { Background, Painter } from "./painter.ts";
import { SPRITE_BATCH, SPRITE_WORDS, type Sprites } from "./sprites.ts";

/** The side of one shape in the texture, in pixels. */
const CELL = 256;
const SHAPES = Object.values(DRAWINGS);
const COLUMNS = 8;
const ROWS = 2 ** Math.ceil(Math.log2(SHAPES.length / COLUMNS));

const VERTEX = `#version 300 es
uniform highp usampler2D sprites;
uniform int count;
uniform vec3 screen; // Width and height in canvas pixels, and those per CSS pixel.
const float REACH[] = float[](${SHAPES.map(({ reach }) => reach.toFixed(3)).join(", ")});
out vec2 spot;
// These two are the same at every corner. They are not declared flat, which Apple's GPUs emulate slowly.
out vec4 tint;
out vec2 detail; // A bar's half width, or -1 and a shape's mipmap level.

vec4 onCanvas(vec2 pixel) {
  return vec4((pixel / screen.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}

void main() {
  int column = gl_VertexID >> 2;
  vec4 place = uintBitsToFloat(texelFetch(sprites, ivec2(2 * column, gl_InstanceID), 0));
  uvec4 rest = texelFetch(sprites, ivec2(2 * column + 1, gl_InstanceID), 0);
  // The last row is not full. What is left of it collapses to nothing.
  vec3 form = gl_InstanceID * ${SPRITE_BATCH} + column < count ? uintBitsToFloat(rest.xyz) : vec3(0.0);
  vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
  vec2 extent = form.xy * screen.z;
  tint = vec4((rest.wwww >> uvec4(16, 8, 0, 24)) & 255u) / 255.0;
  if (form.z == ${SHAPE.triangle}.0) {
    // The quad's last two corners coincide.
    vec2 point = (gl_VertexID & 2) > 0 ? form.xy : (gl_VertexID & 1) > 0 ? place.zw : place.xy;
    detail = vec2(1.0, 0.0);
    spot = vec2(0.0);
    gl_Position = onCanvas(point * screen.z);
    return;
  }
  if (form.z < 0.0) {
    detail = vec2(extent.y, 0.0);
    extent.y += 0.5;
    spot = corner * extent;
  } else {
    extent *= REACH[int(form.z)];
    detail = vec2(-1.0, log2(${CELL / 2}.0 / max(extent.x, 0.5)) - 0.8);
    vec2 cell = vec2(int(form.z) % ${COLUMNS}, int(form.z) / ${COLUMNS});
    spot = (cell + 0.5 + 0.5 * corner) / vec2(${COLUMNS}, ${ROWS});
  }
  vec2 offset = corner * extent;
  vec2 pixel = place.xy * screen.z + offset.x * place.zw + offset.y * vec2(-place.w, place.z);
  gl_Position = onCanvas(pixel);
}`;

const FRAGMENT = `#version 300 es
precision highp float;
uniform sampler2D shapes;
in vec2 spot;
in vec4 tint;
in vec2 detail;
out vec4 colour;

void main() {
  if (detail.x > -0.5) {
    colour = vec4(tint.rgb, 1.0) * tint.a * clamp(detail.x + 0.5 - abs(spot.y), 0.0, 1.0);
  } else {
    vec4 ink = textureLod(shapes, spot, detail.y);
    colour = vec4(tint.rgb * ink.r + ink.g, ink.a) * tint.a;
  }
}`;

/** All the shapes in rows. Red stands for the sprite's own colour, and green for white. */
function drawAtlas(): HTMLCanvasElement {
  const atlas = document.createElement("canvas");
  atlas.width = COLUMNS * CELL;
  atlas.height = ROWS * CELL;
  const ctx = atlas.getContext("2d")!;
  SHAPES.forEach(({ reach, draw }, cell) => {
    const scale = CELL / 2 / reach;
    const [column, row] = [cell % COLUMNS, Math.floor(cell / COLUMNS)];
    ctx.setTransform(scale, 0, 0, scale, (column + 0.5) * CELL, (row + 0.5) * CELL);
    draw(ctx, { tint: "#ff0000", light: "#00ff00", dark: "#000000" });
  });
  return atlas;
}

function link(gl: WebGL2RenderingContext): WebGLProgram | null {
  const program = gl.createProgram();
  const sources = [[gl.VERTEX_SHADER, VERTEX], [gl.FRAGMENT_SHADER, FRAGMENT]] as const;
  for (const [type, source] of sources) {
    const shader = gl.createShader(type);
    if (shader === null) return null;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return gl.getProgramParameter(program, gl.LINK_STATUS) ? program : null;
}

/** Fills with a colour, or (null) with nothing. */
function clear(gl: WebGL2RenderingContext, colour: number | null): void {
  if (colour === null) gl.clearColor(0, 0, 0, 0);
  else gl.clearColor((colour >> 16) / 255, ((colour >> 8) & 255) / 255, (colour & 255) / 255, 1);
  gl.clear(gl.COLOR_BUFFER_BIT);
}

/**
 * A painter that draws any picture in one instanced call, or null if WebGL2 does not work here.
 * The sprites go up as a texture, and each instance draws one row of it: an instance for every
 * sprite is several times slower where WebGL runs in software.
 */
export function createGlPainter(canvas: HTMLCanvasElement, transparent = false): Painter | null {
  const gl = canvas.getContext("webgl2", { alpha: transparent, antialias: false, depth: false });
  const program = gl && link(gl);
  if (!gl || !program) return null;
  gl.useProgram(program);
  const screen = gl.getUniformLocation(program, "screen");
  const count = gl.getUniformLocation(program, "count");

  const corners = [0, 1, 2, 2, 1, 3];
  const quads = Uint16Array.from(
    { length: 6 * SPRITE_BATCH },
    (_, index) => 4 * Math.floor(index / 6) + corners[index % 6],
  );
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, quads, gl.STATIC_DRAW);

  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, drawAtlas());
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);

  gl.activeTexture(gl.TEXTURE1);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.uniform1i(gl.getUniformLocation(program, "sprites"), 1);
  let capacity = 0;

  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

  return {
    name: "WebGL2",
    paint({ backdrop, floor, area, clips }: Background, sprites: Sprites, ratio: number): void {
      const { width, height } = canvas;
      gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
      gl.disable(gl.SCISSOR_TEST);
      clear(gl, transparent ? null : backdrop);
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(
        Math.round(area.x * ratio),
        Math.round(height - (area.y + area.height) * ratio),
        Math.round(area.width * ratio),
        Math.round(area.height * ratio),
      );
      if (!transparent) clear(gl, floor);
      if (!clips) gl.disable(gl.SCISSOR_TEST);
      gl.uniform3f(screen, width, height, ratio);
      gl.uniform1i(count, sprites.count);

      const { TEXTURE_2D: target, RGBA_INTEGER: format, UNSIGNED_INT: type } = gl;
      const texels = (SPRITE_BATCH * SPRITE_WORDS) / 4;
      const rows = Math.ceil(sprites.count / SPRITE_BATCH);
      if (rows > capacity) {
        capacity = 2 * rows;
        gl.texImage2D(target, 0, gl.RGBA32UI, texels, capacity, 0, format, type, null);
      }
      gl.texSubImage2D(target, 0, 0, 0, texels, rows, format, type, sprites.words);
      gl.drawElementsInstanced(gl.TRIANGLES, quads.length, gl.UNSIGNED_SHORT, 0, rows);
    },
  };
}
