// Tells drags and pinches from taps, which are left to the cells' own click events.

import type { HTMLAttributes } from "preact";
import { useRef } from "preact/hooks";

/** How far a finger may wander in a tap, in pixels. */
const TAP_RADIUS = 9;

type Point = { x: number; y: number };

export interface Gesture {
  /** Where the fingers' middle was and is, from the element's top left corner. */
  from: Point;
  to: Point;
  /** By how much they have spread since the last call. */
  spread: number;
}

function middleAndSpan(points: Iterable<Point>): [Point, number] {
  const [a = { x: 0, y: 0 }, b = a] = points;
  return [{ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, Math.hypot(a.x - b.x, a.y - b.y) || 1];
}

/** Handlers for an element. The wheel counts as a pinch. */
export function useGestures(onGesture: (gesture: Gesture) => void): HTMLAttributes<HTMLDivElement> {
  const state = useRef({ pointers: new Map<number, Point>(), dragged: false }).current;
  const { pointers } = state;
  const pointOf = (event: MouseEvent & { currentTarget: Element }): Point => {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  const lift = (event: PointerEvent) => {
    pointers.delete(event.pointerId);
    // The click that ends a drag comes before the timer.
    if (pointers.size === 0) setTimeout(() => (state.dragged &&= pointers.size > 0));
  };
  return {
    onPointerDown(event) {
      if (event.isPrimary) pointers.clear();
      pointers.set(event.pointerId, pointOf(event));
      state.dragged = pointers.size > 1;
    },
    onPointerMove(event) {
      const [before, now] = [pointers.get(event.pointerId), pointOf(event)];
      if (!before || !event.buttons) return;
      state.dragged ||= Math.hypot(now.x - before.x, now.y - before.y) > TAP_RADIUS;
      if (!state.dragged) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      const [from, spanBefore] = middleAndSpan(pointers.values());
      pointers.set(event.pointerId, now);
      const [to, span] = middleAndSpan(pointers.values());
      onGesture({ from, to, spread: span / spanBefore });
    },
    onTouchMove(event) {
      // Chromium would take a quick drag for a fling, and swallow the tap that follows.
      if (state.dragged && event.cancelable) event.preventDefault();
    },
    onPointerUp: lift,
    onPointerCancel: lift,
    onClickCapture(event) {
      if (state.dragged) event.stopPropagation();
    },
    onWheel(event) {
      event.preventDefault();
      const point = pointOf(event);
      onGesture({ from: point, to: point, spread: Math.exp(-event.deltaY / 400) });
    },
  };
}
