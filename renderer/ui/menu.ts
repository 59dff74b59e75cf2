import type { Component } from 'vue';

export interface MenuItem {
  label: string;
  run(): unknown;
  icon?: Component;
  /** Set on the items of a choice: true for the current one. */
  checked?: boolean;
  disabled?: boolean;
  /** Draws a rule above the item. */
  divided?: boolean;
}
