import { shallowRef, type Ref } from 'vue';
import { panned, zoomed, type Box, type Camera } from '../../core/charts/graph/camera';

const CLICK_SLACK = 4;
const KEY_STEP = 60;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

export interface GestureHandlers {
  move(camera: Camera): void;
  fit(): void;
  /** Whether a plain drag draws a box, as a drag with Shift always does. */
  boxing(): boolean;
  click(x: number, y: number, adding: boolean): void;
  box(box: Box, adding: boolean): void;
  hover(point?: { x: number; y: number }): void;
}

/** Turns the pointer and the keys into camera moves, clicks and boxes. `listeners` is for `v-on`. */
export function useGestures(
  camera: Ref<Camera>,
  handlers: GestureHandlers,
): { box: Ref<Box | undefined>; listeners: object } {
  const box = shallowRef<Box>();
  let drag: { x: number; y: number; camera: Camera; boxing: boolean; moved: boolean } | undefined;

  const listeners = {
    pointerdown(event: PointerEvent): void {
      if (event.button !== 0) return;
      (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
      const boxing = event.shiftKey || handlers.boxing();
      drag = { x: event.offsetX, y: event.offsetY, camera: camera.value, boxing, moved: false };
    },
    pointermove({ offsetX: x, offsetY: y }: PointerEvent): void {
      if (!drag) return handlers.hover({ x, y });
      drag.moved ||= Math.hypot(x - drag.x, y - drag.y) > CLICK_SLACK;
      if (!drag.moved) return;
      if (!drag.boxing) return handlers.move(panned(drag.camera, x - drag.x, y - drag.y));
      box.value = {
        left: Math.min(x, drag.x),
        top: Math.min(y, drag.y),
        right: Math.max(x, drag.x),
        bottom: Math.max(y, drag.y),
      };
    },
    pointerup(event: PointerEvent): void {
      const adding = event.ctrlKey || event.metaKey;
      if (box.value) handlers.box(box.value, adding);
      else if (drag && !drag.moved) handlers.click(drag.x, drag.y, adding || event.shiftKey);
      drag = box.value = undefined;
    },
    pointercancel: (): void => (drag = box.value = undefined),
    pointerleave: (): void => handlers.hover(),
    dblclick: (event: MouseEvent): void => handlers.move(zoomed(camera.value, 2.5, event.offsetX, event.offsetY)),
    wheel(event: WheelEvent): void {
      event.preventDefault();
      // A pinch on a touchpad arrives as a wheel with Ctrl held, in much smaller steps.
      const factor = Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.0025));
      handlers.move(zoomed(camera.value, factor, event.offsetX, event.offsetY));
    },
    keydown(event: KeyboardEvent): void {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const arrow = ARROWS[event.key];
      if (arrow) handlers.move(panned(camera.value, KEY_STEP * arrow[0], KEY_STEP * arrow[1]));
      else if (event.key === '+' || event.key === '=') handlers.move(zoomed(camera.value, 1.5));
      else if (event.key === '-') handlers.move(zoomed(camera.value, 1 / 1.5));
      else if (event.key === 'Home') handlers.fit();
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
  };
  return { box, listeners };
}
