import { autoUpdate, computePosition, flip, offset, shift, type Placement } from '@floating-ui/dom';
import { onUnmounted } from 'vue';

const GAP = 4;

/**
 * A listener for a popover's `beforetoggle`, which keeps it beside the button that opens it. CSS's `position-area` would
 * do the same, but only in the newest Firefox and Safari.
 */
export function useAnchoredPopover(placement: Placement): (event: ToggleEvent) => void {
  let stop: (() => void) | undefined;
  onUnmounted(() => stop?.());
  return ({ target, newState }) => {
    stop?.();
    if (newState !== 'open') return;
    const popover = target as HTMLElement;
    const button = document.querySelector(`[popovertarget="${popover.id}"]`)!;
    stop = autoUpdate(button, popover, async () => {
      const middleware = [offset(GAP), flip(), shift({ padding: GAP })];
      const { x, y } = await computePosition(button, popover, { placement, middleware, strategy: 'fixed' });
      Object.assign(popover.style, { margin: 0, inset: `${y}px auto auto ${x}px` });
    });
  };
}
