// The one message that floats over every screen.

import { signal } from "@preact/signals";

const SHOWN_MS = 6000;

export interface Notice {
  text: string;
  /** A notice with a button, or of an error, stays until it is closed. */
  button?: { label: string; run(): void };
  isError?: boolean;
}

export const notice = signal<Notice | null>(null);

export function notify(shown: Notice): void {
  notice.value = shown;
  if (shown.button || shown.isError) return;
  setTimeout(() => {
    if (notice.value === shown) notice.value = null;
  }, SHOWN_MS);
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : `${error}`;

export const report = (error: unknown): void => notify({ text: messageOf(error), isError: true });
