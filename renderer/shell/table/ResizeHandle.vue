<script setup lang="ts">
const LEAST = 78;
const KEY_STEP = 26;

/** Of what lies under the handle. */
const height = defineModel<number>({ required: true });
const most = (): number => Math.max(LEAST, innerHeight - 280);
let grabbed: { y: number; height: number } | undefined;

function resize(to: number): void {
  height.value = Math.round(Math.max(LEAST, Math.min(most(), to)));
}

function grab(event: PointerEvent): void {
  (event.target as HTMLElement).setPointerCapture(event.pointerId);
  grabbed = { y: event.clientY, height: height.value };
}

function drag({ clientY }: PointerEvent): void {
  if (grabbed) resize(grabbed.height + grabbed.y - clientY);
}

function release(): void {
  grabbed = undefined;
}
</script>

<template>
  <div
    class="handle"
    role="separator"
    aria-label="Height of the table"
    :aria-valuenow="height"
    :aria-valuemin="LEAST"
    :aria-valuemax="most()"
    tabindex="0"
    @pointerdown.prevent="grab"
    @pointermove="drag"
    @lostpointercapture="release"
    @keydown.up.prevent.stop="resize(height + KEY_STEP)"
    @keydown.down.prevent.stop="resize(height - KEY_STEP)"
  />
</template>

<style scoped>
.handle {
  position: absolute;
  inset: -3px 0 auto;
  height: 5px;
  cursor: row-resize;
  touch-action: none;
}
.handle:hover,
.handle:focus-visible {
  outline: 0;
  background: color-mix(in srgb, var(--accent) 55%, transparent);
}
</style>
