import { computed, onMounted, onUnmounted, shallowRef, watch, watchEffect, type Ref } from 'vue';
import { nodesWithin, viewOf } from '../../core/charts/graph/camera';
import type { Focus } from './focus';
import { fittingLabels, labelShapes } from '../../core/charts/graph/labels';
import { sceneShapes, type Stage } from '../../core/charts/graph/marks';
import { Overview } from './overview';
import type { Paint } from '../../core/charts/graph/paint';
import type { Marks, Scene } from '../../core/charts/graph/scene';
import { ShapeLayer } from './shape-layer';

/** What Cytoscape takes in at once without holding up the window. */
const MOST_FOCUS_NODES = 200;
const MOST_FOCUS_EDGES = 500;
const SETTLE_MILLISECONDS = 120;

export interface LayerElements {
  overview: Readonly<Ref<HTMLCanvasElement | null>>;
  focus: Readonly<Ref<HTMLElement | null>>;
  marks: Readonly<Ref<HTMLCanvasElement | null>>;
}

export interface LayerInputs {
  stage: Readonly<Ref<Stage>>;
  paint: Readonly<Ref<Paint>>;
  scene(): Scene;
  nameOf(node: number): string;
}

/** Keeps the three layers in step: the overview bitmap, Cytoscape on the nodes in focus, and names and marks on top. */
export function useLayers(elements: LayerElements, { stage, paint, scene, nameOf }: LayerInputs): void {
  const overview = shallowRef<Overview>();
  const focus = shallowRef<Focus>();
  const sized = computed(() => stage.value.camera.width > 0);

  // The nodes in focus are chosen only when the camera rests.
  const rested = shallowRef(stage.value);
  let timer: ReturnType<typeof setTimeout> | undefined;
  watch(stage, (now, before) => {
    clearTimeout(timer);
    focus.value?.follow(now.camera);
    const glides = now.drawing === before.drawing && now.theme === before.theme && before.camera.width > 0;
    if (glides) timer = setTimeout(() => (rested.value = now), SETTLE_MILLISECONDS);
    else rested.value = now;
  });

  const whole = computed(() => {
    const { positions, indices, outlines } = stage.value.drawing;
    return !outlines && positions.length / 2 <= MOST_FOCUS_NODES && indices.length / 2 <= MOST_FOCUS_EDGES;
  });
  const inFocus = computed(() => {
    const { drawing, camera } = rested.value;
    if (camera.width === 0 || drawing.outlines) return undefined;
    return nodesWithin(drawing.positions, camera, viewOf(camera, whole.value ? Infinity : 30), MOST_FOCUS_NODES);
  });

  let loading: Promise<void> | undefined;
  watchEffect(
    () => {
      const nodes = inFocus.value;
      if (nodes) {
        loading ??= import('./focus').then(({ Focus }) => {
          if (elements.focus.value) focus.value = new Focus(elements.focus.value);
        });
      }
      if (!nodes || !focus.value) return focus.value?.show(undefined);
      focus.value.show({ ...rested.value, nodes, whole: whole.value, paint: paint.value });
    },
    { flush: 'post' },
  );

  watchEffect(() => {
    const { drawing, camera, radius, theme } = stage.value;
    const nodes = inFocus.value && focus.value && stage.value === rested.value ? undefined : paint.value;
    const needed = sized.value && !whole.value;
    overview.value?.show(needed ? { drawing, camera, radius, edgeColour: theme.edge, paint: nodes } : undefined);
  });

  const labels = computed(() => fittingLabels(rested.value, nameOf));
  let marksLayer: ShapeLayer | undefined;
  let frame = 0;
  // Recolouring leaves this layer as it is.
  const marks = computed<Scene['marks']>((before) => (sameMarks(before, scene().marks) ? before : scene().marks));
  watch(
    [stage, labels, marks, () => scene().selection, () => scene().newcomer],
    () => (frame ||= requestAnimationFrame(drawMarks)),
    { immediate: true },
  );
  function drawMarks(): void {
    frame = 0;
    const { width, height } = stage.value.camera;
    const shapes = [...labelShapes(labels.value, stage.value), ...sceneShapes(scene(), stage.value)];
    marksLayer?.show(shapes, { width, height, ratio: devicePixelRatio, fontFamily: stage.value.theme.fontFamily });
  }

  onMounted(() => {
    overview.value = new Overview(elements.overview.value!);
    marksLayer = new ShapeLayer(elements.marks.value!);
  });
  onUnmounted(() => {
    clearTimeout(timer);
    cancelAnimationFrame(frame);
    overview.value?.dispose();
    focus.value?.dispose();
  });
}

function sameMarks(one: Scene['marks'] = [], other: Scene['marks'] = []): boolean {
  const same = ({ nodes, style, numbered }: Marks, at: number): boolean =>
    nodes === other[at].nodes && style === other[at].style && numbered === other[at].numbered;
  return one.length === other.length && one.every(same);
}
