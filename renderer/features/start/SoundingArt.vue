<script setup lang="ts">
const [WIDTH, HEIGHT, COUNT] = [480, 300, 150];
const REACH = 78;

// A sunflower's spiral spreads the nodes evenly, and a wobble hides its pattern.
const nodes = Array.from({ length: COUNT }, (_, at) => {
  const [radius, angle] = [Math.sqrt((at + 0.5) / COUNT), at * 2.39996];
  return {
    x: WIDTH / 2 + 222 * radius * Math.cos(angle) + 7 * Math.sin(at * 12.9),
    y: HEIGHT / 2 + 134 * radius * Math.sin(angle) + 6 * Math.cos(at * 7.7),
  };
});
type Point = (typeof nodes)[number];
const apart = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const byDistance = (point: Point): Point[] => nodes.toSorted((a, b) => apart(a, point) - apart(b, point));

const edges = nodes
  .flatMap((node) =>
    byDistance(node)
      .slice(1, 4)
      .map(({ x, y }) => `M${node.x} ${node.y}L${x} ${y}`),
  )
  .join('');
const picks = [
  { x: 250, y: 100 },
  { x: 115, y: 170 },
  { x: 360, y: 185 },
].map((spot) => byDistance(spot)[0]);
const informed = (node: Point): number => Math.max(0, ...picks.map((pick) => 1 - apart(pick, node) / (1.25 * REACH)));
</script>

<template>
  <svg :viewBox="`0 0 ${WIDTH} ${HEIGHT}`" aria-hidden="true">
    <g v-for="({ x, y }, at) in picks" :key="at">
      <circle v-for="ring in 3" :key="ring" class="ring" :cx="x" :cy="y" :r="(REACH * ring) / 3" />
    </g>
    <path :d="edges" class="edges" />
    <circle
      v-for="(node, at) in nodes"
      :key="at"
      :cx="node.x"
      :cy="node.y"
      :r="2.2 + 3 * informed(node)"
      :style="{
        fill: `color-mix(in srgb, var(--accent) ${Math.min(100, 190 * informed(node))}%, var(--control-line))`,
      }"
    />
    <g v-for="({ x, y }, at) in picks" :key="at">
      <circle class="pick" :cx="x" :cy="y" r="11" />
      <text :x :y="y + 4">{{ at + 1 }}</text>
    </g>
  </svg>
</template>

<style scoped>
svg {
  width: 100%;
  max-height: 42vh;
}
.ring {
  fill: color-mix(in srgb, var(--accent) 4%, transparent);
  stroke: color-mix(in srgb, var(--accent) 16%, transparent);
}
.edges {
  stroke: var(--control-line);
  opacity: 0.6;
}
.pick {
  fill: var(--pick);
  stroke: var(--canvas);
  stroke-width: 2;
}
text {
  fill: var(--surface);
  font-size: 12px;
  font-weight: 600;
  text-anchor: middle;
}
</style>
